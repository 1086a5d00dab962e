import { diffArrays } from 'diff';
import { toUtf8 } from '../files/encoding';
import { asByteString, type Comparison, significantLines, TOKEN } from './compare';
import type { Diff, DiffRow } from '../model/results';
import { characterStart, showLine } from './show-bytes';

const LINES_BEFORE = 2;
const ROWS_PER_SIDE = 4;
const MOST_ROWS = 12;
/** Only this many lines after the first difference are aligned, which bounds the time on any output. */
const LINES_ALIGNED = 60;

function commonLength<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let length = 0;
  while (length < a.length && length < b.length && a[length] === b[length]) length++;
  return length;
}

function differenceIn(a: string, b: string): number {
  const length = commonLength(a, b);
  return Math.min(characterStart(a, length), characterStart(b, length));
}

const columnOf = (line: string, byte: number): number =>
  Buffer.from(line.slice(0, byte), 'latin1').toString().length + 1;

function row(side: DiffRow['side'], index: number, line: string, difference?: number): DiffRow {
  const { text, mark } = showLine(line, difference);
  return difference === undefined ? { side, line: index + 1, text } : { side, line: index + 1, text, mark };
}

function diffLines(expected: string[], actual: string[]): Diff {
  const first = commonLength(expected, actual);
  const rows: DiffRow[] = [];
  for (let at = Math.max(0, first - LINES_BEFORE); at < first; at++) rows.push(row('both', at, expected[at]!));

  const next = { expected: first, actual: first };
  const end = { expected: first, actual: first };
  let more = Math.max(expected.length, actual.length) > first + LINES_ALIGNED && !sameTails(expected, actual, first);
  // A run of changed lines: each is cut around its difference from the line opposite.
  const flush = (): void => {
    const changed = {
      expected: expected.slice(next.expected, end.expected),
      actual: actual.slice(next.actual, end.actual),
    };
    const room = rows.length < MOST_ROWS ? ROWS_PER_SIDE : 0;
    for (const side of ['expected', 'actual'] as const) {
      const opposite = changed[side === 'expected' ? 'actual' : 'expected'];
      changed[side].slice(0, room).forEach((line, at) => {
        rows.push(
          row(side, next[side] + at, line, at < opposite.length ? differenceIn(line, opposite[at]!) : undefined),
        );
      });
      more ||= changed[side].length > room;
      next[side] = end[side];
    }
  };
  const window = (lines: string[]): string[] => lines.slice(first, first + LINES_ALIGNED);
  for (const part of diffArrays(window(expected), window(actual))) {
    if (!part.added && !part.removed) {
      flush();
      if (rows.length < MOST_ROWS) rows.push(row('both', next.expected, part.value[0]!));
      next.expected += part.count;
      next.actual += part.count;
    }
    if (!part.added) end.expected += part.count;
    if (!part.removed) end.actual += part.count;
  }
  flush();

  const line = expected[first] ?? '';
  return { line: first + 1, column: columnOf(line, differenceIn(line, actual[first] ?? '')), rows, more };
}

function sameTails(expected: string[], actual: string[], first: number): boolean {
  const from = first + LINES_ALIGNED;
  return expected.length === actual.length && expected.every((line, at) => at < from || line === actual[at]);
}

function diffTokens(expected: string, actual: string): Diff {
  const expectedTokens = expected.match(TOKEN) ?? [];
  const actualTokens = actual.match(TOKEN) ?? [];
  const first = commonLength(expectedTokens, actualTokens);
  const within = differenceIn(expectedTokens[first] ?? '', actualTokens[first] ?? '');
  const locate = (text: string): { index: number; line: string; byte: number } | undefined => {
    let seen = 0;
    for (const [index, line] of significantLines(text).entries()) {
      for (const token of line.matchAll(TOKEN))
        if (seen++ === first) return { index, line, byte: token.index + within };
    }
    return undefined;
  };
  const places = { expected: locate(expected), actual: locate(actual) };
  const rows = (['expected', 'actual'] as const).flatMap((side) => {
    const place = places[side];
    return place ? [row(side, place.index, place.line, place.byte)] : [];
  });
  const { index, line, byte } = (places.expected ?? places.actual)!;
  const rest = (tokens: string[]): string => tokens.slice(first + 1).join(' ');
  return { line: index + 1, column: columnOf(line, byte), rows, more: rest(expectedTokens) !== rest(actualTokens) };
}

/** The first difference between two outputs that do not match. */
export function diffOutputs(expectedFile: Buffer, actualOutput: Buffer, comparison: Comparison): Diff {
  const expected = asByteString(toUtf8(expectedFile));
  const actual = asByteString(actualOutput);
  if (comparison === 'tokens') return diffTokens(expected, actual);
  const split = comparison === 'lines' ? significantLines : (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return diffLines(split(expected), split(actual));
}

/** The difference in one line of words. */
export function describeDiff({ line, column, rows }: Diff): string {
  const hasRow = (side: DiffRow['side']): boolean => rows.some((each) => each.side === side);
  if (!hasRow('actual')) return `line ${line} of the expected output is missing`;
  if (!hasRow('expected')) return `line ${line} of the output is not expected`;
  return `line ${line} differs at column ${column}`;
}
