import { InputError } from '../../errors';
import { cellAt, findColumn, plain, rowsBelow, type Sheet, type SheetRow } from '../../files/sheet';
import { parseNumber } from '../../text/numbers';
import { quote } from '../../text/visible';
import { chooseColumn, decimalMarkIn, maximumAt, NUMBER_LIKE, type LmsGradebook } from './book';

const ASSIGNMENT = /\(\d+\)$/;
const ABOUT_THE_STUDENT =
  /^(student|lastname|firstname|id|sis user id|sis login id|integration id|root account|section)$/;

function isHeader(row: SheetRow): boolean {
  if (findColumn(row, 'id') === undefined) return false;
  return findColumn(row, 'student', 'lastname') !== undefined || row.cells.some((cell) => ASSIGNMENT.test(plain(cell)));
}

function idOf(sheet: Sheet, row: SheetRow, column: number): string {
  const text = cellAt(row, column);
  const number = parseNumber(text);
  // A spreadsheet may rewrite a long id as `1.23E+11`. That form is accepted only if no digit was lost.
  const digits = /^[\d.,]+(?=e)/i.exec(text)?.[0].replace(/\D/g, '').length ?? Infinity;
  const isWhole = Number.isInteger(number) && String(number).length <= digits && !/^-|[.,]\d{3}$/.test(text);
  const id = /^\d*$/.test(text) ? text : isWhole ? String(number) : undefined;
  if (id === undefined)
    throw new InputError(
      sheet.file,
      row.line,
      `the ID ${quote(text)} is not a whole number; export the gradebook again`,
    );
  return id;
}

export function readCanvasExport(sheet: Sheet, asked: string | undefined): LmsGradebook | undefined {
  const header = sheet.rows.find(isHeader);
  if (!header) return undefined;
  const idColumn = findColumn(header, 'id')!;
  const nameColumns = [findColumn(header, 'student', 'lastname') ?? 0, findColumn(header, 'firstname')];
  const nameOf = (row: SheetRow): string =>
    nameColumns
      .map((column) => cellAt(row, column))
      .filter(Boolean)
      .join(', ');

  // Canvas's export has no such column. A teacher adds it to say who is in which group.
  const groupColumn = findColumn(header, 'group', 'group_name');

  const rows = rowsBelow(sheet, header);
  // Canvas can find a student by an SIS column too. A row with only a name is a label, such as a total.
  const idColumns = [idColumn, findColumn(header, 'sis user id'), findColumn(header, 'sis login id')];
  const isStudent = (row: SheetRow): boolean => idColumns.some((column) => cellAt(row, column));
  const firstStudent = rows.findIndex(isStudent);
  // The "Points Possible" row. In other languages it is found by its position, above the students.
  const points =
    rows.find((row) => !cellAt(row, idColumn) && row.cells.some((cell) => plain(cell).includes('points possible'))) ??
    rows.slice(0, Math.max(firstStudent, 0)).find((row) => row.cells.some((cell) => NUMBER_LIKE.test(cell.trim())));
  const canBeFilled = (column: number): boolean => {
    const heading = plain(cellAt(header, column));
    const isTotal = points !== undefined && cellAt(points, column).startsWith('(');
    return (
      heading !== '' && !ABOUT_THE_STUDENT.test(heading) && ![...nameColumns, groupColumn].includes(column) && !isTotal
    );
  };
  const open = [...header.cells.keys()].filter(canBeFilled);
  const likely = open.filter((column) => ASSIGNMENT.test(plain(cellAt(header, column))));
  const column = chooseColumn(sheet, header, { choices: open, likely }, asked);

  const max = points && cellAt(points, column) !== '' ? maximumAt(sheet, points, column) : undefined;
  const students = rows.filter(isStudent).map((row) => ({
    row,
    line: row.line,
    id: idOf(sheet, row, idColumn),
    name: nameOf(row),
    otherIds: idColumns.slice(1).map((each) => cellAt(row, each)),
    teams: [cellAt(row, groupColumn)].filter(Boolean),
    aliases: [],
    max,
  }));
  // Canvas writes semicolons only for languages with a decimal comma.
  const decimalMark = decimalMarkIn(rows, [column, ...open]) ?? (sheet.delimiter === ';' ? ',' : '.');

  // Canvas imports every cell that differs from what it has now, so an old cell of another column would undo newer work.
  const isGraded = (each: number): boolean =>
    each === column || likely.includes(each) || (points !== undefined && cellAt(points, each) !== '');
  // The student's columns end with Section. Where that heading is translated, they end before the first grade.
  const studentEnd = findColumn(header, 'section') ?? open.find(isGraded)!;
  const isUploaded = (each: number): boolean =>
    each === column ||
    nameColumns.includes(each) ||
    ABOUT_THE_STUDENT.test(plain(cellAt(header, each))) ||
    (each < studentEnd && each !== groupColumn && !isGraded(each));
  const uploaded = new Set([...header.cells.keys()].filter(isUploaded));
  const forUpload = (cells: string[]): string[] => cells.filter((_, each) => uploaded.has(each));
  return { system: 'canvas', sheet, column, decimalMark, students, forUpload };
}
