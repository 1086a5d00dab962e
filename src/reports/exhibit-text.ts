// A program's input and output as lines of plain text. Every cut is marked.
import type { Excerpt, Exhibit } from '../model/findings';
import type { CaseResult } from '../model/results';
import { visible } from '../text/visible';
import { count, shellWord } from '../text/words';

/** How much of one text is shown. */
export interface ExcerptSize {
  lines: number;
  columns: number;
}

export const WHOLE: ExcerptSize = { lines: Infinity, columns: Infinity };

function quotedLine(line: string, { columns }: ExcerptSize): string {
  const characters = line.length > columns ? [...line] : [];
  if (characters.length <= columns) return `| ${visible(line)}`;
  const rest = count(characters.length - columns, 'more character');
  return `| ${visible(characters.slice(0, columns).join(''))}… (and ${rest} on this line)`;
}

const linesOf = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/);

/** Quotes as many lines as fit. `keep: 'end'` suits a transcript, where the failure is at the end. */
function excerptLines(
  { text, wholeBytes }: Excerpt,
  excerptSize: ExcerptSize,
  keep: 'start' | 'end' = 'start',
): string[] {
  const lines = linesOf(text);
  const left = lines.length - excerptSize.lines;
  const kept = (keep === 'start' ? lines.slice(0, excerptSize.lines) : lines.slice(Math.max(0, left))).map((line) =>
    quotedLine(line, excerptSize),
  );
  const isStart = wholeBytes === undefined ? [] : [`(cut here: there are at least ${wholeBytes} bytes)`];
  if (left <= 0) return [...kept, ...isStart];
  if (keep === 'end') return [`(${count(left, 'earlier line')} not shown)`, ...kept, ...isStart];
  return [...kept, isStart[0] ?? `(${count(left, 'more line')} not shown)`];
}

function titled(title: string, whenEmpty: string, excerpt: Excerpt, excerptSize: ExcerptSize): string[] {
  if (/^\r?\n$/.test(excerpt.text)) return [`${title}: one empty line`];
  return excerpt.text === '' ? [whenEmpty] : [`${title}:`, ...excerptLines(excerpt, excerptSize)];
}

/** What the case gives a program, and what it expects. */
export function givenLines(exhibit: Exhibit, excerptSize: ExcerptSize): string[] {
  switch (exhibit.kind) {
    case 'arguments':
      return exhibit.words.length > 0 ? [`The arguments: ${visible(exhibit.words.map(shellWord).join(' '))}`] : [];
    case 'file':
      return titled(
        `The file ${visible(exhibit.name)}`,
        `The file ${visible(exhibit.name)} is empty.`,
        exhibit,
        excerptSize,
      );
    case 'call':
      return titled('The call', '', exhibit, excerptSize);
    case 'input':
      return titled('The input', 'The input is empty.', exhibit, excerptSize);
    default:
      return titled('The expected output', 'The expected output is empty.', exhibit, excerptSize);
  }
}

/** What the program printed, its transcript, its failed tests, or a file that it wrote. */
export function producedLines(exhibit: Exhibit, { verdict }: CaseResult, excerptSize: ExcerptSize): string[] {
  if (exhibit.kind === 'transcript' && exhibit.text === '') return ['Nothing was said in the talk with the program.'];
  if (exhibit.kind === 'transcript')
    return ['The talk with the program:', ...excerptLines(exhibit, excerptSize, 'end')];
  if (exhibit.kind === 'tests') return titled('The tests that did not pass', '', exhibit, excerptSize);
  if (exhibit.kind === 'test') return titled('Where the test failed', '', exhibit, excerptSize);
  if (exhibit.kind === 'file') {
    const title = `The file ${visible(exhibit.name)} that the program left`;
    return titled(title, `${title} is empty.`, exhibit, excerptSize);
  }
  if (exhibit.kind !== 'output') return givenLines(exhibit, excerptSize);
  const when = verdict === 'wrong-output' ? '' : verdict === 'crash' ? ' before it ended' : ' before it was stopped';
  const how = exhibit.isUnbuffered ? ', when it was run again with its output unbuffered' : '';
  return titled(`What the program printed${when}${how}`, `The program printed nothing${when}.`, exhibit, excerptSize);
}
