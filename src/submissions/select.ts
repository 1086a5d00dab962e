import { posix } from 'node:path';
import { UserError } from '../errors';
import { groupBy } from '../group-by';
import { visible } from '../text/visible';
import { listOf, someOf } from '../text/words';
import { isDocument, isZip } from './file-kinds';
import { problemsOf } from './listing';
import type { Selection, SubmittedFile } from './submission';

/** What Canvas, browsers and file managers add to a second copy: `-1`, ` (1)`, ` 2`. */
const COPY_SUFFIX = /(?:-\d+| ?\(\d+\)| \d+){1,3}(?=\.[^.]+$|$)/;
const NO_FILES = 'no files were handed in';

const pathsOf = (files: SubmittedFile[]): string =>
  someOf(
    files.map(({ path }) => visible(path)),
    5,
  );
const foldersOf = (file: SubmittedFile): string[] => file.path.split('/').slice(0, -1);
const folderOf = (file: SubmittedFile): string => foldersOf(file).join('/');
const needsPerson = (reason: string): Selection => ({ kind: 'ambiguous', reason });

function couldBe(file: SubmittedFile, wanted: string): boolean {
  const name = posix.basename(file.path).toLowerCase();
  const { name: stem, ext } = posix.parse(wanted.toLowerCase());
  // Only what follows the stem is a suffix: the wanted name may itself end in a number.
  return name.startsWith(stem) && name.slice(stem.length).replace(COPY_SUFFIX, '') === ext;
}

async function areIdentical([first, ...rest]: SubmittedFile[]): Promise<boolean> {
  if (!first || rest.length === 0) return true;
  const content = await first.read();
  for (const file of rest) if (!content.equals(await file.read())) return false;
  return true;
}

function whyAbsent(absent: string[], files: SubmittedFile[]): Selection {
  const lack = `no ${listOf(absent, 'or')}`;
  const problems = problemsOf(files);
  if (problems.length > 0) return needsPerson(`${lack} was found, but ${problems.join('; ')}`);
  if (files.length === 0) return { kind: 'missing', reason: `${lack}: ${NO_FILES}` };
  const stems = absent.map((name) => posix.parse(name).name.toLowerCase());
  const isNear = (file: SubmittedFile): boolean =>
    stems.some((stem) => posix.basename(file.path).toLowerCase().includes(stem));
  return {
    kind: 'missing',
    reason: `${lack}; found ${pathsOf([...files.filter(isNear), ...files.filter((file) => !isNear(file))])}`,
  };
}

/** Tells whether a file lies below a folder that has every wanted file, and so counts as a backup. */
function backupTest(candidates: SubmittedFile[][]): (file: SubmittedFile) => boolean {
  const holders = candidates.map((files) => new Set(files.map(folderOf)));
  const isComplete = (folder: string): boolean => holders.every((folders) => folders.has(folder));
  return (file) => foldersOf(file).some((_, depth, folders) => isComplete(folders.slice(0, depth).join('/')));
}

async function chooseAmong(candidates: SubmittedFile[][], wanted: string[]): Promise<Selection> {
  const isBackup = backupTest(candidates);
  const files: SubmittedFile[] = [];
  const notes: string[] = [];
  for (const [index, name] of wanted.entries()) {
    const rank = (file: SubmittedFile): number =>
      2 * foldersOf(file).length + (posix.basename(file.path) === name ? 0 : 1);
    const rivals = candidates[index]!.filter((file) => !isBackup(file)).sort((a, b) => rank(a) - rank(b));
    const problems = problemsOf(rivals);
    if (problems.length > 0) return needsPerson(problems.join('; '));
    if (!(await areIdentical(rivals)))
      return needsPerson(`more than one file could be ${name}, and they differ: ${pathsOf(rivals)}`);
    const chosen = rivals[0]!;
    if (chosen.path !== name) notes.push(`took ${visible(chosen.path)} as ${name}`);
    files.push({ ...chosen, path: name });
  }
  const backups = candidates.flat().filter(isBackup);
  if (backups.length > 0) notes.push(`passed over ${pathsOf(backups)}, since a folder above has every file`);
  return { kind: 'found', files, notes };
}

/** The files of these names, wherever the student put them. It never guesses between two that differ. */
export async function selectNamedFiles(files: SubmittedFile[], wanted: string[]): Promise<Selection> {
  const candidates = wanted.map((name) => files.filter((file) => couldBe(file, name)));
  const absent = wanted.filter((_, index) => candidates[index]!.length === 0);
  if (absent.length > 0) return whyAbsent(absent, files);
  try {
    return await chooseAmong(candidates, wanted);
  } catch (error) {
    if (error instanceof UserError) return needsPerson(error.message);
    throw error;
  }
}

/** The one folder that holds the whole project, if there is one. A report may lie beside a zip. */
function wrapperOf(files: SubmittedFile[]): string | undefined {
  const folders = groupBy(files, (file) => foldersOf(file)[0] ?? '');
  const loose = folders.get('') ?? [];
  folders.delete('');
  const [folder] = folders.keys();
  // A build command is likely to name src/, so it is part of the project.
  if (folder === undefined || folders.size > 1 || folder === 'src') return undefined;
  return loose.every((file) => isZip(folder) && isDocument(file.path)) ? folder : undefined;
}

/** A path that two files share, or that is both a file and a folder. Zips and downloads allow either. */
function findClash(files: SubmittedFile[]): string | undefined {
  const taken = new Set(
    files.flatMap((file) => foldersOf(file).map((_, depth, all) => all.slice(0, depth + 1).join('/'))),
  );
  return files.find(({ path }) => taken.has(path) || !taken.add(path))?.path;
}

/** All the files, without the folders that only wrap them. */
export function selectProject(files: SubmittedFile[]): Selection {
  let project = files.filter((file) => !file.unreadable);
  if (project.length < files.length && project.every((file) => isDocument(file.path))) {
    return needsPerson(problemsOf(files).join('; '));
  }
  if (project.length === 0) return { kind: 'missing', reason: NO_FILES };
  let root = '';
  for (let wrapper = wrapperOf(project); wrapper !== undefined; wrapper = wrapperOf(project)) {
    const prefix = `${wrapper}/`;
    project = project.flatMap((file) =>
      file.path.startsWith(prefix) ? { ...file, path: file.path.slice(prefix.length) } : [],
    );
    root += prefix;
  }
  const clash = findClash(project);
  if (clash !== undefined) return needsPerson(`more than one file or folder is named ${visible(root + clash)}`);
  return { kind: 'found', files: project, notes: root === '' ? [] : [`took the files in ${visible(root)}`] };
}
