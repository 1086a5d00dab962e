// Moodle translates its worksheet. A column is known by its English heading, or else by what its cells hold.
import { parseNumber } from '../../text/numbers';
import { NUMBER_LIKE, type MoodleColumns } from './book';
import { cellAt, findColumn, plain, type Row } from './sheet';

/** `Participant 123`, `Teilnehmer/in123`. */
export const IDENTIFIER = /^(\p{L}[^\d,;|\t]*?)\s*(\d+)$/u;
/** Every language writes a year and a time of day. */
const DATE = /\d{4}.*\d[:.h]\s?\d\d/;

const cellsIn = (rows: Row[], column: number): string[] => rows.map((row) => cellAt(row, column));

const isBlank = (cell: string): boolean => cell === '' || cell === '-';

/** The maximum grade stands to the right of the grade, is the same on every row, and no grade is above it. */
export function isGradeBesideMaximum(rows: Row[], column: number): boolean {
  const [maximum = '', ...others] = new Set(cellsIn(rows, column + 1));
  const isGrade = (cell: string): boolean =>
    isBlank(cell) || (NUMBER_LIKE.test(cell) && !(parseNumber(cell)! > parseNumber(maximum)!));
  return others.length === 0 && NUMBER_LIKE.test(maximum) && cellsIn(rows, column).every(isGrade);
}

/** In Moodle's own order, "Grade can be changed" follows the maximum, and then come the dates. */
export function isInMoodlesOrder(header: Row, rows: Row[], gradeColumn: number): boolean {
  const isWord = (cell: string): boolean => /^[\p{L}\p{M}]{1,8}$/u.test(cell);
  const holdsDates = (column: number): boolean => cellsIn(rows, column).some((cell) => cell === '-' || DATE.test(cell));
  const columnsAfter = header.cells.length - gradeColumn - 2;
  const wasCut = columnsAfter === 0;
  const datesBefore = [...Array(gradeColumn).keys()].some((column) =>
    cellsIn(rows, column).some((cell) => DATE.test(cell)),
  );
  return !datesBefore && (wasCut || cellsIn(rows, gradeColumn + 2).every(isWord) || holdsDates(gradeColumn + 2));
}

export function englishColumns(header: Row): MoodleColumns {
  const team = findColumn(header, 'group');
  return {
    status: findColumn(header, 'status'),
    teams: team === undefined ? [] : [team],
    canBeChanged: findColumn(header, 'grade can be changed'),
    submitted: findColumn(header, 'last modified (submission)'),
    graded: findColumn(header, 'last modified (grade)'),
    feedback: findColumn(header, 'feedback comments'),
  };
}

/** The feedback is in the last column, if that alone follows the grade's date, which is the last date. */
export function translatedColumns(header: Row, rows: Row[], gradeColumn: number): MoodleColumns {
  const columns = [...header.cells.keys()];
  const dates = columns.filter(
    (column) => column > gradeColumn && cellsIn(rows, column).every((cell) => cell === '-' || DATE.test(cell)),
  );
  const graded = dates.at(-1);
  const isFeedbackLast = dates.length === 2 && graded === columns.length - 2 && plain(header.cells.at(-1)!) !== '';
  return {
    teams: columns.filter((column) => column > 1 && column < gradeColumn),
    submitted: dates.length === 2 ? dates[0] : undefined,
    graded,
    feedback: isFeedbackLast ? columns.length - 1 : undefined,
  };
}
