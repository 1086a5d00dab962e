// What Moodle's and Canvas's gradebooks have in common.
import { InputError } from '../../errors';
import { cellAt, plain, type Sheet, type SheetRow } from '../../files/sheet';
import type { Person } from '../../submissions/match';
import { parseNumber } from '../../text/numbers';
import { quote, visible } from '../../text/visible';

export interface StudentRow extends Person {
  row: SheetRow;
  /** What full marks are worth, if the file says. */
  max?: number;
}

/** The other columns of a Moodle worksheet, where they can be identified. */
export interface MoodleColumns {
  status?: number;
  /** The columns that may name a team. */
  teams: number[];
  canBeChanged?: number;
  submitted?: number;
  graded?: number;
  feedback?: number;
}

export interface LmsGradebook {
  system: 'moodle' | 'canvas';
  sheet: Sheet;
  /** The column to fill. */
  column: number;
  decimalMark: '.' | ',';
  students: StudentRow[];
  moodle?: MoodleColumns;
  /** A row's cells as the upload must hold them. */
  forUpload: (cells: string[]) => string[];
}

export const NUMBER_LIKE = /^\d[\d.,]*(e[+-]?\d\d?)?$/i;

const GROUPED_NUMBER = /^(?<whole>\d{1,3}(?<gap>[.,'’\s])\d{3}(?:\k<gap>\d{3})*)(?:(?!\k<gap>)[.,](?<fraction>\d+))?$/;

export function maximumAt({ file, delimiter }: Sheet, row: SheetRow, column: number): number {
  const text = cellAt(row, column).normalize('NFKC');
  const fail = (reason: string): never => {
    throw new InputError(file, row.line, `the maximum grade ${quote(text)} ${reason}`);
  };
  // In a comma-separated file, a point can only be a decimal point.
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && !(delimiter === ',' && text.includes('.'))) {
    fail(`could be ${Number(text.replace(',', '.'))} or ${text.replace(/[.,]/, '')}; write it as one of those`);
  }
  const number = parseNumber(text);
  if (number !== undefined && number >= 0) return number;
  const { whole, fraction = '0' } = GROUPED_NUMBER.exec(text)?.groups ?? {};
  return whole ? Number(`${whole.replace(/\D/g, '')}.${fraction}`) : fail('is not a number');
}

/** The decimal mark that these columns use, if any of their numbers has one. */
export function decimalMarkIn(rows: SheetRow[], columns: (number | undefined)[]): '.' | ',' | undefined {
  const cells = columns.flatMap((column) => rows.map((row) => cellAt(row, column)));
  const sample = cells.find((cell) => /^\d[\d.,'’\s]*[.,]\d+$/.test(cell) && !/^[1-9]\d{0,2}[.,]\d{3}$/.test(cell));
  return sample === undefined ? undefined : /,\d+$/.test(sample) ? ',' : '.';
}

/** The column in `choices` that the user named, or else the only column in `likely`. */
export function chooseColumn(
  sheet: Sheet,
  header: SheetRow,
  columns: { choices: number[]; likely: number[] },
  asked?: string,
): number {
  const { choices, likely } = columns;
  const headingOf = (column: number): string => cellAt(header, column);
  const named = (name: string): number[] => {
    const exact = choices.filter((column) => plain(headingOf(column)) === name);
    // A Canvas heading looks like `Lab 1 (1234)`. The user may give the name or the number.
    const byPart = (column: number) =>
      /^(.*?) ?\((\d+)\)$/
        .exec(plain(headingOf(column)))
        ?.slice(1)
        .includes(name);
    return exact.length > 0 ? exact : choices.filter(byPart);
  };
  const found = asked === undefined ? likely : named(plain(asked));
  if (found.length === 1) return found[0]!;
  if (choices.length === 0) throw new InputError(sheet.file, header.line, 'there is no column for a grade');
  const problem =
    asked === undefined
      ? 'cannot tell which column to fill'
      : `${found.length === 0 ? 'no' : 'more than one'} column for a grade is named ${quote(asked)}`;
  const list = choices.map((column) => `"${visible(headingOf(column))}"`).join(', ');
  throw new InputError(sheet.file, header.line, `${problem}; give --gradebook-column one of ${list}`);
}
