// The students that a layout gives, before their names are made unique.
import { UserError } from '../errors';
import { groupBy } from '../group-by';
import { visible } from '../text/visible';
import { listOf } from '../text/words';
import { isArchive, isHeader, isSource, withoutArchiveEnding, withoutEnding } from './file-kinds';
import { listFiles, listInside } from './listing';
import type { Listing, Submission } from './submission';
import type { TreeNode } from './tree';

export interface FoundStudent extends Submission {
  /** The name to fall back on when another student has the same. */
  longName: string;
  /** The path of the folder that the student was found in. */
  section?: string;
}

/** A folder's entries, split into the students found and the entries left over. */
export interface StudentsFound {
  students: FoundStudent[];
  others: TreeNode[];
}

/** Whether a node may hold a student's files. A link is never followed, but counts so that its student is reported. */
export const isContainer = (node: TreeNode): boolean =>
  node.kind === 'folder' || (node.kind === 'link' && !isSource(node.name)) || isArchive(node.name);

export const isLooseSource = (node: TreeNode): boolean => !isContainer(node) && isSource(node.name);

export function studentIn(node: TreeNode): FoundStudent {
  const name = node.kind === 'folder' ? node.name : withoutArchiveEnding(node.name);
  return { name, longName: node.name, list: () => listInside(node) };
}

/** ann.h and ann.cpp are one student's. So is ann.pdf beside them, but a header or a document alone is nobody's. */
export function studentsByFile(nodes: TreeNode[]): StudentsFound {
  const loose = nodes.filter((node) => !isContainer(node));
  const owners = [...groupBy(loose, ({ name }) => withoutEnding(name))].filter(([, files]) =>
    files.some(({ name }) => isSource(name) && !isHeader(name) && name.includes('.')),
  );
  const students = owners.map(([name, files]) => {
    // A header keeps its name, since the source includes it by that name.
    const own = files.map((file) => (isHeader(file.name) ? file : { ...file, renamed: 'freely' as const }));
    return { name, longName: files[0]!.name, list: () => listFiles(own) };
  });
  const taken = new Set(owners.flatMap(([, files]) => files));
  return { students, others: nodes.filter((node) => !taken.has(node)) };
}

async function holdTheSame(first: Listing, second: Listing): Promise<boolean> {
  if (first.files.length !== second.files.length) return false;
  for (const [at, file] of first.files.entries()) {
    const other = second.files[at]!;
    if (file.path !== other.path || file.size !== other.size) return false;
    if (isSource(file.path) && !(await file.read()).equals(await other.read())) return false;
  }
  return true;
}

/** A student who is in two sections' downloads is one student. If the work differs, a person has to choose. */
function asOneStudent(copies: FoundStudent[]): FoundStudent {
  const [first, ...rest] = copies as [FoundStudent, ...FoundStudent[]];
  const list = async (): Promise<Listing> => {
    const listing = await first.list();
    for (const copy of rest) {
      if (await holdTheSame(listing, await copy.list())) continue;
      const places = copies.map(({ section }) => visible(section || './'));
      throw new UserError(`the work in ${listOf(places, 'and')} differs; keep the one that counts`);
    }
    return listing;
  };
  return { ...first, list };
}

export function withoutRepeats(students: FoundStudent[]): FoundStudent[] {
  const known = groupBy(
    students.filter(({ lms }) => lms),
    ({ lms, name }) => JSON.stringify([lms!.system, lms!.id, name]),
  );
  return [...[...known.values()].map(asOneStudent), ...students.filter(({ lms }) => !lms)];
}

/** Gives each student a unique name. Case is ignored, since the names are used as file names too. */
export function withUniqueNames(students: FoundStudent[]): Submission[] {
  const namesakes = groupBy(students, ({ name }) => name.toLowerCase());
  const used = new Set<string>();
  return students.map(({ name: own, longName, section, lms, list }) => {
    const others = namesakes.get(own.toLowerCase())!;
    const isToldBySection = !lms && section && others.some((other) => other.section !== section);
    const base = others.length === 1 ? own : isToldBySection ? `${own} (${section.slice(0, -1)})` : longName;
    let name = base;
    for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${base} (${copy})`;
    used.add(name.toLowerCase());
    return { name, lms: lms && name !== own ? { ...lms, name: lms.name ?? own } : lms, list };
  });
}
