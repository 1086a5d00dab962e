import type { Cell } from '../../games/dragon/grid';

/** Above any right path, and small enough to keep for every failure. */
export const MOST_CELLS = 600;

/** The cells of the path that a program printed, however they are spaced. Nothing if it printed no path. */
export function routeIn(output: string): Cell[] | undefined {
  const start = output.search(/^[ \t]*Path\b/im);
  if (start < 0) return undefined;
  const cells: Cell[] = [];
  const cell = /\( ?(-?\d{1,10}) ?, ?(-?\d{1,10}) ?\)/g;
  cell.lastIndex = start;
  for (let match; cells.length < MOST_CELLS && (match = cell.exec(output));)
    cells.push([Number(match[1]), Number(match[2])]);
  return cells;
}

/** How many cells two paths share before they part. */
export function sharedSteps(a: readonly Cell[], b: readonly Cell[]): number {
  const parting = a.findIndex((cell, index) => cell[0] !== b[index]?.[0] || cell[1] !== b[index][1]);
  return parting < 0 ? a.length : parting;
}
