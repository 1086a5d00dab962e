import { type Cell, sameCell } from '../../../games/dragon/grid';

export interface Routes {
  expected: Cell[];
  /** Absent unless the program's path is known. */
  actual: Cell[] | undefined;
  /** How many steps the two take together from the start. With no actual route, all of them. */
  shared: number;
  differ: boolean;
  /** The steps of the longer. */
  length: number;
}

function parseRoute(text: string): Cell[] {
  return [...text.matchAll(/\((-?\d+),(-?\d+)\)/g)].map(([, row, col]) => [Number(row), Number(col)]);
}

export function compareRoutes(expectedText: string, actualText: string | undefined): Routes {
  const expected = parseRoute(expectedText);
  const actual = actualText === undefined ? undefined : parseRoute(actualText);
  const parting = actual ? expected.findIndex((cell, index) => !sameCell(cell, actual[index])) : -1;
  const shared = parting < 0 ? expected.length : parting;
  const length = Math.max(expected.length, actual?.length ?? 0);
  return { expected, actual, shared, differ: shared < length, length };
}
