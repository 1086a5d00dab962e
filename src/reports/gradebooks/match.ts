import type { SubjectResult } from '../../model/results';
import { groupBy } from '../../group-by';
import type { LmsGradebook, StudentRow } from './book';
import { plain } from './sheet';

/** Accents and the order of words are kept, since they tell people apart. */
const squeezed = (name: string): string => plain(name).replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** `Doe, Jane` is also `Jane Doe`. */
function spellingsOf(name: string): string[] {
  return [...new Set([name, name.split(',').reverse().join()].map(squeezed))].filter(Boolean);
}

/** A Moodle team's folder carries the group's id, which may also be some participant's. */
function teamNamesIn(book: LmsGradebook): Set<string> {
  if (book.system !== 'moodle') return new Set();
  const people = new Set(book.students.map(({ name }) => plain(name)));
  // The first cell is the identifier, which stands for the name under anonymous grading.
  const cells = book.students.flatMap(({ row }) => row.cells.slice(1).map(plain));
  return new Set(cells.filter((cell) => /\p{L}/u.test(cell) && !people.has(cell)));
}

/** Whose row is whose. Where there is any doubt there is no match, but the reason. */
export function matchRows(
  book: LmsGradebook,
  subjects: SubjectResult[],
): { matches: Map<StudentRow, SubjectResult>; unmatched: Map<SubjectResult, string> } {
  const byId = new Map(book.students.map((student) => [student.id, student]));
  const spellings = book.students.flatMap((student) => spellingsOf(student.name).map((name) => ({ name, student })));
  const byName = groupBy(spellings, ({ name }) => name);
  const teams = teamNamesIn(book);
  const idOf = ({ lms }: SubjectResult): string | undefined => (lms?.system === book.system ? lms.id : undefined);

  const rowFor = (subject: SubjectResult): StudentRow | string => {
    const id = idOf(subject);
    if (id !== undefined && teams.has(plain(subject.name))) return "it is a team's, and the rows are for people";
    const sameId = id === undefined ? undefined : byId.get(id);
    if (sameId) return sameId;
    const [student, rival] = new Set(
      spellingsOf(subject.name)
        .flatMap((name) => byName.get(name) ?? [])
        .map((each) => each.student),
    );
    if (!student) return `no row has that ${id === undefined ? 'name' : `name or the id ${id}`}`;
    if (rival) return `lines ${student.row.line} and ${rival.row.line} both have that name`;
    if (id !== undefined && student.id !== '')
      return `line ${student.row.line} has that name, but the id ${student.id} and not ${id}`;
    return student;
  };

  const unmatched = new Map<SubjectResult, string>();
  const claims = new Map<StudentRow, SubjectResult[]>();
  for (const subject of subjects) {
    const student = rowFor(subject);
    if (typeof student === 'string') unmatched.set(subject, student);
    else claims.set(student, [...(claims.get(student) ?? []), subject]);
  }
  const matches = new Map<StudentRow, SubjectResult>();
  for (const [student, claimants] of claims) {
    const withId = claimants.filter((subject) => idOf(subject) === student.id);
    const strongest = withId.length > 0 ? withId : claimants;
    if (strongest.length === 1) matches.set(student, strongest[0]!);
    for (const subject of claimants) {
      if (matches.get(student) !== subject)
        unmatched.set(subject, `another submission also matches line ${student.row.line}`);
    }
  }
  return { matches, unmatched };
}
