import { InputError } from '../errors';
import type { Results } from '../model/results';
import { visible } from '../text/visible';
import { count, formatMark } from '../text/words';
import type { LmsGradebook, StudentRow } from './gradebooks/book';
import { readCanvasExport } from './gradebooks/canvas';
import { matchRows } from './gradebooks/match';
import { readMoodleWorksheet } from './gradebooks/moodle';
import { cellAt, readSheet, sheetWith, type Row } from './gradebooks/sheet';

export type { LmsGradebook };

/** Reads a Moodle grading worksheet or a Canvas gradebook export, and settles which column takes the marks. */
export function readLmsGradebook(file: string, { column }: { column?: string }): LmsGradebook {
  const book = readSheet(file, (sheet) => readCanvasExport(sheet, column) ?? readMoodleWorksheet(sheet, column));
  if (!book) {
    const expected = 'a Moodle grading worksheet (Identifier, Grade, …) or a Canvas gradebook export (Student, ID, …)';
    throw new InputError(file, 1, `expected the header of ${expected}`);
  }
  if (book.students.length === 0) throw new InputError(file, undefined, 'there are no students below the header');
  const lineOfId = new Map<string, number>();
  for (const { id, row } of book.students) {
    if (lineOfId.has(id)) throw new InputError(file, row.line, `the id ${id} is on line ${lineOfId.get(id)} too`);
    if (id !== '') lineOfId.set(id, row.line);
  }
  return book;
}

/** A copy of the gradebook with the marks in it, and everything about it that a person should check. */
export function fillGradebook(book: LmsGradebook, results: Results): { csv: string; warnings: string[] } {
  const { sheet, column } = book;
  const { matches, unmatched } = matchRows(book, results.subjects);
  const marks = new Map<Row, string>();
  const warnings: string[] = [];
  const warn = ({ row, name, id }: StudentRow, text: string): void =>
    void warnings.push(`${sheet.file}:${row.line}: ${name || `id ${id}`} ${text}`);
  let replaced = 0;

  for (const student of book.students) {
    const subject = matches.get(student);
    const old = cellAt(student.row, column);
    if (old.toUpperCase() === 'EX') continue;
    if (!subject) warn(student, 'has no submission, so the row is unchanged');
    else if (subject.ungraded !== undefined)
      warn(student, `was not graded, so the row is unchanged: ${subject.ungraded}`);
    else if (subject.maxScore === 0) warn(student, 'had no case that carries marks, so the row is unchanged');
    else {
      const mark = formatMark(student.max ? (subject.score / subject.maxScore) * student.max : subject.score);
      if (/\d/.test(old) && Number(old.replace(',', '.')) !== Number(mark)) replaced++;
      marks.set(student.row, mark.replace('.', book.decimalMark));
    }
  }

  for (const [{ name }, reason] of unmatched)
    warnings.push(`${sheet.file}: no mark is filled in for ${name}: ${reason}`);
  if (replaced > 0) warnings.push(`${sheet.file}: the copy replaces ${count(replaced, 'earlier grade')}`);
  if (book.students.some(({ row, max }) => marks.has(row) && !max)) {
    warnings.push(`${sheet.file}: it gives no maximum grade, so the marks are not scaled`);
  }
  return { csv: sheetWith(sheet, column, marks), warnings: warnings.map(visible) };
}
