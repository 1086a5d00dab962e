import Table from 'cli-table3';
import type { Colors } from '../text/console';
import { isOwnFailure, type CaseResult, type Insight, type Results, type SubjectResult } from '../model/results';
import { shorten, visible } from '../text/visible';
import { count, formatMark, someOf } from '../text/words';
import { describeChange, failureLines, type Paint, quoted } from './failure-text';
import { brokenCases, casesByGroup, formatCounts, formatScore, remarkOn, tally, type Tally, whyNotRun } from './tally';

export interface TerminalStyle {
  colors: Colors;
  /** Shows every failure, where otherwise the first few stand for the rest. */
  verbose?: boolean;
}

const MOST_GROUPS = 25;
const FAILURES_IN_FULL = 8;
const MOST_LISTED = 20;

const indent = (lines: string[]): string[] => lines.map((line) => `    ${line}`);

function table(head: string[], aligns: Table.HorizontalAlignment[], rows: string[][], colors: Colors): string {
  const drawn = new Table({
    head: head.map(colors.bold),
    colAligns: aligns,
    style: { head: [], border: [], compact: true },
  });
  drawn.push(...rows);
  return drawn.toString();
}

function firstOf<T>(items: T[], what: string, { verbose }: TerminalStyle, show: (item: T) => string[]): string[] {
  const shown = verbose ? items : items.slice(0, MOST_LISTED);
  const rest = items.length - shown.length;
  return [
    ...shown.flatMap(show),
    ...(rest > 0 ? [`… and ${rest} more ${what}; --verbose and the reports have them all`] : []),
  ];
}

function groupTable(results: Results, subject: SubjectResult, { colors, verbose }: TerminalStyle): string {
  const groups = casesByGroup(results.suite, subject);
  const hasTrouble = ([, cases]: [string, CaseResult[]]): boolean => cases.some(({ verdict }) => verdict !== 'pass');
  const kept = new Set(
    [...groups.filter(hasTrouble), ...groups.filter((each) => !hasTrouble(each))].slice(
      0,
      verbose ? undefined : MOST_GROUPS,
    ),
  );
  const others = groups.filter((group) => !kept.has(group));
  const total = tally(subject.cases);
  const columns = (['passed', 'failed', 'broken', 'skipped'] as const).filter(
    (column, at) => at < 2 || total[column] > 0,
  );
  const tints = { passed: colors.green, failed: colors.red, broken: colors.yellow, skipped: colors.dim };
  const row = (name: string, counts: Tally): string[] => [
    name,
    ...columns.map((column) => (counts[column] > 0 ? tints[column](counts[column]) : '0')),
    counts.maxScore > 0 ? formatScore(counts) : '-',
  ];
  const rows = [
    ...groups.filter((group) => kept.has(group)).map(([name, cases]) => row(shorten(visible(name), 50), tally(cases))),
    ...(others.length > 0
      ? [row(count(others.length, 'more group'), tally(others.flatMap(([, cases]) => cases)))]
      : []),
    ...(groups.length > 1 ? [row(colors.bold('Total'), total)] : []),
  ];
  const head = ['Group', ...columns.map((column) => column[0]!.toUpperCase() + column.slice(1)), 'Marks'];
  return table(head, ['left', ...head.slice(1).map(() => 'right' as const)], rows, colors);
}

function failureSections(subject: SubjectResult, style: TerminalStyle): string[][] {
  const { colors, verbose } = style;
  const paint: Paint = (side, text) => ({ both: colors.dim, expected: colors.green, actual: colors.red })[side](text);
  const headline = ({ id, verdict, message }: CaseResult): string =>
    `${colors.red('FAIL')} ${colors.bold(visible(id))}  ${verdict}: ${visible(message ?? '')}`;
  const failures = subject.cases.filter(isOwnFailure);
  // One failure for each different cause comes first, so that a common fault does not bury a rare one.
  const causes = new Map(
    failures
      .toReversed()
      .map((each) => [each.mistakes?.join() ?? `${each.verdict} ${each.id.replace(/[^/]*$/, '')}`, each]),
  );
  const firstOfCause = new Set(causes.values());
  const inFull = new Set(
    [...new Set([...failures.filter((each) => firstOfCause.has(each)), ...failures])].slice(
      0,
      verbose ? undefined : FAILURES_IN_FULL,
    ),
  );
  const unbuilt = whyNotRun(subject.cases);
  return [
    ...(subject.problems ?? []).map((problem) => [
      `${colors.red('FAIL')} ${unbuilt?.verdict}`,
      ...indent(quoted(problem)),
    ]),
    ...failures
      .filter((each) => inFull.has(each))
      .map((each) => [headline(each), ...indent(failureLines(each, paint))]),
    firstOf(
      failures.filter((each) => !inFull.has(each)),
      'failures',
      style,
      (each) => [headline({ ...each, message: each.mistakes?.join(', ') ?? each.message })],
    ),
  ];
}

function classTable({ subjects }: Results, { colors }: TerminalStyle): string {
  const rows = subjects.map((subject) => {
    const { passed, failed } = tally(subject.cases);
    const mark =
      subject.ungraded === undefined
        ? (failed > 0 ? String : colors.green)(formatScore(subject))
        : colors.yellow('none');
    return [
      shorten(visible(subject.name), 32),
      mark,
      subject.ungraded === undefined ? `${passed}/${passed + failed}` : '-',
      shorten(visible(remarkOn(subject)), 72),
    ];
  });
  return table(['Student', 'Mark', 'Passed', 'Remarks'], ['left', 'right', 'right', 'left'], rows, colors);
}

function insightSections(insight: Insight, style: TerminalStyle): string[][] {
  const titled = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [style.colors.bold(title), ...lines.map((line) => `  - ${visible(line)}`)] : [];
  const some = <T>(items: T[], most: number): T[] => (style.verbose ? items : items.slice(0, most));
  const hardest = insight.passRates
    .filter(({ passed, graded }) => passed < graded)
    .sort((a, b) => a.passed / a.graded - b.passed / b.graded);
  return [
    titled(
      'Mistakes',
      some(insight.sharedMistakes, 10).map(({ title, students }) => `${title}: ${someOf(students)}`),
    ),
    titled(
      'The same wrong output',
      some(insight.sharedOutputs, 5).map(({ cases, students }) => `${someOf(students)} on ${someOf(cases, 2)}`),
    ),
    titled(
      'Lowest pass rates, among programs that ran',
      some(hardest, 5).map(({ id, passed, graded }) => `${id}: ${passed} of ${graded}`),
    ),
    firstOf(insight.suspectCases, 'cases', style, ({ id, agreeing, graded }) => [
      `${style.colors.yellow('CHECK')} ${visible(id)}: ${agreeing} of ${graded} students agree on an output other than the expected one`,
    ]),
  ];
}

function closingLines({ mode, subjects }: Results, { colors }: TerminalStyle): string[] {
  if (mode === 'class') {
    const marks = subjects.filter(({ ungraded }) => ungraded === undefined).map(({ score }) => score);
    const mean =
      marks.length > 0 ? `; mean mark ${formatMark(marks.reduce((sum, mark) => sum + mark) / marks.length)}` : '';
    return [`${marks.length} of ${count(subjects.length, 'student')} graded${mean}`];
  }
  const total = tally(subjects[0]!.cases);
  const isGreen = total.passed > 0 && total.failed + total.broken === 0;
  const score = total.maxScore > 0 && subjects[0]!.ungraded === undefined ? [`Score: ${formatScore(total)}`] : [];
  return [...score, (isGreen ? colors.green : colors.red)(formatCounts(total))];
}

/** Totals first, then what needs attention. */
export function terminalReport(results: Results, style: TerminalStyle): string {
  const { colors } = style;
  const { mode, subjects, insight, changes } = results;
  const body =
    mode === 'class'
      ? [[classTable(results, style)], ...(insight ? insightSections(insight, style) : [])]
      : [[groupTable(results, subjects[0]!, style)], ...failureSections(subjects[0]!, style)];
  const notes = subjects.flatMap(({ name, notes = [] }) => notes.map((note) => `NOTE ${visible(`${name}: ${note}`)}`));
  const sections = [
    ...body,
    firstOf(notes, 'notes', style, (note) => [note]),
    subjects.flatMap(({ name, ungraded }) =>
      ungraded === undefined ? [] : [`${colors.yellow('NOT GRADED')} ${visible(`${name}: ${ungraded}`)}`],
    ),
    firstOf(brokenCases(results), 'broken cases', style, ({ message, ids }) => [
      `${colors.yellow('BROKEN')} ${visible(someOf(ids, 2))}  ${visible(message)}`,
    ]),
    changes
      ? [
          colors.bold(`Changed since the baseline: ${changes.length || 'nothing'}`),
          ...changes.map((change) => `  - ${describeChange(change)}`),
        ]
      : [],
    closingLines(results, style),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
