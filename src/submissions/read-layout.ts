// Finds the level of a class that holds the students, and how it is laid out.
import { InputError } from '../errors';
import { visible } from '../text/visible';
import { someOf } from '../text/words';
import { isDocument, withoutArchiveEnding } from './file-kinds';
import { entriesOrNone } from './folder-view';
import { metadataAmong, readGradescopeExport } from './gradescope-export';
import { LAYOUT_DESCRIPTIONS, type Layout } from './layouts';
import { readCanvasDownload, readMoodleDownload } from './lms-download';
import { areStudentFolders, countFileOwners, haveOwnNames, isNamedAsSection, isOneProject } from './shapes';
import { isContainer, isLooseSource, studentIn, studentsByFile, type Sorted, type Student } from './students';
import type { TreeNode } from './tree';

const MOST_WRAPPERS = 8;
/** Opening an archive takes time, so a few stand for the rest. */
const ARCHIVES_SAMPLED = 8;
const FEWEST_FILE_OWNERS = 3;

/** The entries of one folder. */
export interface Level {
  /** The class's path, as it was typed. */
  root: string;
  /** From the root. Empty, or else it ends in `/`. */
  path: string;
  nodes: TreeNode[];
  /** Whether it is known to hold students. Any other level may be the inside of one student's folder. */
  isClass: boolean;
}

export interface Reading {
  /** One for each part of the class. */
  layouts: Layout[];
  sections: string[];
  students: Student[];
  leftOut: { path: string; node: TreeNode }[];
}

async function levelIn(node: TreeNode, { root, path }: Level, isClass = false): Promise<Level> {
  return { root, path: `${path}${node.name}/`, nodes: await entriesOrNone(node), isClass };
}

function doubt({ root, path, nodes }: Level, layouts: Layout[], canBeOneStudent = false): InputError {
  const names = someOf(
    nodes.filter((node) => isContainer(node) || isLooseSource(node)).map(({ name }) => visible(path + name)),
  );
  const choices = layouts.map((layout) => `--layout ${layout} (${LAYOUT_DESCRIPTIONS[layout]})`);
  const single = canBeOneStudent ? '. For one student, use --submission' : '';
  return new InputError(
    root,
    undefined,
    `cannot tell whose work is whose in ${names}; give ${choices.join(' or ')}${single}`,
  );
}

/** The names are the site's own only if they outnumber the other signs of work. */
function isDownload({ others }: Sorted, nodes: TreeNode[]): boolean {
  const workAmong = (some: TreeNode[]): number => some.filter(({ name }) => !isDocument(name)).length;
  return workAmong(nodes) > 2 * workAmong(others);
}

/** The students that Moodle, Canvas or Gradescope has named at this level. */
async function readDownload(level: Level, declared?: Layout): Promise<(Sorted & { layout: Layout }) | undefined> {
  const { nodes, isClass } = level;
  const allows = (layout: Layout): boolean => declared === undefined || declared === layout;
  const metadata = allows('gradescope') && metadataAmong(nodes);
  if (metadata) {
    const file = `${level.root.replace(/\/$/, '')}/${level.path}${metadata.name}`;
    return { layout: 'gradescope', ...(await readGradescopeExport(nodes, metadata, file)) };
  }
  const moodle = readMoodleDownload(allows('moodle') ? nodes : []);
  const canvas = readCanvasDownload(moodle.students.length > 0 ? moodle.others : nodes, declared === 'canvas');
  const isCanvas = allows('canvas') && canvas.students.length > 0 && (isClass || declared || isDownload(canvas, nodes));
  if (isCanvas && canvas.isUnsure) {
    if (!isClass && areStudentFolders(nodes) === 'no' && countFileOwners(nodes) < FEWEST_FILE_OWNERS) return undefined;
    throw doubt(level, ['canvas', nodes.some(isContainer) ? 'folders' : 'files']);
  }
  const students = [...moodle.students, ...(isCanvas ? canvas.students : [])];
  if (students.length === 0) return undefined;
  return {
    layout: moodle.students.length > 0 ? 'moodle' : 'canvas',
    students,
    others: (isCanvas ? canvas : moodle).others,
  };
}

/** The download that a folder or archive holds, through any wrappers. */
async function downloadIn(node: TreeNode, outer: Level, declared?: Layout): Promise<Reading | undefined> {
  let level = await levelIn(node, outer);
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const download = await readDownload(level, declared).catch((error: unknown) => {
      // One student's oddly named files must not stop the class.
      if (error instanceof InputError && !metadataAmong(level.nodes)) return undefined;
      throw error;
    });
    // A folder that somebody has sorted one user's Canvas files into is that student's.
    if (download)
      return download.layout === 'canvas' && download.students.length === 1
        ? undefined
        : readLevel(await levelIn(node, outer), declared);
    const [only, rival] = level.nodes.filter(isContainer);
    if (!only || rival) return undefined;
    level = await levelIn(only, level);
  }
  return undefined;
}

/** The containers that hold students, and not one student's work. */
async function sectionsAmong(containers: TreeNode[], level: Level, declared?: Layout): Promise<Map<TreeNode, Reading>> {
  const sections = new Map<TreeNode, Reading>();
  const looked: TreeNode[][] = [];
  let archives = 0;
  for (const node of declared === 'folders' || declared === 'files' ? [] : containers) {
    const isNamed = declared === 'sections' || isNamedAsSection(node);
    if (node.kind !== 'folder' && ++archives > ARCHIVES_SAMPLED && sections.size === 0 && !isNamed) continue;
    const inner = await levelIn(node, level, true);
    looked.push(inner.nodes);
    const holdsStudents = declared === 'sections' || (isNamed && !declared && areStudentFolders(inner.nodes) === 'yes');
    const reading = holdsStudents ? await readLevel(inner) : await downloadIn(node, level, declared);
    if (reading) sections.set(node, reading);
    else if (declared === 'sections')
      throw new InputError(level.root, undefined, `${visible(inner.path)} holds no students`);
  }
  if (!declared && sections.size === 0 && looked.length > 1 && haveOwnNames(looked)) {
    const holdFolders = looked.filter((nodes) => areStudentFolders(nodes) === 'yes').length > looked.length / 2;
    const holdFiles = containers.every(isNamedAsSection) && looked.every((nodes) => countFileOwners(nodes) > 1);
    if (holdFolders || holdFiles) throw doubt(level, ['sections', 'folders']);
  }
  return sections;
}

/** Completes a reading: each container that is left is a student or a section. */
async function readRest(
  level: Level,
  layout: Layout,
  { students, others }: Sorted,
  declared?: Layout,
): Promise<Reading> {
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
async function readWrapped(level: Level, wrapper: TreeNode, declared?: Layout): Promise<Reading | undefined> {
  if (level.path.split('/').length > MOST_WRAPPERS) return undefined;
  const reading = await readLevel(await levelIn(wrapper, level), declared);
  const beside = level.nodes.filter((node) => node !== wrapper).map((node) => ({ path: level.path + node.name, node }));
  return reading && { ...reading, leftOut: [...beside, ...reading.leftOut] };
}

/** Whether loose files or containers are the students, where no site has named them. Undefined if neither is. */
function plainLayoutOf(level: Level): Layout | undefined {
  const { nodes, isClass } = level;
  const containers = nodes.filter(isContainer);
  const owners = countFileOwners(nodes);
  if (!isClass) {
    const likelihood = areStudentFolders(nodes);
    if (likelihood === 'unsure') throw doubt(level, ['folders'], true);
    if (likelihood === 'yes') return 'folders';
    if (
      owners >= FEWEST_FILE_OWNERS &&
      containers.length === 0 &&
      !isOneProject(nodes) &&
      !nodes.some(({ name }) => /\.h(pp)?$/i.test(name))
    ) {
      throw doubt(level, ['files', 'folders']);
    }
    return undefined;
  }
  if (owners <= containers.length) {
    if (isOneProject(nodes) && containers.length > 0) throw doubt(level, ['folders'], true);
    return containers.length > 0 ? 'folders' : undefined;
  }
  if (owners === 1) return undefined;
  if (isOneProject(nodes) || containers.some(({ kind }) => kind === 'folder')) {
    throw doubt(level, containers.length > 0 ? ['files', 'folders'] : ['files'], true);
  }
  return 'files';
}

/** Whether a level has what the user said that the class has. */
function fits({ nodes, isClass }: Level, declared: Layout): boolean {
  if (declared === 'files') return countFileOwners(nodes) > 0;
  const containers = nodes.filter(isContainer).length;
  if (declared === 'folders') return containers > 1 || (isClass && containers > 0);
  return containers > 1 || (isClass && containers > 0 && declared === 'sections');
}

/** Undefined if there are no students at this level or below it. */
export async function readLevel(level: Level, declared?: Layout): Promise<Reading | undefined> {
  const { nodes } = level;
  const download = await readDownload(level, declared === 'sections' ? undefined : declared);
  if (download) return readRest(level, download.layout, download, declared === 'sections' ? undefined : declared);

  const [wrapper, rival] = nodes.filter(isContainer);
  const isFiles =
    countFileOwners(nodes) > 1 && (declared === 'files' || (!declared && level.isClass && wrapper?.kind === 'file'));
  const isWrapper = wrapper && !rival && !isFiles && (level.isClass || declared || !nodes.some(isLooseSource));
  const wrapped = isWrapper && (await readWrapped(level, wrapper, declared));
  if (wrapped) return wrapped;

  const layout = declared ? fits(level, declared) && declared : plainLayoutOf(level);
  if (!layout) return undefined;
  return readRest(
    level,
    layout,
    layout === 'files' ? studentsByFile(nodes) : { students: [], others: nodes },
    declared,
  );
}

/** Zipping a folder wraps it in its own name, which is no student's. */
export async function topLevelOf(root: string, node: TreeNode, nodes: TreeNode[]): Promise<Level> {
  const top = { root, path: '', nodes, isClass: true };
  const [only] = nodes;
  if (node.kind !== 'file' || nodes.length !== 1 || only?.name !== withoutArchiveEnding(node.name)) return top;
  const inside = await levelIn(only, top, true);
  return inside.nodes.some(isContainer) || countFileOwners(inside.nodes) > 1 ? inside : top;
}
