// Guesses, from names alone, whether a folder holds a class, a section or one project.
import { groupBy } from '../group-by';
import { isBuildFile, isHeader, withoutArchiveEnding, withoutEnding } from './file-kinds';
import { workIn } from './folder-view';
import { isContainer, isLooseSource } from './students';
import type { TreeNode } from './tree';

export type Likelihood = 'yes' | 'no' | 'unsure';

/** Fewer source files than this, in a lone folder, are taken for one student's. */
export const FEWEST_FILE_OWNERS = 3;

const MOST_FILES_EACH = 10;
const PART_OF_A_PROJECT = /^(src|sources?|include|headers?|lib|bin|build|target|debug|tests?|docs?)$/i;
const MAIN_FILE = /^(main|__main__|__init__|index|app)\.\w+$/i;
const SECTION =
  /^((section|sec|class|cohort|tutorial|tut)[ _-]*\d+[a-z]?|(section|sec|class|cohort|tutorial)[ _-]+\w+|l\d\d|late|late[ _-]submissions)$/i;

export const isNamedAsSection = ({ name }: TreeNode): boolean => SECTION.test(withoutArchiveEnding(name));

/**
 * The containers that hold work. One named like src/ or tests/ counts only if it shares a file name with the others.
 */
function likelyStudents(nodes: TreeNode[]): TreeNode[] {
  const holders = nodes.filter(isContainer).map((node) => ({ node, work: workIn(node) }));
  const named = holders.filter(
    ({ node, work }) => !PART_OF_A_PROJECT.test(node.name) && (work.length > 0 || node.kind === 'link'),
  );
  const usualWork = new Set(named.flatMap(({ work }) => work));
  const alike = holders.filter((each) => !named.includes(each) && each.work.some((name) => usualWork.has(name)));
  return [...named, ...alike].map(({ node }) => node);
}

/** Whether these entries are students with a folder or an archive each, as against the parts of one project. */
export function areStudentFolders(nodes: TreeNode[]): Likelihood {
  const students = likelyStudents(nodes);
  const parts = nodes.filter(
    (node) => isLooseSource(node) || (PART_OF_A_PROJECT.test(node.name) && !students.includes(node)),
  );
  if (students.length < 2) return 'no';
  return students.length > parts.length ? 'yes' : 'unsure';
}

/** Whether these are the top of one project: a build file or a main file, or only folders such as src/ and tests/. */
export function isOneProject(nodes: TreeNode[]): boolean {
  const containers = nodes.filter(isContainer);
  const hasProjectFile = nodes.some(
    (node) => isLooseSource(node) && (isBuildFile(node.name) || MAIN_FILE.test(node.name)),
  );
  const isAllParts = containers.length > 0 && containers.every(({ name }) => PART_OF_A_PROJECT.test(name));
  return likelyStudents(nodes).length < 2 && (hasProjectFile || isAllParts);
}

/** How many students there would be with a file each. */
export function countFileOwners(nodes: TreeNode[]): number {
  const code = nodes.filter((node) => isLooseSource(node) && !isHeader(node.name) && !isBuildFile(node.name));
  return groupBy(code, ({ name }) => withoutEnding(name)).size;
}

/**
 * Whether the entries of these folders mostly differ in name, as two sections' students do. Students' own folders
 * repeat names such as q1 and q2.
 */
export function haveOwnNames(insides: TreeNode[][]): boolean {
  const names = insides.flatMap((nodes) =>
    nodes.filter((node) => workIn(node).length > 0).map(({ name }) => name.toLowerCase()),
  );
  return new Set(names).size > 0.7 * names.length;
}

/** Whether the files are named as ann_main.py, ann_util.py, bo_main.py and bo_util.py are: several for each owner. */
export function areSeveralFilesEach(nodes: TreeNode[]): boolean {
  const names = nodes.filter(isLooseSource).flatMap(({ name }) => {
    const [, owner, part] = /^(.+)[_-](.+)$/.exec(withoutEnding(name)) ?? [];
    return owner && part ? { owner, part } : [];
  });
  const owners = new Set(names.map(({ owner }) => owner)).size;
  const parts = new Set(names.map(({ part }) => part)).size;
  const pairs = new Set(names.map(({ owner, part }) => `${owner}/${part}`)).size;
  return owners > 1 && parts > 1 && parts <= MOST_FILES_EACH && pairs >= 1.5 * owners && pairs > (owners * parts) / 2;
}
