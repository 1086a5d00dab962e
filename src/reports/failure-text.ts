// A failure as lines of plain text, for every report that is not a page.
import stringWidth from 'string-width';
import type { CaseResult, Diff, DiffRow, MarkChange } from '../model/results';
import { visible } from '../text/visible';
import { formatMark, someOf } from '../text/words';

export type Paint = (side: DiffRow['side'], text: string) => string;

const LABELS = { both: '          ', expected: '- expected', actual: '+ actual  ' };

export function diffLines({ rows, more }: Diff, paint: Paint = (_, text) => text): string[] {
  const width = Math.max(...rows.map(({ line }) => String(line).length));
  const pointedAt = rows.findIndex(({ side }) => side === 'actual');
  const lines = rows.flatMap(({ side, line, text, mark }, index) => {
    const row = paint(side, `${LABELS[side]} ${String(line).padStart(width)} | ${visible(text)}`.trimEnd());
    if (index !== pointedAt || mark === undefined) return [row];
    return [row, `${LABELS.both} ${' '.repeat(width)} | ${' '.repeat(stringWidth(text.slice(0, mark)))}^`];
  });
  return more ? [...lines, '(more differences follow)'] : lines;
}

/** Behind a bar, a program's own words cannot pass for ours, or for a command to a CI runner. */
export function quoted(text: string): string[] {
  return text.split('\n').map((line) => `| ${visible(line)}`);
}

/** All that is known of a failure but its id, verdict and message. */
export function failureLines({ diagnosis, diff, stderr }: Partial<CaseResult>, paint?: Paint): string[] {
  return [
    ...(diagnosis ? [`why: ${visible(diagnosis)}`] : []),
    ...(diff ? diffLines(diff, paint) : []),
    ...(stderr ? ['stderr:', ...quoted(stderr)] : []),
  ];
}

export function describeChange({ name, before, after, cases }: MarkChange): string {
  const mark = (score?: number): string => (score === undefined ? 'no mark' : formatMark(score));
  const list = (label: string, some: MarkChange['cases']): string[] =>
    some.length > 0
      ? [
          `${label} ${someOf(
            some.map(({ id }) => id),
            8,
          )}`,
        ]
      : [];
  const details = [
    ...list(
      'now passes',
      cases.filter((each) => each.after === 'pass'),
    ),
    ...list(
      'no longer passes',
      cases.filter((each) => each.before === 'pass'),
    ),
  ];
  return visible([`${name}: ${mark(before)} → ${mark(after)}`, ...details].join('; '));
}
