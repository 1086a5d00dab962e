import { InputError, reasonOf } from '../errors';
import { groupBy } from '../group-by';
import { visible } from '../text/visible';
import { someOf } from '../text/words';
import { folderOrZipAt } from './disk';
import { isArchive, isDocument, isZip, withoutArchiveEnding } from './file-kinds';
import { LIMITS } from './limits';
import { listInside } from './listing';
import { readLmsDownload } from './lms-download';
import type { Submission } from './submission';
import { byName, withoutLitter, type TreeNode } from './tree';
import { openZip } from './zip';

const MOST_WRAPPERS = 8;
const PART_OF_A_PROJECT = /^(src|sources?|include|headers?|lib|bin|build|debug|tests?|docs?)$/i;

/** A student with the name to fall back on when another has the same. */
type Student = Submission & { longName: string };

function couldBeStudent(node: TreeNode): boolean {
  return node.kind === 'folder' || node.kind === 'link' || isArchive(node.name);
}

async function entriesOf(node: TreeNode): Promise<TreeNode[]> {
  if (node.kind === 'folder') return withoutLitter(node.children());
  return node.kind === 'file' && isZip(node.name) ? withoutLitter(await openZip(node, LIMITS.downloadEntries)) : [];
}

function isLmsDownload(nodes: TreeNode[]): boolean {
  const { others } = readLmsDownload(nodes);
  return nodes.length - others.length > others.filter((node) => !isDocument(node.name)).length;
}

/** Whether these are the parts of one project. A stray script or a student called "test" does not make a class one. */
function looksLikeWork(nodes: TreeNode[]): boolean {
  const parts = nodes.filter((node) =>
    couldBeStudent(node) ? PART_OF_A_PROJECT.test(node.name) : !isDocument(node.name),
  );
  const students = nodes.filter((node) => couldBeStudent(node) && !PART_OF_A_PROJECT.test(node.name));
  return students.length <= 2 * parts.length;
}

/**
 * The levels from `nodes` down to the one that holds the students, through wrappers that hold nothing else.
 * Undefined when there is none, because a lone folder turns out to hold one student's work.
 */
async function levelsToStudents(nodes: TreeNode[], depth: number): Promise<TreeNode[][] | undefined> {
  if (isLmsDownload(nodes)) return [nodes];
  const candidates = nodes.filter(couldBeStudent);
  if (depth > 0 && looksLikeWork(nodes)) return undefined;
  if (candidates.length > 1) return [nodes];
  const [wrapper] = candidates;
  if (!wrapper || depth === MOST_WRAPPERS) return undefined;
  // What cannot be opened is reported later, as that student's problem.
  const below = await levelsToStudents(await entriesOf(wrapper).catch(() => []), depth + 1);
  return below && [nodes.filter((node) => node !== wrapper), ...below];
}

async function topLevelOf(path: string): Promise<TreeNode[]> {
  const root = folderOrZipAt(path);
  try {
    const nodes = await entriesOf(root);
    const [only] = nodes;
    // Zipping a folder wraps it in its own name, which is no student's.
    const isSelf = root.kind === 'file' && nodes.length === 1 && only?.name === withoutArchiveEnding(root.name);
    const inside = isSelf ? await entriesOf(only) : [];
    return inside.some(couldBeStudent) ? inside : nodes;
  } catch (error) {
    throw new InputError(path, undefined, `cannot be read: ${reasonOf(error)}`);
  }
}

function plainStudent(node: TreeNode): Student {
  const name = node.kind === 'folder' ? node.name : withoutArchiveEnding(node.name);
  return { name, longName: node.name, list: () => listInside(node) };
}

/** Letter case is no difference, since each name becomes a file's name too. */
function withUniqueNames(students: Student[]): Submission[] {
  const namesakes = groupBy(students, ({ name }) => name.toLowerCase());
  const used = new Set<string>();
  return students.map(({ longName, ...submission }) => {
    const base = namesakes.get(submission.name.toLowerCase())!.length > 1 ? longName : submission.name;
    let name = base;
    for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${base} (${copy})`;
    used.add(name.toLowerCase());
    return { ...submission, name };
  });
}

function strayWarning(node: TreeNode): string {
  return `${visible(node.name)} is left out: ${'reason' in node ? node.reason : 'it belongs to no student'}`;
}

/** The students in a folder or zip, in order of name. Their own files are not read until they are listed. */
export async function findSubmissions(path: string): Promise<{ submissions: Submission[]; warnings: string[] }> {
  const top = await topLevelOf(path);
  const levels = (await levelsToStudents(top, 0)) ?? [top];
  const { submissions, others } = readLmsDownload(levels.pop()!);
  const students = [
    ...submissions.map((submission) => ({ ...submission, longName: `${submission.name} (${submission.lms?.id})` })),
    ...others.filter(couldBeStudent).map(plainStudent),
  ];
  const strays = [...levels.flat(), ...others.filter((node) => !couldBeStudent(node))];
  if (students.length === 0) {
    const found = strays.length > 0 ? `only ${someOf(strays.map(({ name }) => visible(name)))}` : 'nothing';
    const expected = 'a folder or a zip for each student, or a Moodle or Canvas download';
    throw new InputError(
      path,
      undefined,
      `no students: expected ${expected}, found ${found}. For one student, use --submission`,
    );
  }
  return { submissions: withUniqueNames(students).sort(byName), warnings: strays.map(strayWarning) };
}
