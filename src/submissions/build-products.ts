// Removes what a student's own build left behind. Uploading or copying gives such files a new time, so make would take
// them for up to date.
import { posix } from 'node:path';
import { LANGUAGES, OTHER_CODE } from '../languages/table';
import { endingOf, isCode, isEmptyFolder, isHeader, isSource } from './file-kinds';
import { LIMITS } from './limits';
import { emptyFolder } from './listing';
import type { Listing, SubmittedFile } from './submission';
import { pathsOf } from './submission';

/** Each is made from one source file of the same name. */
const OBJECT_ENDINGS = [...LANGUAGES.flatMap(({ products = [] }) => products), ...OTHER_CODE.products];
/** Made from several files, or else given by the course. */
const LIBRARY_ENDINGS = ['a', 'so', 'dylib', 'dll', 'lib', 'jar'];
const PROGRAM_ENDINGS = ['', 'out', 'exe', 'bin', 'elf', 'x', 'run'];
/** Code that runs without a build. A script may have no ending. */
const SCRIPT_ENDINGS = [
  '',
  ...LANGUAGES.flatMap(({ build, endings }) => (build ? [] : endings)),
  ...OTHER_CODE.scripts,
];
/** These hold the paths of the student's own machine, and CMake refuses them anywhere else. */
const CMAKE_STATE = /(^|\/)(CMakeCache\.txt$|CMakeFiles\/)/;
/** ELF, Mach-O and Windows programs, in hexadecimal. */
const PROGRAM_START = /^(7f454c46|c[ef]faedfe|cafebabe|4d5a9000)/;
const LONG_AGO_MS = 1000;

const canBeRead = (file: SubmittedFile): boolean => !isEmptyFolder(file) && file.size <= LIMITS.fileBytes;

async function isProgram(file: SubmittedFile): Promise<boolean> {
  if (isEmptyFolder(file) || isSource(file.path)) return false;
  if (!file.executable && !PROGRAM_ENDINGS.includes(endingOf(file.path))) return false;
  if ([...OBJECT_ENDINGS, ...LIBRARY_ENDINGS].includes(endingOf(file.path))) return false;
  return canBeRead(file) && PROGRAM_START.test((await file.read()).toString('hex', 0, 4));
}

/** `obj/main.cpp.o`, `Main$Inner.class` and `main.cpython-312.pyc` all come from a file called main. */
const stemOf = (path: string): string =>
  posix
    .basename(path)
    .replace(/[.$].*/, '')
    .toLowerCase();

/** The folders that held only build products. They are kept, since a Makefile may write there without making them. */
function emptiedFolders(kept: SubmittedFile[], products: SubmittedFile[]): SubmittedFile[] {
  const folders = products.filter(({ path }) => !CMAKE_STATE.test(path)).map(({ path }) => `${posix.dirname(path)}/`);
  return [...new Set(folders)]
    .filter((folder) => folder !== './' && !kept.some(({ path }) => path.startsWith(folder)))
    .map(emptyFolder);
}

/**
 * Leaves out compiled programs, and object files whose source is present, unless they are `askedFor`. Any other object
 * or library may come from the course, so it stays, with an old time that makes make rebuild it if it can.
 */
export async function withoutBuildProducts(files: SubmittedFile[], askedFor: string[]): Promise<Listing> {
  const code = files.filter((file) => isCode(file) && !CMAKE_STATE.test(file.path));
  // `java Main` needs every class file, not only the one that it names.
  const runsClasses = askedFor.includes('java');
  if (code.length === 0 || runsClasses) return { files, notes: [] };
  const compiled = code.filter(({ path }) => !isHeader(path));
  const stems = new Set(compiled.map(({ path }) => stemOf(path)));
  const hasCompiledCode = code.some(({ path }) => !SCRIPT_ENDINGS.includes(endingOf(path)));
  const isProduct = async (file: SubmittedFile): Promise<boolean> => {
    const { path } = file;
    if (askedFor.includes(path)) return false;
    if (CMAKE_STATE.test(path) || /\.[gp]ch$/.test(path)) return true;
    return OBJECT_ENDINGS.includes(endingOf(path)) ? stems.has(stemOf(path)) : hasCompiledCode && isProgram(file);
  };
  const kept: SubmittedFile[] = [];
  const products: SubmittedFile[] = [];
  for (const file of files) ((await isProduct(file)) ? products : kept).push(file);
  const isBinary = ({ path }: SubmittedFile): boolean =>
    [...OBJECT_ENDINGS, ...LIBRARY_ENDINGS].includes(endingOf(path));
  return {
    files: [
      ...kept.map((file) => (isBinary(file) ? { ...file, modifiedMs: LONG_AGO_MS } : file)),
      ...emptiedFolders(kept, products),
    ],
    notes:
      products.length > 0 ? [`left out ${pathsOf(products)}, from an earlier build, so that the source is graded`] : [],
  };
}

/** Upload forms and Windows zips lose the execute bit, so whatever starts as a script or a program gets it back. */
export async function withRunnableScripts(files: SubmittedFile[]): Promise<SubmittedFile[]> {
  const isScript = async (file: SubmittedFile): Promise<boolean> =>
    SCRIPT_ENDINGS.includes(endingOf(file.path)) &&
    canBeRead(file) &&
    (await file.read()).toString('latin1', 0, 2) === '#!';
  const result: SubmittedFile[] = [];
  for (const file of files) {
    result.push({ ...file, executable: file.executable || (await isScript(file)) || (await isProgram(file)) });
  }
  return result;
}
