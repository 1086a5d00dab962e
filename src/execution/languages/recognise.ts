// The files in which a submission's program could start, the likeliest first.
import { posix } from 'node:path';
import { groupBy } from '../../group-by';
import { hasMainFile, ownLanguagesOf } from '../../languages/own';
import {
  endingOf,
  familyOf,
  isMakefile,
  isNative,
  LANGUAGE_TITLES,
  languageOf,
  OTHER_CODE,
} from '../../languages/table';
import type { LanguageSettings } from '../../model/languages';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { visible } from '../../text/visible';
import { listOf, someOf } from '../../text/words';
import { buildError, needsPerson } from '../building';
import { readSourceFiles } from './adapters';
import { isBelow, isTest, reachedFrom, type SourceFile } from './source';

export interface MainOptions {
  teacherFiles?: readonly string[];
  languages?: LanguageSettings;
  /** The files that single cases' own commands name. A driver among them is only for those cases. */
  namedByCases?: readonly string[];
  /** The path of the main file, once one has been chosen. */
  main?: string;
}

export interface PossibleMain {
  main: SourceFile;
  /** The files that are built with it, itself included. */
  sources: SourceFile[];
  /** How likely it is. Lower is likelier, and earlier numbers count first. */
  rank: number[];
}

/** What editors and package managers keep beside a project. Some of it is source code with a main. */
const NOT_THE_STUDENTS =
  /(?:^|\/)(?:\.[^/]|(?:CMakeFiles|cmake-build-[^/]*|node_modules|site-packages|venv|__MACOSX|target\/(?:debug|release))\/)/;
const NOT_CODE =
  /\.(?:pdf|docx?|odt|rtf|txt|md|csv|in|out|ans|xlsx?|pptx?|png|jpe?g|gif|exe|o|obj|class|pyc)$|readme$/i;
const LOOKS_LIKE_CODE = /^[ \t]*(?:#[ \t]*include\b|def \w+\(|public (?:static|class) |print\(|console\.log\()/m;

export const isStudentsFile = ({ path }: { path: string }): boolean =>
  !path.endsWith('/') && !NOT_THE_STUDENTS.test(path);

export const isCodeSavedAsText = ({ path, content }: ProgramFile): boolean =>
  /\.txt$/i.test(path) && LOOKS_LIKE_CODE.test(content.toString('latin1', 0, 65536));

const namesOf = (files: readonly { path: string }[]): string =>
  someOf(files.map(({ path }) => visible(path)).sort(), 5);
/** Whether a Makefile may compile a file that is not C or C++. */
function isInOtherLanguage({ path }: ProgramFile): boolean {
  const language = languageOf(path);
  if (!language) return OTHER_CODE.programs.includes(endingOf(path));
  return isNative(language) && familyOf(language) !== 'c' && !isMakefile(path);
}
const isSecondChoice = ({ language }: SourceFile): boolean => language.isSecondChoice === true;
const isDriver = (main: SourceFile): boolean => main.isTeachers && !isSecondChoice(main);

export const compareRanks = (a: readonly number[], b: readonly number[]): number =>
  a.map((number, at) => number - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;

export function unknownLanguage(files: readonly ProgramFile[]): BuildProblem {
  const known = listOf(LANGUAGE_TITLES, 'or');
  return needsPerson(`${namesOf(files)} may be source code, but is not named as ${known} is; give "build" and "run"`);
}

function whyNoSource(own: ProgramFile[]): BuildProblem {
  const couldBeCode = own.filter(
    (file) =>
      isCodeSavedAsText(file) ||
      (!NOT_CODE.test(file.path) && file.content.length > 0 && file.content.toString('latin1', 1, 4) !== 'ELF'),
  );
  if (couldBeCode.length > 0) return unknownLanguage(couldBeCode);
  const found = own.length > 0 ? `; found ${namesOf(own)}` : '';
  return { ...buildError(`no source code was handed in${found}`), cause: 'missing-file' };
}

/** The teacher's main files for one family. A teacher's file that the student's code uses is a library instead. */
function driversAmong(family: SourceFile[], namedByCases: readonly string[]): SourceFile[] {
  const own = family.filter(({ isTeachers }) => !isTeachers);
  const isLibrary = (source: SourceFile): boolean =>
    !own.some((each) => source.uses(each)) && own.some((user) => user.uses(source));
  const drivers = family.filter((each) => each.isTeachers && each.adapter.couldBeMain(each) && !isLibrary(each));
  const forAllCases = drivers.filter(({ path }) => !namedByCases.includes(path));
  return forAllCases.length > 0 || own.some((each) => each.adapter.couldBeMain(each)) ? forAllCases : drivers;
}

/** The student's main files for one family. A script that nothing imports counts, even if it seems to do nothing. */
function ownMainsAmong(family: SourceFile[]): SourceFile[] {
  const own = family.filter(({ isTeachers }) => !isTeachers);
  const isUnusedScript = (source: SourceFile): boolean =>
    (source.language.build === undefined || source.language.name === 'typescript') &&
    !source.name.endsWith('.d.ts') &&
    source.text.trim() !== '' &&
    !own.some((user) => user !== source && user.uses(source));
  return own.filter((source) => source.adapter.couldBeMain(source) || isUnusedScript(source));
}

/** A file named main is the likeliest, unless another beside it looks like a later copy, as `main (1).py` does. */
function isCustomaryMain(source: SourceFile, all: SourceFile[]): boolean {
  const isLaterCopy = (other: SourceFile): boolean =>
    other !== source && other.folder === source.folder && /^main(?![\W_]*(?:old|bak|backup|test))/i.test(other.stem);
  return /^(?:main|__main__)$/i.test(source.stem) && !all.some(isLaterCopy);
}

/** Leaves out the scripts of web pages, such as Javadoc's or a coverage report's, unless there is nothing else. */
function withoutPageScripts(mains: SourceFile[], files: readonly ProgramFile[]): SourceFile[] {
  const pages = new Set(files.flatMap(({ path }) => (/\/.*\.html$/.test(path) ? posix.dirname(path) : [])));
  const isForPage = (main: SourceFile): boolean =>
    main.family === 'javascript' &&
    !main.isTeachers &&
    !/\bprocess\.std|\breadFileSync\b|\breadline\b/.test(main.codeAndStrings) &&
    [...pages].some((folder) => isBelow(main, folder));
  return mains.every(isForPage) ? mains : mains.filter((main) => !isForPage(main));
}

/** Every file in which the program could start. What the suite declares leaves no other choice. */
export async function possibleMains(allFiles: readonly ProgramFile[], options: MainOptions): Promise<PossibleMain[]> {
  const { teacherFiles = [], languages = {}, namedByCases = [] } = options;
  const files = allFiles.filter(isStudentsFile);
  const defined = ownLanguagesOf(languages);
  const known = (await readSourceFiles(files, teacherFiles, defined)).sort((a, b) => (a.path < b.path ? -1 : 1));
  const own = known.filter((source) => !source.isTeachers && !isMakefile(source.path));
  const byFamily = groupBy(known, ({ family }) => family);
  const relativesOf = ({ family }: SourceFile): SourceFile[] => byFamily.get(family)!;
  const families = [...groupBy(own, ({ family }) => family).values()].map(([first]) => relativesOf(first!));

  const declared = families.flat().filter(({ path, language }) => {
    const name = languages[language.name]?.main;
    return name !== undefined && `/${path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`);
  });
  const found = [...groupBy(families, ([first]) => isSecondChoice(first!)).values()].flatMap((peers) => {
    const starts = peers.flatMap((family) => {
      const drivers = driversAmong(family, namedByCases);
      const all = drivers.length > 0 ? drivers : ownMainsAmong(family);
      return hasMainFile(family[0]!.language) ? all : all.slice(0, 1);
    });
    // With no main anywhere, a build still says best what is wrong.
    return starts.length > 0
      ? withoutPageScripts(starts, files)
      : peers.map((family) => family.find(({ isTeachers }) => !isTeachers)!);
  });
  const chosen = families.flat().filter(({ path }) => path === options.main);
  const mains = [chosen, declared, found].find(({ length }) => length > 0) ?? [];

  const isForTesting = ({ path, stem }: SourceFile): boolean => isTest(path) || /^tests?$/i.test(stem);
  const programs = mains.filter((main) => !isForTesting(main) && main.adapter.couldBeMain(main));
  const used = new Set(programs.flatMap((main) => reachedFrom(main, known).slice(1)));
  const rankOf = (main: SourceFile): number[] => [
    ...[
      !isDriver(main),
      !isMakefile(main.path),
      !main.adapter.couldBeMain(main),
      isSecondChoice(main),
      used.has(main),
      isTest(main.path),
      !isCustomaryMain(main, mains),
    ].map(Number),
    main.path.split('/').length,
  ];

  const ownFiles = files.filter(({ path }) => !teacherFiles.includes(path) && !languageOf(path, defined)?.isOwn);
  const mayBeC = mains.every(isSecondChoice) || mains.some(({ family }) => family === 'c');
  const compiled = [...own.filter(({ family }) => family === 'c' && mayBeC), ...ownFiles.filter(isInOtherLanguage)];
  const makefiles = known.filter(
    (each) =>
      isMakefile(each.path) && each.adapter.couldBeMain(each) && compiled.some((file) => isBelow(file, each.folder)),
  );
  const teachers = makefiles.filter(({ isTeachers }) => isTeachers);
  const hasDriver = mains.some(isDriver);
  return (teachers.length > 0 ? teachers : hasDriver ? mains : [...makefiles, ...mains])
    .map((main) => ({ main, sources: isMakefile(main.path) ? known : relativesOf(main), rank: rankOf(main) }))
    .sort((a, b) => compareRanks(a.rank, b.rank));
}

/** The chosen main file, or else the likeliest if no other is as likely. */
export async function recognise(
  files: readonly ProgramFile[],
  options: MainOptions,
): Promise<PossibleMain | BuildProblem> {
  const all = await possibleMains(files, options);
  const chosen = all.find(({ main }) => main.path === options.main);
  const found = chosen ?? all[0];
  if (!found) {
    const isOwn = (file: ProgramFile): boolean => isStudentsFile(file) && !options.teacherFiles?.includes(file.path);
    return whyNoSource(files.filter((file) => isOwn(file) && !isMakefile(file.path)));
  }
  const rivals = all.filter(({ main, rank }) => compareRanks(rank, found.rank) === 0 && main.text !== found.main.text);
  if (!chosen && rivals.length > 0) {
    return needsPerson(
      `the main file cannot be told: the program could start in any of ${namesOf([found, ...rivals].map(({ main }) => main))}; ` +
        'remove the others, or name it as "main" under "languages" in suite.json',
    );
  }
  if (/^#!.*python2/.test(found.main.text) && options.languages?.python?.standard === undefined)
    return needsPerson(`${visible(found.main.path)} says that it is Python 2, and programs are run with Python 3`);
  return found;
}
