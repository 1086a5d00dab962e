export type Cell = readonly [row: number, col: number];
export type Grid = readonly (readonly number[])[];

export const SIZE = 10;
const LAST = SIZE - 1;

/** Every cell, row by row. */
export const CELLS: readonly Cell[] = Array.from({ length: SIZE * SIZE }, (_, n) => [Math.floor(n / SIZE), n % SIZE]);
export const BORDER_CELLS: readonly Cell[] = CELLS.filter(
  ([row, col]) => row === 0 || col === 0 || row === LAST || col === LAST,
);
export const INNER_CELLS = CELLS.filter((cell) => !BORDER_CELLS.includes(cell));
export const START: Cell = [0, 0];

export function isOnMap(cell: Cell): boolean {
  return cell[0] >= 0 && cell[0] < SIZE && cell[1] >= 0 && cell[1] < SIZE;
}

export function valueAt(map: Grid, cell: Cell): number {
  return map[cell[0]]![cell[1]]!;
}

export function sameCell(a: Cell, b: Cell | undefined): boolean {
  return b !== undefined && a[0] === b[0] && a[1] === b[1];
}

const labelOf = (cell: Cell): string => `(${cell[0]},${cell[1]})`;
/** Paths are most of a quest's output, so each cell's text is made once. */
const LABELS = CELLS.map(labelOf);

export function formatCell(cell: Cell): string {
  return isOnMap(cell) ? LABELS[cell[0] * SIZE + cell[1]]! : labelOf(cell);
}

/** The zig-zag runs right along even rows and left along odd ones. */
export function zigZagIndex(cell: Cell): number {
  return cell[0] * SIZE + (cell[0] % 2 === 0 ? cell[1] : LAST - cell[1]);
}

const ZIG_ZAG = CELLS.toSorted((a, b) => zigZagIndex(a) - zigZagIndex(b));

/** The cell one step forwards or backwards along the zig-zag. Past either end it is off the map. */
export function stepAlong(cell: Cell, direction: 1 | -1): Cell {
  return ZIG_ZAG[zigZagIndex(cell) + direction] ?? [cell[0] + direction, cell[1]];
}

/** The items that tie for the highest score, in their order. */
export function allBest<T>(items: readonly T[], score: (item: T) => number): T[] {
  let best: T[] = [];
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) best = [];
    if (value >= highest) {
      best.push(item);
      highest = value;
    }
  }
  return best;
}
