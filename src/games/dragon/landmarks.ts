import { allBest, BORDER_CELLS, type Cell, CELLS, type Grid, INNER_CELLS, SIZE, valueAt } from './grid';
import { InvalidTask } from './task';

export interface Landmarks {
  heritage: Cell;
  key: Cell;
  timeIllusion: Cell;
  chaos?: Cell;
}

/** Lists of cells are in row-by-row order. */
export const landmarkRules = {
  heritageCells: CELLS,
  isHeritage: (map: Grid, cell: Cell): boolean => {
    const value = valueAt(map, cell);
    for (let at = 0; at < SIZE; at++) if (map[cell[0]]![at]! < value || map[at]![cell[1]]! > value) return false;
    return true;
  },
  heritageOf: (tied: Cell[]): Cell | undefined => tied[0],

  keyCells: INNER_CELLS,
  blockSum: (map: Grid, centre: Cell): number => {
    let total = 0;
    for (let row = centre[0] - 1; row <= centre[0] + 1; row++) {
      for (let col = centre[1] - 1; col <= centre[1] + 1; col++) total += map[row]![col]!;
    }
    return total;
  },
  keyOf: (tied: Cell[]): Cell => tied[0]!,

  mayHoldSpecial: (_map: Grid, _cell: Cell, _keyAndHeritage: Cell[]): boolean => true,
  timeIllusionCells: BORDER_CELLS,
  timeIllusionOf: (tied: Cell[]): Cell | undefined => tied[0],

  chaosCells: INNER_CELLS,
  isPeak: (map: Grid, cell: Cell): boolean => {
    const row = cell[0];
    const col = cell[1];
    return (
      map[row]![col]! > Math.max(map[row - 1]![col]!, map[row + 1]![col]!, map[row]![col - 1]!, map[row]![col + 1]!)
    );
  },
  chaosOf: (peaks: Cell[], _map: Grid): Cell | undefined => peaks.at(-1),
};

type LandmarkRules = typeof landmarkRules;

export function findHeritage(map: Grid, rules: LandmarkRules): Cell {
  const heritage = rules.heritageOf(rules.heritageCells.filter((cell) => rules.isHeritage(map, cell)));
  if (heritage) return heritage;
  throw new InvalidTask('map', 'the map has no heritage: no cell is smallest in its row and largest in its column');
}

export function findKey(map: Grid, rules: LandmarkRules): Cell {
  return rules.keyOf(allBest(rules.keyCells, (cell) => rules.blockSum(map, cell)));
}

export function findLandmarks(map: Grid, rules: LandmarkRules): Landmarks {
  const heritage = findHeritage(map, rules);
  const key = findKey(map, rules);
  const taken = [key, heritage];
  const border = rules.timeIllusionCells.filter((cell) => rules.mayHoldSpecial(map, cell, taken));
  const timeIllusion = rules.timeIllusionOf(allBest(border, (cell) => valueAt(map, cell))) ?? heritage;
  const peaks = rules.chaosCells.filter((cell) => rules.isPeak(map, cell) && rules.mayHoldSpecial(map, cell, taken));
  const chaos = rules.chaosOf(peaks, map);
  return chaos ? { heritage, key, timeIllusion, chaos } : { heritage, key, timeIllusion };
}
