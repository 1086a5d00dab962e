// Moodle's offline grading worksheet. It is translated, so where the English headings fail its shape is used.
import { InputError } from '../../errors';
import { chooseColumn, decimalMarkIn, maximumAt, NUMBER_LIKE, rowsBelow, type LmsGradebook } from './book';
import { cellAt, findColumn, plain, type Row, type Sheet } from './sheet';

/** `Participant 123`, `Teilnehmer/in123`. */
const IDENTIFIER = /^(\p{L}[^\d,;|\t]*?)\s*(\d+)$/u;
const FEWEST_COLUMNS = 3;

function findHeader({ rows }: Sheet): Row | undefined {
  const english = rows.find((row) => findColumn(row, 'identifier') !== undefined);
  if (english) return english;
  const wideRows = rows.filter(({ cells }) => cells.filter((cell) => cell.trim() !== '').length >= FEWEST_COLUMNS);
  const prefixes = wideRows.map((row) => IDENTIFIER.exec(cellAt(row, 0))?.[1]?.toLowerCase());
  const first = prefixes.findIndex(Boolean);
  return new Set(prefixes.filter(Boolean)).size === 1 ? wideRows[first - 1] : undefined;
}

/** The maximum grade stands to the right of the grade, and is the same on every row. */
function isGradeBesideMaximum(rows: Row[], column: number): boolean {
  const [maximum = '', ...others] = new Set(rows.map((row) => cellAt(row, column + 1)));
  const isGrade = (cell: string): boolean => cell === '' || cell === '-' || NUMBER_LIKE.test(cell);
  return others.length === 0 && NUMBER_LIKE.test(maximum) && rows.every((row) => isGrade(cellAt(row, column)));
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
  const idOf = (row: Row): string => /^\D*(\d+)$/.exec(cellAt(row, idColumn))?.[1] ?? '';
  const participants = rows.filter(idOf);
  const choices = [...header.cells.keys()].filter(
    (column) => ![idColumn, nameColumn, englishMax].includes(column) && cellAt(header, column),
  );
  const likely = choices.filter((column) =>
    englishGrade === undefined ? isGradeBesideMaximum(participants, column) : plain(cellAt(header, column)) === 'grade',
  );
  const column = chooseColumn(sheet, header, { choices, likely }, asked);
  const maxColumn = englishMax ?? (isGradeBesideMaximum(participants, column) ? column + 1 : undefined);

  // Moodle takes no grade from a row without an identifier.
  const students = participants.map((row) => ({
    row,
    id: idOf(row),
    name: cellAt(row, nameColumn),
    max: maxColumn === undefined ? undefined : maximumAt(sheet, row, maxColumn),
  }));
  // Moodle reads a decimal point in every language.
  const decimalMark = decimalMarkIn(participants, [maxColumn, column]) ?? '.';
  return { system: 'moodle', sheet, column, decimalMark, students };
}
