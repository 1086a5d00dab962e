import { InputError } from '../errors';
import { cellAt, readSheet, sheetWith, type CellEdit } from '../files/sheet';
import type { Results, SubjectResult } from '../model/results';
import { matchPeople } from '../submissions/match';
import { parseNumber } from '../text/numbers';
import { quote, visible } from '../text/visible';
import { formatMark, someOf } from '../text/words';
import type { LmsGradebook, StudentRow } from './gradebooks/book';
import { readCanvasExport } from './gradebooks/canvas';
import { readMoodleWorksheet } from './gradebooks/moodle';
import { isDraft, isLocked, MOODLE_ADVICE, skipWarnings, withSummary } from './gradebooks/moodle-import';
import { isWaiting, whyNoMark } from './mark-text';

export type { LmsGradebook };

export interface FilledGradebook {
  csv: string;
  /** Everything about it that a person should check. */
  warnings: string[];
  /** What to know when uploading any such file. */
  advice?: string;
}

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

/**
 * Whether the work seems to be a Canvas group's. Its files have the group's name and one member's id, and the sheet
 * lists no members.
 */
function isCanvasGroup(book: LmsGradebook, student: StudentRow, { name, lms }: SubjectResult): boolean {
  const own = lms?.name ?? name;
  const lettersOf = (text: string): string =>
    (
      text
        .normalize('NFD')
        .toLowerCase()
        .match(/[\p{L}\p{N}]/gu) ?? []
    )
      .sort()
      .join('');
  return (
    book.system === 'canvas' &&
    lms?.system === 'canvas' &&
    own !== lms.id &&
    ![student.name, ...student.teams].map(lettersOf).includes(lettersOf(own))
  );
}

function groupWarning(groups: string[], others: StudentRow[]): string {
  const names = others.map(({ name, id }) => name || `id ${id}`);
  const rest = names.length > 0 ? `. Of ${someOf(names, 20)}, any who are in no such group have no submission` : '';
  return `${someOf(groups, 10)} may be the work of a group. Its mark is in one member's row, and Canvas gives it to the others${rest}`;
}

/** The cell for a student's mark, and remarks for the teacher. `cell` is absent if the row must stay unchanged. */
function markFor(
  book: LmsGradebook,
  student: StudentRow,
  subject?: SubjectResult,
): { cell?: string; remarks: string[] } {
  const old = cellAt(student.row, book.column);
  if (old.toUpperCase() === 'EX') {
    const isGroup = subject && isCanvasGroup(book, student, subject);
    return { remarks: isGroup ? [`is excused, so the others in ${subject.name} get no mark from this file`] : [] };
  }
  if (!subject) return { remarks: ['has no submission, so the row is unchanged'] };
  // On a first run the whole class is waiting, so `fillGradebook` lists these students in one warning.
  if (isWaiting(subject)) return { remarks: [] };
  const lack = whyNoMark(subject);
  if (lack) return { remarks: [`${lack.what}, so the row is unchanged${lack.why ? `: ${lack.why}` : ''}`] };

  const mark = formatMark(student.max ? (subject.score / subject.maxScore) * student.max : subject.score);
  const isNew = parseNumber(old) !== Number(mark);
  const remarks: string[] = [];
  if (isNew && old !== '' && old !== '-') remarks.push(`had the grade ${old}, which the copy replaces with ${mark}`);
  if (isNew && isLocked(book, student)) {
    remarks.push(
      'has a grade that is locked or overridden, so Moodle will skip the row; free it in the gradebook first',
    );
  }
  if (book.moodle && (Number(mark) < 0 || Number(mark) > (student.max ?? Infinity))) {
    remarks.push(`has the mark ${mark}, which is out of range, so Moodle will skip the row`);
  }
  if (isDraft(book, student)) remarks.push('gets a mark for a draft, which was never submitted');
  return { cell: mark.replace('.', book.decimalMark), remarks };
}

/** What the filled copy will hold for a subject, in words. `student` is the subject's row, if it has one. */
export function gradeFor(book: LmsGradebook, student: StudentRow | undefined, subject: SubjectResult): string {
  if (!student) return 'nothing: no row matches this student';
  const { cell } = markFor(book, student, subject);
  if (cell === undefined) return whyNoMark(subject) ? 'nothing yet' : 'nothing: the student is excused';
  return student.max ? `${cell}/${formatMark(student.max)}` : cell;
}

/**
 * Explains the scaling, because the summary uses the suite's marks and the grade beside it may have another maximum.
 */
function scalingOf({ score, maxScore }: SubjectResult, { max }: StudentRow): string {
  if (!max || max === maxScore) return '';
  return `; scaled from ${formatMark(maxScore)} marks to ${formatMark(max)}, the grade is ${formatMark((score / maxScore) * max)}`;
}

function isChange({ row, column, value }: CellEdit): boolean {
  const old = cellAt(row, column);
  return (parseNumber(old) ?? old) !== (parseNumber(value) ?? value.trim());
}

/** A copy of the gradebook with the final marks in it, and `summaryOf` each subject in Moodle's feedback column. */
export function fillGradebook(
  book: LmsGradebook,
  results: Pick<Results, 'subjects'>,
  summaryOf?: (subject: SubjectResult) => string,
): FilledGradebook {
  const { sheet, column, moodle } = book;
  const { matches, unmatched, halfFits, prefix } = matchPeople(book.students, book.system, results.subjects);
  const groups = [...matches].filter((match) => isCanvasGroup(book, ...match)).map(([, { name }]) => name);
  const edits: CellEdit[] = [];
  const marked: StudentRow[] = [];
  const warnings: string[] = [];
  for (const student of book.students) {
    const { row, name, id } = student;
    const subject = matches.get(student);
    // Most such students are in a group, so one warning below lists them all.
    if (!subject && groups.length > 0) continue;
    const { cell, remarks } = markFor(book, student, subject);
    if (halfFits.has(student))
      remarks.push(`is taken for the roster's ${halfFits.get(student)}, though only the name or only the id fits`);
    warnings.push(...remarks.map((remark) => `${sheet.file}:${row.line}: ${name || `id ${id}`} ${remark}`));
    if (cell === undefined) continue;
    marked.push(student);
    edits.push({ row, column, value: cell });
    if (summaryOf && moodle?.feedback !== undefined) {
      edits.push({
        row,
        column: moodle.feedback,
        value: withSummary(row.cells[moodle.feedback] ?? '', summaryOf(subject!) + scalingOf(subject!, student)),
      });
    }
  }

  const changedRows = new Set(edits.filter(isChange).map(({ row }) => row));
  const waiting = [...new Set(matches.values())].filter(isWaiting).map(({ name }) => name);
  const charged = marked.filter((student) =>
    matches.get(student)!.adjustments?.some(({ kind, marks }) => kind === 'late' && marks < 0),
  );
  const aboutTheFile = [
    ...(prefix ? [`folders are matched to its logins and names without the prefix ${quote(prefix)}`] : []),
    ...(waiting.length > 0 ? [`no mark is filled in yet for ${someOf(waiting, 20)}, who still need --adjust`] : []),
    ...unmatched.map(({ name, reason }) => `no mark is filled in for ${name}: ${reason}`),
    ...(results.subjects.some(({ name, lms }) => !lms && unmatched.some((each) => each.name === name))
      ? ['to say whose a folder is, give --roster a CSV of folder,name,id']
      : []),
    ...(groups.length > 0
      ? [
          groupWarning(
            groups,
            book.students.filter((student) => !matches.has(student)),
          ),
        ]
      : []),
    ...(marked.some(({ max }) => !max) ? ['it gives no maximum grade, so the marks are not scaled'] : []),
    ...(moodle && charged.length > 0
      ? [
          `lateness is already taken off for ${someOf(
            charged.map(({ name, id }) => name || `id ${id}`),
            10,
          )}. Moodle 5 can take off a penalty of its own as well, so check that this assignment's grade penalties are off`,
        ]
      : []),
    ...skipWarnings(
      book,
      marked.filter(({ row }) => changedRows.has(row)),
    ),
  ];
  warnings.push(...aboutTheFile.map((text) => `${sheet.file}: ${text}`));
  // Canvas imports an old or empty cell too. That would undo a newer mark, and in a group every member's.
  const leftOut = new Set(moodle ? [] : book.students.map(({ row }) => row));
  for (const { row } of marked) leftOut.delete(row);
  return {
    csv: sheetWith({ ...sheet, rows: sheet.rows.filter((row) => !leftOut.has(row)) }, edits, book.forUpload),
    warnings: warnings.map(visible),
    ...(moodle && { advice: MOODLE_ADVICE }),
  };
}
