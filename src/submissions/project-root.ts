// The folders in which a student might type the suite's commands, the likeliest first.
import { UserError } from '../errors';
import { visible } from '../text/visible';
import { canBeOpened, isDocument, isEmptyFolder, isSource, withoutEnding } from './file-kinds';
import { type Mentions, type SuiteNeeds, textsThatName } from './mentions';
import { type Listing, pathsOf, type SubmittedFile } from './submission';

/** Documents that are written reports, and so never a program's data. */
const REPORT = /\.(?:pdf|docx?|odt|rtf|md|pptx?)$|(?:^|\/)readme(?:\.txt)?$/i;

export const isReport = (path: string): boolean => REPORT.test(path);

/** `a/b/c` lies in `a/` and `a/b/`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}

function filesIn(root: string, files: SubmittedFile[]): SubmittedFile[] {
  return files.flatMap((file) =>
    file.path.startsWith(root) && file.path !== root ? { ...file, path: file.path.slice(root.length) } : [],
  );
}

/** Whether some code counts on a folder's name, in a path or as a package. `modules` are the names of its files. */
function namesFolder(text: string, name: string, modules: string[]): boolean {
  if (text.includes(`${name}/`)) return true;
  const uses = text.matchAll(/\b(package|import|from)[ \t]+([\p{L}\p{N}_]+)(?:(\.)|[ \t]+import[ \t(]+(\w+))?/gu);
  // A bare `import lab` may well mean lab/lab.py.
  const isPackage = ([, keyword, used, dot, part]: RegExpMatchArray): boolean =>
    used === name &&
    (dot !== undefined || keyword === 'package' || modules.includes(part ?? '') || modules.includes('__init__'));
  return [...uses].some(isPackage);
}

/** Goes down through the folders that hold all of `files`, and stops above one that some code names. */
function belowWrappers(files: SubmittedFile[], texts: string[]): string {
  const [first, ...rest] = files.map(({ path }) => path);
  const wrappers = foldersAbove(first ?? '').filter((folder) => rest.every((path) => path.startsWith(folder)));
  const names = wrappers.map((folder) => folder.split('/').at(-2)!);
  const named = wrappers.findIndex((folder, at) => {
    const modules = files.map(({ path }) => withoutEnding(path.slice(folder.length)));
    return names.lastIndexOf(names[at]!) === at && texts.some((text) => namesFolder(text, names[at]!, modules));
  });
  return wrappers[(named < 0 ? wrappers.length : named) - 1] ?? '';
}

/** Scores a root by how many mentioned paths exist under it. `shop.Main` matches shop/Main.java or shop/Main.py. */
function rootScorer(sources: string[], mentions: Mentions): (root: string) => number {
  const present = new Set([...sources, ...sources.flatMap(foldersAbove)]);
  const modules = new Set(sources.map((path) => withoutEnding(path).replace(/\/__main__$/, '')));
  const isThere = (path: string, root: string): boolean =>
    present.has(root + path) || modules.has(root + path.replaceAll('.', '/'));
  // After `cd code`, file names are relative to that folder, so a folder outweighs all the files.
  const weightOf = (path: string): number => (path.endsWith('/') ? mentions.length : 1);
  return (root) => mentions.reduce((sum, path) => sum + (isThere(path, root) ? weightOf(path) : 0), 0);
}

/** A path that two files share, or that is both a file and a folder. Archives and downloads allow either. */
function findClash(files: SubmittedFile[]): string | undefined {
  const taken = new Set(files.flatMap(({ path }) => foldersAbove(path).map((folder) => folder.slice(0, -1))));
  return files.find(({ path }) => taken.has(path) || !taken.add(path))?.path;
}

/** A submission's files, with paths relative to one of its folders. */
export interface RootedListing extends Listing {
  root: string;
  /** Why it is no likelier than the others, if it is not. */
  whyDoubtful?: string;
  /** Whether it is a second reading of a submission that has other code too, with its notebooks as scripts. */
  hasNotebooksToo?: boolean;
}

/** The files under a root. Data that lies outside it, but inside `top`, keeps its place. */
function atRoot(root: string, top: string, files: SubmittedFile[]): RootedListing {
  const project = filesIn(root, files);
  const clash = findClash(project);
  if (clash !== undefined) throw new UserError(`more than one file or folder is named ${visible(root + clash)}`);
  const outside = files.filter(({ path }) => !path.startsWith(root));
  const namesTaken = new Set(project.map(({ path }) => path.split('/')[0]));
  const data = filesIn(top, outside).filter(
    (file) =>
      !isSource(file.path) && !isReport(file.path) && !isEmptyFolder(file) && !namesTaken.has(file.path.split('/')[0]),
  );
  const sources = outside.filter(({ path }) => isSource(path));
  const passedOver = sources.length > 0 ? `, and passed over ${pathsOf(sources)}` : '';
  const notes = root === '' ? [] : [`took the files in ${visible(root)}${passedOver}`];
  return { root, files: findClash(data) === undefined ? [...data, ...project] : project, notes };
}

/** The submission as seen from each folder that could be its root. Throws `UserError` if two files share a path. */
export async function possibleRoots(
  files: SubmittedFile[],
  mentions: Mentions,
  { teachersCode = [], hasDriver }: SuiteNeeds,
): Promise<(() => RootedListing)[]> {
  const sources = files.filter(({ path }) => isSource(path));
  const isInArchive =
    sources.length > 0 && sources.every(({ path }) => path.includes('/') && canBeOpened(path.split('/')[0]!));
  const isBeside = ({ path }: SubmittedFile): boolean =>
    path.endsWith('/') ||
    (!mentions.includes(path) && (isReport(path) || (isInArchive && isDocument(path) && !path.includes('/'))));
  const texts = files.some(({ path }) => path.includes('/'))
    ? [...(await textsThatName(files, [])), ...teachersCode]
    : [];
  // A build command is likely to name src/, so it is part of the project.
  const top = belowWrappers(
    files.filter((file) => !isBeside(file)),
    [...texts, 'src/'],
  );
  // The teacher's driver is put at the root, so the code that it calls should lie there too.
  const likeliest = hasDriver && sources.length > 0 ? belowWrappers(sources, texts) : top;

  const paths = sources.map(({ path }) => path);
  const scoreOf = rootScorer(paths, mentions);
  const folders = ['', ...new Set(paths.flatMap(foldersAbove))].sort(
    (a, b) => a.split('/').length - b.split('/').length,
  );
  const most = [likeliest, ...folders].reduce((best, folder) => Math.max(best, scoreOf(folder)), 0);
  // Python's relative imports work only if the folder of their file is kept.
  const atTop =
    likeliest === ''
      ? []
      : await textsThatName(
          sources.filter(({ path }) => foldersAbove(path).at(-1) === likeliest),
          [],
        );
  const above = atTop.some((text) => /^[ \t]*from[ \t]+\./m.test(text)) ? [foldersAbove(likeliest).at(-2) ?? ''] : [];
  const others =
    most > 0 ? [...foldersAbove(top).reverse(), ...folders] : folders.filter((folder) => folder.startsWith(top));
  const roots = [...above, likeliest, ...others];
  return [...new Set(roots)].filter((root) => scoreOf(root) === most).map((root) => () => atRoot(root, top, files));
}
