// Finds the level of a class that holds the students, and how it is laid out.
import { InputError } from '../errors';
import { visible } from '../text/visible';
import { isHeader } from './file-kinds';
import { entriesOrNone } from './folder-view';
import type { Layout } from './layouts';
import { levelIn, MOST_WRAPPERS, unclearLayout, type Level } from './level';
import {
  areSeveralFilesEach,
  areStudentFolders,
  countFileOwners,
  FEWEST_FILE_OWNERS,
  haveOwnNames,
  isNamedAsSection,
  isOneProject,
} from './shapes';
import { holdsDownload, readDownload } from './site-layout';
import {
  isContainer,
  isLooseSource,
  studentIn,
  studentsByFile,
  type FoundStudent,
  type StudentsFound,
} from './students';
import type { TreeNode } from './tree';

/** Opening an archive is slow, so only this many are checked for being sections. */
const ARCHIVES_SAMPLED = 8;
/** A folder with this many source files, named unlike those in other folders, is likely a section. */
const FILES_OF_A_SECTION = 10;

export interface Arrangement {
  /** One for each part of the class. */
  layouts: Layout[];
  sections: string[];
  students: FoundStudent[];
  leftOut: { path: string; node: TreeNode }[];
}

/** The students in a container, if it is a section and not one student's work. */
async function readSection(node: TreeNode, level: Level, declared?: Layout): Promise<Arrangement | undefined> {
  const inner = await levelIn(node, level, true);
  if (declared === 'sections') {
    const arrangement = await readLevel(inner);
    if (arrangement) return arrangement;
    throw new InputError(level.root, undefined, `the section ${visible(inner.path)} holds no students`);
  }
  const isNamedSo = !declared && isNamedAsSection(node) && areStudentFolders(inner.nodes) === 'yes';
  return isNamedSo || (await holdsDownload(node, level, declared)) ? readLevel(inner, declared) : undefined;
}

/** Throws if containers that are about to be taken for students look like sections that hold students. */
async function checkNotSections(containers: TreeNode[], level: Level): Promise<void> {
  const insides: TreeNode[][] = [];
  for (const node of containers) insides.push((await levelIn(node, level)).nodes);
  const holdFolders = insides.filter((nodes) => areStudentFolders(nodes) === 'yes').length > insides.length / 2;
  const fewestFiles = containers.every(isNamedAsSection) ? 2 : FILES_OF_A_SECTION;
  const holdFiles =
    insides.filter((nodes) => countFileOwners(nodes) >= fewestFiles && !isOneProject(nodes)).length >=
    insides.length / 2;
  if (insides.length > 1 && (holdFolders || holdFiles) && haveOwnNames(insides))
    throw unclearLayout(level, ['sections', 'folders']);
}

async function sectionsAmong(
  containers: TreeNode[],
  level: Level,
  declared?: Layout,
): Promise<Map<TreeNode, Arrangement>> {
  const sections = new Map<TreeNode, Arrangement>();
  if (declared === 'folders' || declared === 'files') return sections;
  const unsampled = new Set(
    containers.filter((node) => node.kind !== 'folder' && !isNamedAsSection(node)).slice(ARCHIVES_SAMPLED),
  );
  for (const node of containers) {
    const arrangement = (sections.size > 0 || !unsampled.has(node)) && (await readSection(node, level, declared));
    if (arrangement) sections.set(node, arrangement);
  }
  if (!declared)
    await checkNotSections(
      containers.filter((node) => !unsampled.has(node) && !sections.has(node)),
      level,
    );
  return sections;
}

/** Completes an arrangement: each container in `others` becomes a student or a section. */
async function readRest(
  level: Level,
  layout: Layout,
  { students, others }: StudentsFound,
  declared?: Layout,
): Promise<Arrangement> {
  const containers = others.filter(isContainer);
  const sections = await sectionsAmong(containers, level, declared);
  const folders = containers.filter((node) => !sections.has(node)).map(studentIn);
  const parts = [...sections.values()];
  return {
    layouts: [
      ...(students.length > 0 ? [layout] : []),
      ...parts.flatMap((part) => part.layouts),
      ...(folders.length > 0 ? (['folders'] as const) : []),
    ],
    sections: [...sections.keys()].map(({ name }) => level.path + name),
    students: [
      ...[...students, ...folders].map((each) => ({ ...each, section: level.path })),
      ...parts.flatMap((part) => part.students),
    ],
    leftOut: [
      ...others.filter((node) => !isContainer(node)).map((node) => ({ path: level.path + node.name, node })),
      ...parts.flatMap((part) => part.leftOut),
    ],
  };
}

/** The class inside the one folder or archive of a level. Undefined if what is inside is one student's work. */
async function readWrapped(level: Level, wrapper: TreeNode, declared?: Layout): Promise<Arrangement | undefined> {
  if (level.path.split('/').length > MOST_WRAPPERS) return undefined;
  const arrangement = await readLevel(await levelIn(wrapper, level), declared);
  const beside = level.nodes.filter((node) => node !== wrapper).map((node) => ({ path: level.path + node.name, node }));
  return arrangement && { ...arrangement, leftOut: [...beside, ...arrangement.leftOut] };
}

/** A level's only container, which may wrap the class. Undefined if loose source beside it suggests one project. */
async function wrapperAt(level: Level, declared?: Layout): Promise<TreeNode | undefined> {
  const { nodes, isClass } = level;
  const [only, rival] = nodes.filter(isContainer);
  if (!only || rival) return undefined;
  if (declared === 'files' && countFileOwners(nodes) > 1) return undefined;
  // In Maven's and Gradle's layout, the folders below src/ are the parts and packages of one project.
  if (only.name === 'src' && (await entriesOrNone(only)).some(({ name }) => name === 'main')) return undefined;
  return isClass || declared || !nodes.some(isLooseSource) || (await holdsDownload(only, level)) ? only : undefined;
}

/** Undefined if there are no students at this level or below it. */
export async function readLevel(level: Level, declared?: Layout): Promise<Arrangement | undefined> {
  const { nodes } = level;
  const download = await readDownload(level, declared);
  if (download) return readRest(level, download.layout, download, declared === 'sections' ? undefined : declared);

  const wrapper = await wrapperAt(level, declared);
  const wrapped = wrapper && (await readWrapped(level, wrapper, declared));
  if (wrapped) return wrapped;

  const layout = declared ? couldHave(level, declared) && declared : plainLayoutOf(level);
  if (!layout) return undefined;
  return readRest(
    level,
    layout,
    layout === 'files' ? studentsByFile(nodes) : { students: [], others: nodes },
    declared,
  );
}

// The layouts that people make by hand: a folder, an archive or a file for each student.

/** The layout inside a lone folder. Undefined if the folder is one student's work and not a class. */
function layoutInLoneFolder(level: Level): Layout | undefined {
  const { nodes } = level;
  const likelihood = areStudentFolders(nodes);
  if (likelihood === 'unsure') throw unclearLayout(level, ['folders'], true);
  if (likelihood === 'yes') return 'folders';
  const hasProjectParts = isOneProject(nodes) || nodes.some((node) => node.kind === 'folder' || isHeader(node.name));
  if (countFileOwners(nodes) >= FEWEST_FILE_OWNERS && !hasProjectParts)
    throw unclearLayout(level, ['files', 'folders']);
  return undefined;
}

/** Whether each student has a loose file, or a folder or archive. Undefined if there are no students here. */
function plainLayoutOf(level: Level): Layout | undefined {
  if (!level.isClass) return layoutInLoneFolder(level);
  const { nodes } = level;
  const containers = nodes.filter(isContainer);
  const owners = countFileOwners(nodes);
  if (containers.length > 0 && owners <= containers.length) {
    if (isOneProject(nodes)) throw unclearLayout(level, ['folders'], true);
    return 'folders';
  }
  if (owners < 2) return undefined;
  if (isOneProject(nodes) || areSeveralFilesEach(nodes) || containers.some(({ kind }) => kind === 'folder')) {
    throw unclearLayout(level, containers.length > 0 ? ['files', 'folders'] : ['files'], true);
  }
  return 'files';
}

/** Whether a level could have the declared layout. For a site's layout, the download may be in a container here. */
function couldHave({ nodes, isClass }: Level, declared: Layout): boolean {
  if (declared === 'files') return countFileOwners(nodes) > 0;
  return nodes.filter(isContainer).length > (isClass ? 0 : 1);
}
