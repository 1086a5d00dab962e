import type { Results } from '../model/results';
import { COLUMNS, DAYS_LATE, TOTAL } from './items';

/** The rows of an adjustments file to start from: one for each mark that a person has to give, or else may. */
export function blankAdjustments({ marking, subjects }: Results): string[][] {
  const rubric = Object.keys(marking?.rubric ?? {});
  const rows = subjects.flatMap(({ name, ungraded, unmarked = [] }) => {
    const items = [
      ...rubric,
      ...(unmarked.includes(DAYS_LATE) ? [DAYS_LATE] : []),
      ...(rubric.length === 0 || ungraded !== undefined ? [TOTAL] : []),
    ];
    return items.map((item) => [name, item, '', '']);
  });
  return [[...COLUMNS], ...rows];
}
