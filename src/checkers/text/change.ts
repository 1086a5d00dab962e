// Says what kind of change a difference is, from a window of the pieces that follow it.
import { diffArrays } from 'diff';
import type { Cursor } from './cursor';
import { type Pair, piecesMatch, seekDifference } from './departure';
import type { TextRules } from './rules';

/** Only this much of each side is aligned, which bounds the time and the memory on any output. */
const WINDOW_PIECES = 60;
const WINDOW_BYTES = 64 * 1024;

function windowAt(cursor: Cursor): Cursor[] {
  const pieces: Cursor[] = [];
  const isInside = ({ isDone, end }: Cursor): boolean =>
    !isDone && pieces.length < WINDOW_PIECES && (pieces.length < 2 || end - cursor.start < WINDOW_BYTES);
  for (const piece = cursor.copy(); isInside(piece); piece.advance()) pieces.push(piece.copy());
  return pieces;
}

/**
 * How many pieces of each side make up the change at the cursors. `surplus` is how many more the actual output has left.
 * Pieces are called missing or extra only when the counts bear that out. Otherwise they are paired by position.
 */
export function sizeOfChange(cursors: Pair<Cursor>, surplus: number, rules: TextRules): Pair<number> {
  const [expected, actual] = [windowAt(cursors[0]), windowAt(cursors[1])];
  if (expected.length === 0 || actual.length === 0) return [expected.length, actual.length];
  if (surplus === 0) return [1, 1];

  const comparator = (right: Cursor, given: Cursor): boolean => piecesMatch(right, given, rules);
  const parts = diffArrays(expected, actual, { comparator });
  const firstCommon = parts.findIndex(({ added, removed }) => !added && !removed);
  const piecesIn = (some: typeof parts, kind: 'added' | 'removed'): Cursor[] =>
    some.flatMap((part) => (part[kind] ? part.value : []));
  const change = firstCommon < 0 ? parts : parts.slice(0, firstCommon);
  const [removed, added] = [piecesIn(change, 'removed'), piecesIn(change, 'added')];
  // A piece that has only moved would show as two equal rows.
  const rest = parts.slice(change.length, change.length + 2);
  const hasMoved =
    (added.length === 0 && piecesIn(rest, 'added').some((given) => comparator(removed[0]!, given))) ||
    (removed.length === 0 && piecesIn(rest, 'removed').some((right) => comparator(right, added[0]!)));
  const isAgainstCounts = surplus > 0 ? added.length === 0 : removed.length === 0;
  return hasMoved || isAgainstCounts ? [1, 1] : [removed.length, added.length];
}

/** The expected pieces that are out of place, if the outputs differ in nothing but the order of a few. */
export function reorderedPieces([expected, actual]: Pair<Cursor>, rules: TextRules): Cursor[] | undefined {
  const cursors: Pair<Cursor> = [expected.copy(), actual.copy()];
  const [rights, givens]: Pair<Cursor[]> = [[], []];
  while (seekDifference(cursors, rules)) {
    if (rights.length === WINDOW_PIECES || cursors.some(({ isDone }) => isDone)) return undefined;
    rights.push(cursors[0].copy());
    givens.push(cursors[1].copy());
    for (const cursor of cursors) cursor.advance();
  }
  for (const right of rights) {
    const found = givens.findIndex((given) => piecesMatch(right, given, rules));
    if (found < 0) return undefined;
    givens.splice(found, 1);
  }
  return rights;
}
