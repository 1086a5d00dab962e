// Moodle's offline grading worksheet.
import { InputError } from '../../errors';
import { cellAt, findColumn, plain, rowsBelow, type Sheet, type SheetRow } from '../../files/sheet';
import { parseNumber } from '../../text/numbers';
import { chooseColumn, decimalMarkIn, maximumAt, NUMBER_LIKE, type LmsGradebook, type MoodleColumns } from './book';
import { readableByPhp } from './moodle-import';

const FEWEST_COLUMNS = 3;
const OTHER_IDS = ['email address', 'id number', 'username'];

const REORDERED =
  "a Moodle worksheet that is not in English is read by the order of its columns, and these are not in Moodle's order; download it again";

/**
 * The header of a translated worksheet: the row above the first identifier, if all identifiers start with the same
 * word.
 */
function headerAbove(rows: SheetRow[], column: number): SheetRow | undefined {
  const prefixes = rows.map((row) => IDENTIFIER.exec(cellAt(row, column))?.[1]?.toLowerCase());
  return new Set(prefixes.filter(Boolean)).size === 1 ? rows[prefixes.findIndex(Boolean) - 1] : undefined;
}

function findHeader({ file, rows }: Sheet): SheetRow | undefined {
  const english = rows.find((row) => findColumn(row, 'identifier') !== undefined);
  if (english) return english;
  const wideRows = rows.filter(({ cells }) => cells.filter((cell) => cell.trim() !== '').length >= FEWEST_COLUMNS);
  const header = headerAbove(wideRows, 0);
  const moved = !header && wideRows[0]?.cells.some((_, column) => headerAbove(wideRows, column) === wideRows[0]);
  if (moved) throw new InputError(file, wideRows[0]!.line, REORDERED);
  return header;
}

export function readMoodleWorksheet(sheet: Sheet, asked: string | undefined): LmsGradebook | undefined {
  const header = findHeader(sheet);
  if (!header) return undefined;
  const englishId = findColumn(header, 'identifier');
  const idColumn = englishId ?? 0;
  const englishGrade = findColumn(header, 'grade');
  const isEnglish = englishId !== undefined && englishGrade !== undefined;
  const nameColumn = findColumn(header, 'full name') ?? (isEnglish ? undefined : idColumn + 1);
  const englishMax = findColumn(header, 'maximum grade');
  if (isEnglish && englishMax === undefined && findColumn(header, 'scale') !== undefined) {
    throw new InputError(sheet.file, header.line, 'this assignment is graded on a scale; set it to points in Moodle');
  }

  const rows = rowsBelow(sheet, header);
  const idOf = (row: SheetRow): string => /^\D*(\d+)$/.exec(cellAt(row, idColumn))?.[1] ?? '';
  // Moodle takes no grade from a row without an identifier.
  const participants = rows.filter(idOf);
  const choices = [...header.cells.keys()].filter(
    (column) => ![idColumn, nameColumn, englishMax].includes(column) && cellAt(header, column),
  );
  const likely = choices.filter((column) =>
    englishGrade === undefined ? isGradeBesideMaximum(participants, column) : plain(cellAt(header, column)) === 'grade',
  );
  const column = chooseColumn(sheet, header, { choices, likely }, asked);
  const maxColumn = englishMax ?? (isGradeBesideMaximum(participants, column) ? column + 1 : undefined);
  const isOrderNeeded = englishGrade === undefined && englishMax === undefined;
  if (
    isOrderNeeded &&
    (maxColumn === undefined || (asked === undefined && !isInMoodlesOrder(header, participants, column)))
  ) {
    throw new InputError(sheet.file, header.line, REORDERED);
  }

  const columns = isEnglish ? englishColumns(header) : translatedColumns(header, participants, column);
  const otherIds = OTHER_IDS.map((heading) => findColumn(header, heading));
  const students = participants.map((row) => ({
    row,
    line: row.line,
    id: idOf(row),
    name: cellAt(row, nameColumn),
    otherIds: otherIds.map((each) => cellAt(row, each)),
    aliases: [cellAt(row, idColumn).replace(/\d+$/, ''), ...(isEnglish ? [] : row.cells)],
    teams: columns.teams.map((each) => cellAt(row, each)),
    max: maxColumn === undefined ? undefined : maximumAt(sheet, row, maxColumn),
  }));
  // Moodle reads a decimal point in every language.
  const decimalMark = decimalMarkIn(participants, [maxColumn, column]) ?? '.';
  return { system: 'moodle', sheet, column, decimalMark, students, moodle: columns, forUpload: readableByPhp };
}

// Moodle translates its worksheet, so a column is identified by its English heading, or else by its cells.

/** `Participant 123`, `Teilnehmer/in123`. */
const IDENTIFIER = /^(\p{L}[^\d,;|\t]*?)\s*(\d+)$/u;
/** A date in any language: a year, then a time of day. */
const DATE = /\d{4}.*\d[:.h]\s?\d\d/;

const cellsIn = (rows: SheetRow[], column: number): string[] => rows.map((row) => cellAt(row, column));

const isBlank = (cell: string): boolean => cell === '' || cell === '-';

/** Whether the next column looks like this one's maximum: the same number on every row, with no grade above it. */
function isGradeBesideMaximum(rows: SheetRow[], column: number): boolean {
  const [maximum = '', ...others] = new Set(cellsIn(rows, column + 1));
  const isGrade = (cell: string): boolean =>
    isBlank(cell) || (NUMBER_LIKE.test(cell) && !(parseNumber(cell)! > parseNumber(maximum)!));
  return others.length === 0 && NUMBER_LIKE.test(maximum) && cellsIn(rows, column).every(isGrade);
}

/** Whether this heading recurs in brackets in another, as "Grade" does in "Last modified (grade)". */
function isEchoed(header: SheetRow, column: number): boolean {
  const headings = header.cells.map(plain);
  return headings.some((heading) => heading.includes(`(${headings[column]})`));
}

/**
 * Whether the grade's column is where Moodle puts it: before the two dates of last change, and not swapped with another
 * empty column. The only dates before it are the three adjacent ones that any override adds.
 */
function isInMoodlesOrder(header: SheetRow, rows: SheetRow[], gradeColumn: number): boolean {
  const columns = [...header.cells.keys()];
  if (isEchoed(header, gradeColumn)) return true;
  const isDate = (cell: string): boolean => cell === '-' || DATE.test(cell);
  const dates = columns.filter((column) => cellsIn(rows, column).every(isDate));
  const early = dates.filter((column) => column <= gradeColumn);
  const areOverrides = early.at(-1)! < Math.min(early[0]! + 3, gradeColumn) && dates.length - early.length >= 2;
  return (early.length === 0 || areOverrides) && !columns.some((column) => isEchoed(header, column));
}

function englishColumns(header: SheetRow): MoodleColumns {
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

/** Finds columns by position. The last date is the grade's, and a single column after that is the feedback. */
function translatedColumns(header: SheetRow, rows: SheetRow[], gradeColumn: number): MoodleColumns {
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
