/** The header of an adjustments file. */
export const COLUMNS = ['student', 'item', 'value', 'reason'] as const;

/** The items of an adjustments file that every assignment has. */
export const TOTAL = 'total';
export const BONUS = 'bonus';
export const DAYS_LATE = 'days late';
export const EXTENSION = 'extension';
