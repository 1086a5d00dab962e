// Reads the teacher's record of decisions, as a spreadsheet or a person saves it.
import { InputError } from '../errors';
import { cellAt, columnsNamed, findColumn, plain, readSheet, type Sheet, type SheetRow } from '../files/sheet';
import type { CodeSpot } from '../model/marking';
import type { Results } from '../model/results';
import { parseNumber, parseWholeNumber } from '../text/numbers';
import { withoutApostrophe } from '../text/spreadsheet';
import { quote } from '../text/visible';
import { adjustmentsFilesIn } from './adjustments-paths';
import { parseInstant } from './instant';
import { BONUS, COMMENT, DAYS_LATE, TOTAL } from './items';

export type Value = { number: number; isSigned: boolean } | { instant: number; text: string };

/** Where a row is written. */
export interface RowPlace {
  file: string;
  line: number;
}

export interface AdjustmentRow {
  place: RowPlace;
  student: string;
  item: string;
  /** Absent in a row that is still to be filled in. */
  value?: Value;
  reason: string;
  spot?: CodeSpot;
}

/** What one or more adjustments files hold. */
export interface Adjustments {
  rows: AdjustmentRow[];
}

/** One file, with its cells. `rows` has the blank ones too. */
export interface AdjustmentsSheet extends Adjustments {
  sheet: Sheet;
  header: SheetRow;
}

/** The first test is only for speed: every row is asked, since joined files repeat the header. */
const isHeader = (row: SheetRow): boolean =>
  /value|[^ -~]/i.test(row.cells.join()) && COLUMNS.slice(0, 3).every((name) => findColumn(row, name) !== undefined);

function valueOf(cell: string, item: string, fail: (reason: string) => never): Value | undefined {
  if (cell === '') return undefined;
  const number = parseNumber(cell);
  if (number !== undefined) return { number, isSigned: /^[+\-−]/.test(cell.normalize('NFKC')) };
  if (plain(item) !== 'extension') return fail(`the value ${quote(cell)} is not a number`);
  const instant = parseInstant(cell);
  const expected = 'a number of days, or a time with its offset from UTC, such as 2027-03-08T23:59+07:00';
  return instant === undefined ? fail(`the extension ${quote(cell)} is not ${expected}`) : { instant, text: cell };
}

function spotOf(
  [file, line, source, checksum]: string[],
  onFault: (reason: string) => undefined,
): CodeSpot | undefined {
  const number = line ? parseWholeNumber(line) : undefined;
  if (line && !(number! > 0)) return onFault(`the line ${quote(line)} is not a whole number above 0`);
  if (!file) return line ? onFault('the row has a line, but no file') : undefined;
  return { file, line: number, source: source || undefined, checksum: checksum || undefined };
}

function rowsOf(sheet: Sheet, header: SheetRow): AdjustmentRow[] {
  const { file, rows, delimiter } = sheet;
  const [studentAt, itemAt, valueAt, reasonAt] = columnsNamed(sheet, header, COLUMNS);
  const spotAt = SPOT_COLUMNS.map((name) => findColumn(header, name));
  const width = header.cells.findLastIndex((cell) => cell.trim() !== '') + 1;

  const filled = rows.filter((row) => row.line > header.line && row.cells.join('').trim() !== '' && !isHeader(row));
  return filled.map((row) => {
    const fail = (reason: string): never => {
      throw new InputError(file, row.line, reason);
    };
    const textAt = (column?: number): string => withoutApostrophe(cellAt(row, column));
    const [student, item, value] = [textAt(studentAt), textAt(itemAt), textAt(valueAt)];
    const after = row.cells[valueAt! + 1] ?? '';
    if (delimiter === ',' && /^[+-]?\d+$/.test(value) && /^\d+$/.test(after) && valueAt! + 1 === (reasonAt ?? width)) {
      fail(
        `${value},${after} may be one number with a decimal comma; write ${value}.${after}, or put words in the reason`,
      );
    }
    // A person who types the file leaves a reason's commas unquoted.
    const used = row.cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (used > width && reasonAt !== width - 1) {
      fail(`the row has ${used} cells, expected ${width}; a cell that holds ${quote(delimiter)} needs quotes`);
    }
    const reason = used > width ? row.cells.slice(reasonAt, used).join(delimiter).trim() : textAt(reasonAt);
    if (student === '' && value + reason !== '') fail('the row names no student');
    if (item === '' && value + reason !== '') fail('the row names no item');
    // A column named `file` or `line`, without the other, may be one of the teacher's own.
    const hasSpot = (spotAt[0] !== undefined && spotAt[1] !== undefined) || plain(item) === COMMENT;
    const isRunOn = (column = -1): boolean => row.cells[column]?.startsWith(' ') === true;
    if (hasSpot && textAt(spotAt[0]) && isRunOn(spotAt[0]) && !isRunOn(itemAt) && !textAt(spotAt[1]))
      fail(
        `${quote(textAt(spotAt[0]))} is in the column for a file; a reason that holds ${quote(delimiter)} needs quotes`,
      );
    // An older file may use these columns for the teacher's own ends, so only a comment or a deduction must have a valid place.
    const isRemark = plain(item) === COMMENT || (parseNumber(value)! < 0 && ![TOTAL, BONUS].includes(plain(item)));
    const onFault = isRemark ? fail : () => undefined;
    const spot = hasSpot && value + reason !== '' ? spotOf(spotAt.map(textAt), onFault) : undefined;
    const place = { file, line: row.line };
    return { place, student, item, value: valueOf(value, item, fail), reason: reason.replace(/\s+/g, ' '), spot };
  });
}

export function parseAdjustments(file: string, bytes?: Buffer): AdjustmentsSheet {
  const understand = (sheet: Sheet): AdjustmentsSheet | undefined => {
    const header = sheet.rows.find(isHeader);
    return header && { sheet, header, rows: rowsOf(sheet, header) };
  };
  const parsed = readSheet(file, understand, bytes);
  if (!parsed) throw new InputError(file, 1, `expected the header ${COLUMNS.join()}`);
  return parsed;
}

export const decidingRows = ({ rows }: Adjustments): AdjustmentRow[] =>
  rows.filter(({ value, reason }) => value !== undefined || reason !== '');

/** Reads files, and folders of them. Checks all that can be known without the suite and the class. */
export function readAdjustments(paths: string | readonly string[]): Adjustments {
  return { rows: adjustmentsFilesIn([paths].flat()).flatMap((file) => decidingRows(parseAdjustments(file))) };
}

/** The header of an adjustments file. */
export const COLUMNS = ['student', 'item', 'value', 'reason'] as const;

/** The further columns of a row that is about a place in the code. */
export const SPOT_COLUMNS = ['file', 'line', 'source', 'checksum'] as const;

/** A template adjustments file: a row for each mark that a person must give, and `total` if there is no rubric. */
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
