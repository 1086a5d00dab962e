// `--roster`: a CSV of `folder,name,id` that says whose each folder is.
import { InputError } from '../errors';
import { cellAt, columnsNamed, findColumn, plain, readSheet, rowsBelow, type Sheet } from '../files/sheet';
import { groupBy } from '../group-by';
import { withoutApostrophe } from '../text/spreadsheet';
import { quote, visible } from '../text/visible';
import { listOf, someOf } from '../text/words';
import { bestPrefix, withoutPrefix } from './prefix';
import type { FoundStudent } from './students';

interface RosterRow {
  line: number;
  folder: string;
  name: string;
  id: string;
}

export interface Roster {
  file: string;
  rows: RosterRow[];
}

const COLUMNS = ['folder', 'name', 'id'];

/** What a spreadsheet makes of a long number. */
const ROUNDED_NUMBER = /^\d[.,]\d+e\+\d+$/i;

function rowsOf(sheet: Sheet): RosterRow[] | undefined {
  const header = sheet.rows.find(
    (row) => findColumn(row, 'folder') !== undefined && findColumn(row, 'name', 'id') !== undefined,
  );
  if (!header) return undefined;
  const columns = columnsNamed(sheet, header, COLUMNS);
  return rowsBelow(sheet, header).flatMap((row) => {
    const [folder = '', name = '', id = ''] = columns.map((column) =>
      withoutApostrophe(cellAt(row, column)).normalize('NFC').replace(/\s+/g, ' '),
    );
    if (ROUNDED_NUMBER.test(id))
      throw new InputError(sheet.file, row.line, `a spreadsheet has rounded the id to ${id}; save that column as text`);
    // A class list has rows for students who have no folder, and a list of folders has rows still to be filled in.
    return folder !== '' && name + id !== '' ? [{ line: row.line, folder, name, id }] : [];
  });
}

export function readRoster(file: string): Roster {
  const rows = readSheet(file, rowsOf);
  if (!rows) throw new InputError(file, 1, `expected the header ${COLUMNS.join()}`);
  if (rows.length === 0) throw new InputError(file, undefined, 'no row has a folder with a name or an id');
  return { file, rows };
}

const keyOf = (folder: string): string =>
  plain(folder)
    .replaceAll('\\', '/')
    .replace(/^\.\/|\/$/g, '');

/** Finds the students whom a row's folder may mean: by name or by path, with or without the prefix. */
function folderFinder(students: FoundStudent[], prefix: string): (row: RosterRow) => FoundStudent[] {
  const pairs = students.flatMap((student) => {
    const { name, longName, section = '' } = student;
    const keys = [name, longName, section + name, section + longName, withoutPrefix(name, prefix)].map(keyOf);
    return [...new Set(keys)].map((key) => ({ key, student }));
  });
  const index = groupBy(pairs, ({ key }) => key);
  return ({ folder }) => (index.get(keyOf(folder)) ?? []).map(({ student }) => student);
}

/** Several rows with one folder are a team. */
function named(student: FoundStudent, rows: RosterRow[]): FoundStudent {
  const people = [...groupBy(rows, ({ name, id }) => plain(`${name}\0${id}`)).values()].map(([first]) => first!);
  const members = people.map(({ name, id }) => ({ name: name || id, id: id || undefined }));
  const name =
    people
      .map((person) => person.name)
      .filter(Boolean)
      .join(' & ') || student.name;
  const lms = { system: 'roster' as const, id: people.length === 1 ? people[0]!.id : '', name: student.name, members };
  return { ...student, name, longName: `${name} (${student.name})`, lms };
}

/** Gives folders, archives and files the roster's names. The students of a site's download keep their own. */
export function withRoster(
  found: FoundStudent[],
  { file, rows }: Roster,
): { students: FoundStudent[]; warnings: string[] } {
  const unnamed = found.filter(({ lms }) => !lms);
  const prefix = bestPrefix(
    unnamed.map(({ name }) => name),
    (each) => rows.map(folderFinder(unnamed, each)).filter((fits) => fits.length === 1).length,
  );
  const studentsOf = folderFinder(unnamed, prefix);
  const rowsByStudent = groupBy(rows, (row) => {
    const fits = studentsOf(row);
    if (fits.length <= 1) return fits[0];
    const paths = listOf(
      fits.map(({ section = '', longName }) => visible(section + longName)),
      'or',
    );
    throw new InputError(file, row.line, `the folder ${quote(row.folder)} could be ${paths}; write one of those`);
  });
  const unused = rowsByStudent.get(undefined) ?? [];
  if (unused.length === rows.length) {
    const have =
      unnamed.length > 0
        ? `which has ${someOf(unnamed.map(({ name }) => visible(name)))}`
        : 'whose download names its students itself';
    throw new InputError(file, undefined, `none of its folders is in the class, ${have}`);
  }
  return {
    students: found.map((student) =>
      rowsByStudent.has(student) ? named(student, rowsByStudent.get(student)!) : student,
    ),
    warnings: unused.map(({ line, folder, name, id }) =>
      visible(`${file}:${line}: the class has no folder ${folder}, so ${name || id} has no submission`),
    ),
  };
}
