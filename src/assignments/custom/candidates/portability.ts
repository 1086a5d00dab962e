// Changes that make a program work here as it did on the student's own machine. Each gives one more candidate to try.
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { decodeText, toUtf8 } from '../../../files/encoding';
import { isAlwaysBuilt, languageOf } from '../../../languages/table';
import { isBuildFile, isSource, withoutEnding } from '../../../submissions/file-kinds';
import { visible } from '../../../text/visible';
import type { Candidate, StudentFile } from '../../candidates';
import { isImported } from './asked-names';
import {
  hasRoomFor,
  meantBy,
  placeOf,
  QUOTED,
  quotedPathsIn,
  STUDENTS_OWN_FOLDER,
  textOf,
  withSlashes,
} from './named-paths';

const IMPORTING_LINE = /^.*\b(?:include|require|import|from)\b.*$/gm;
const ANGLED_INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)<([^>\n]+)>/gm;
const MOST_ENCODINGS = 2;

export const isPython = ({ path }: { path: string }): boolean => languageOf(path)?.name === 'python';

/** The first part of each name that a Python file imports. It is empty for a relative import. */
export const importedBy = (file: StudentFile): string[] =>
  [...textOf(file).matchAll(/^[ \t]*(?:from|import)[ \t]+(?=[\w.])(\w*)/gm)].map(([, name]) => name!);

/** The bytes are changed in place, so that the file keeps its encoding. */
function edited(file: StudentFile, edit: (text: string) => string): StudentFile {
  const bytes = toUtf8(file.content);
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const [before, after] = [bytes.toString(encoding), edit(bytes.toString(encoding))];
  return after === before ? file : { ...file, content: Buffer.from(after, encoding) };
}

/** Of several files, the one that was handed in nearest to another. */
function nearestTo(user: StudentFile, files: readonly StudentFile[]): StudentFile | undefined {
  const distance = ({ handedInAs }: StudentFile): number =>
    posix.relative(posix.dirname(user.handedInAs), handedInAs).split('/').length;
  return files.toSorted((a, b) => distance(a) - distance(b))[0];
}

export interface Surroundings {
  /** Whether the program uses a file. The others are left alone. */
  isUsed: (file: StudentFile) => boolean;
  teacherFiles: readonly string[];
  /** Whether the build searches every folder for a header, as ours does and a suite's command may not. */
  searchesFolders: boolean;
}

/** Makes each path in the code lead to the file that it meant, whatever its letter case, its slashes or its folder. */
export function withPathsMended(
  candidate: Candidate,
  { isUsed, teacherFiles, searchesFolders }: Surroundings,
): Candidate | undefined {
  const { files, entryPoint } = candidate;
  const paths = [...teacherFiles, ...files.map(({ path }) => path)];
  const notes = new Set<string>();
  const took = (named: string, path: string): string => {
    notes.add(`took ${visible(named)} in the code as ${visible(path)}`);
    return path;
  };
  const find = (named: string, user: StudentFile): string | undefined => {
    const meant = meantBy(named, paths);
    if (meant.length < 2) return meant[0];
    return (
      nearestTo(
        user,
        files.filter(({ path }) => meant.includes(path)),
      )?.path ?? meant[0]
    );
  };

  function mendImport(quoted: string, user: StudentFile, opener: string): string {
    const folder = posix.dirname(user.path);
    // JavaScript may leave the ending out.
    const ending = quoted.startsWith('.') && !isSource(quoted) ? posix.extname(user.path) : '';
    const named = quoted + ending;
    const isFound = (path: string): boolean =>
      path === posix.join(folder, named) || (searchesFolders && posix.basename(path) === named);
    const meant = find(named, user);
    if (meant === undefined || opener === '<') {
      const system = quoted.includes('/') ? quoted : withSlashes(quoted).toLowerCase();
      return opener === '<' && meant === undefined && system !== quoted ? took(quoted, system) : quoted;
    }
    if (!isSource(meant) || paths.some(isFound)) return quoted;
    took(quoted, meant);
    return (quoted.startsWith('.') ? './' : '') + posix.relative(folder, meant);
  }

  function mendCode(text: string, user: StudentFile): string {
    const workingFolder = entryPoint?.workingFolder ?? '.';
    return text
      .replace(ANGLED_INCLUDE, (line, start: string, named: string) => {
        // An editor's project or a CMakeLists.txt may have put the student's own folders on the search path.
        const own = meantBy(named, paths).find((path) => path !== user.path && `/${path}`.endsWith(`/${named}`));
        if (own === undefined) return line;
        took(`<${named}>`, own);
        return `${start}"${named}"`;
      })
      .replace(IMPORTING_LINE, (line) =>
        line.replace(QUOTED, (quoted, at: number) =>
          line[at - 1] === '<' && !/^\s*#/.test(line) ? quoted : mendImport(quoted, user, line[at - 1]!),
        ),
      )
      .replace(QUOTED, (quoted) => {
        const path = withSlashes(quoted);
        const isOutside =
          STUDENTS_OWN_FOLDER.test(path) || (path.startsWith('../') && placeOf(path, workingFolder) === undefined);
        if (!isOutside || isSource(path) || !/\.\w+$/.test(path)) return quoted;
        // A file that is not there yet is one that a case brings, or that the program writes.
        const meant = find(quoted, user) ?? posix.join(workingFolder, posix.basename(path));
        return posix.relative(workingFolder, took(quoted, meant));
      });
  }

  const mendBuildFile = (text: string, user: StudentFile): string =>
    text.replace(/[\w+-]+\.[a-z+]+\b/gi, (word) => {
      const meant = paths.some((path) => posix.basename(path) === word) ? undefined : find(word, user);
      return meant === undefined ? word : took(word, posix.basename(meant));
    });

  const mended = files.map((file) =>
    isSource(file.path) && isUsed(file)
      ? edited(file, (text) => (isBuildFile(file.path) ? mendBuildFile : mendCode)(text, file))
      : file,
  );

  // A data file gets a second name, since the code may also print the name that it uses.
  for (const user of files.filter(isUsed)) {
    for (const quoted of quotedPathsIn(user)) {
      const place = placeOf(quoted, entryPoint?.workingFolder);
      const meant = find(quoted, user);
      const data = meant !== undefined && !isSource(meant) && files.find(({ path }) => path === meant);
      if (!data || place === undefined || mended.some(({ path }) => path === place) || !hasRoomFor(place, mended))
        continue;
      took(quoted, data.handedInAs);
      mended.push({ ...data, path: place });
    }
  }
  return notes.size > 0 ? { ...candidate, files: mended, notes: [...candidate.notes, ...notes] } : undefined;
}

/** Where `submit` renamed or moved a module that another imports, the module keeps its own name too. */
export function withOwnNamesToo(candidate: Candidate): Candidate | undefined {
  const { files } = candidate;
  const [first = '', ...others] = files.map(({ handedInAs }) => handedInAs);
  const folders = first.split('/').slice(0, -1);
  const shared = folders.filter((_, at) =>
    others.every((path) => path.startsWith(`${folders.slice(0, at + 1).join('/')}/`)),
  );
  const copies = files.flatMap((file) => {
    const path = file.handedInAs.split('/').slice(shared.length).join('/');
    const isNeeded = isImported(file, files, path) && !isAlwaysBuilt(path) && !files.some((each) => each.path === path);
    return isNeeded && hasRoomFor(path, files) ? { ...file, path } : [];
  });
  return copies.length > 0 ? { ...candidate, files: [...files, ...copies] } : undefined;
}

/** An editor, or `pip install -e`, lets Python import what is in src/ as if it lay at the top. */
export function withSrcAtTop(candidate: Candidate, { isUsed, teacherFiles }: Surroundings): Candidate | undefined {
  const { files } = candidate;
  // A copy of the student's file must not get round the teacher's, which replaces it in src/ alone.
  if (teacherFiles.some((path) => path.startsWith('src/'))) return undefined;
  const copies = files
    .flatMap((file) => (/^src\/./.test(file.path) ? { ...file, path: file.path.slice('src/'.length) } : []))
    .filter(({ path }) => hasRoomFor(path, files) && !files.some((each) => each.path === path));
  const modules = new Set(copies.filter(isPython).map(({ path }) => withoutEnding(path.split('/')[0]!)));
  const users = files.filter((file) => isPython(file) && isUsed(file));
  const isNeeded =
    users.some(({ path }) => !path.startsWith('src/')) && users.flatMap(importedBy).some((name) => modules.has(name));
  const notes = [...candidate.notes, 'let the program import from src/'];
  return isNeeded ? { ...candidate, files: [...files, ...copies], notes } : undefined;
}

/** Source code that is not Unicode, in UTF-8: read as Windows-1252, and then as each encoding that it looks like. */
export async function inUtf8(candidate: Candidate, { isUsed }: Surroundings): Promise<Candidate[]> {
  const legacy = candidate.files.filter((file) => isSource(file.path) && isUsed(file) && !isUtf8(toUtf8(file.content)));
  if (legacy.length === 0) return [];
  const [{ analyse }, { decode, encodingExists }] = await Promise.all([import('chardet'), import('iconv-lite')]);
  // Code is mostly ASCII, which would drown out the few lines that show the encoding.
  const telling = legacy.flatMap(({ content }) => content.toString('latin1').match(/[\x80-\xff][^\n"']*/g) ?? []);
  const guesses = analyse(Buffer.from(telling.join(' '), 'latin1'))
    .map(({ name }): string => name)
    .filter((name) => !/^(?:UTF|ISO-8859-1$|windows-1252)/.test(name) && encodingExists(name));
  return ['Windows-1252', ...guesses.slice(0, MOST_ENCODINGS)].map((encoding) => ({
    ...candidate,
    files: candidate.files.map((file) =>
      legacy.includes(file) ? { ...file, content: Buffer.from(decode(file.content, encoding)) } : file,
    ),
    notes: [...candidate.notes, `read ${visible(legacy[0]!.handedInAs)} as ${encoding}`],
  }));
}

const PACKAGE = /^[ \t]*package\s+([\p{L}\p{N}_.]+)\s*;/mu;
const isJava = ({ path }: { path: string }): boolean => languageOf(path)?.name === 'java';

/** The package in which the suite expects a student's Java classes. `suitesTexts` are its drivers and its commands. */
function packageAskedFor(classes: string[], suitesTexts: readonly string[]): string {
  const qualified = suitesTexts.flatMap((text) => [
    ...text.matchAll(/\b(?:import|java)\s+(?:static\s+)?([a-z][\w.]*)\.([A-Z]\w*)/g),
  ]);
  const named = qualified.find(([, name, type]) => classes.includes(type!) && !/^javax?\./.test(name!))?.[1];
  return named ?? suitesTexts.map((text) => PACKAGE.exec(text)?.[1]).find(Boolean) ?? '';
}

/** The student's Java classes, all moved into the package where the suite's driver or commands look for them. */
export function inSuitesPackage(candidate: Candidate, suitesTexts: readonly string[]): Candidate | undefined {
  const java = candidate.files.filter(isJava);
  const classes = java.map(({ path }) => withoutEnding(posix.basename(path)));
  const wanted = packageAskedFor(classes, suitesTexts);
  const packages = new Set(java.map((file) => PACKAGE.exec(textOf(file))?.[1] ?? ''));
  if ([...packages].every((name) => name === wanted) || new Set(classes).size < classes.length) return undefined;

  const heading = wanted === '' ? '' : `package ${wanted};`;
  // Every line keeps its number.
  const moved = (file: StudentFile): StudentFile => ({
    ...file,
    path: posix.join(wanted.replaceAll('.', '/'), posix.basename(file.path)),
    content: Buffer.from(
      heading +
        decodeText(file.content)
          .replace(PACKAGE, '')
          .replace(/^[ \t]*import\s+([\w.]+)\.(?:\w+|\*)\s*;/gm, (line, from: string) =>
            packages.has(from) ? '' : line,
          ),
    ),
  });
  const main = java.find(({ path }) => path === candidate.entryPoint?.main);
  return {
    ...candidate,
    files: candidate.files.map((file) => (isJava(file) ? moved(file) : file)),
    entryPoint: main ? { ...candidate.entryPoint, main: moved(main).path } : candidate.entryPoint,
    notes: [
      ...candidate.notes,
      `put the classes in ${wanted === '' ? 'no package' : `the package ${wanted}`}, where the suite looks for them`,
    ],
  };
}
