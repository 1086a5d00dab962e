import { posix } from 'node:path';
import type { LanguageSettings } from '../../model/languages';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { visible } from '../../text/visible';
import { listOf, someOf } from '../../text/words';
import { MAKE } from './make';
import { needsPerson, studentsFault } from './problems';
import { isTest, reachedFrom, Source } from './source';
import { KNOWN_TITLES, languageOf } from './table';

/** What editors and package managers keep beside a project. Some of it is source code with a main. */
const NOT_THE_STUDENTS =
  /(?:^|\/)(?:\.[^/]|(?:CMakeFiles|cmake-build-[^/]*|node_modules|site-packages|venv|__MACOSX)\/)/;
const OTHER_LANGUAGE = /\.(?:rs|go|cs|kt|swift|rb|hs|ml|pas|php|pl|lua|scala|dart|jl|zig|f9\d|asm|s|ipynb)$/i;
const NOT_CODE =
  /\.(?:pdf|docx?|odt|rtf|txt|md|csv|in|out|ans|xlsx?|pptx?|png|jpe?g|gif|exe|o|obj|class|pyc)$|readme$/i;
const LOOKS_LIKE_CODE = /^[ \t]*(?:#[ \t]*include\b|def \w+\(|public (?:static|class) |print\(|console\.log\()/m;
/** An editor writes these into the main file of each new project. */
const UNTOUCHED_TEMPLATE = /hello,? world|PyCharm/i;

const namesOf = (files: readonly { path: string }[]): string =>
  someOf(files.map(({ path }) => visible(path)).sort(), 5);
const isNamed = (path: string, name = ''): boolean => `/${path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`);
const depthOf = ({ path }: Source): number => path.split('/').length;
const isBelow = ({ path }: { path: string }, folder: string): boolean =>
  folder === '.' || path.startsWith(`${folder}/`);

function whyNoSource(own: ProgramFile[]): BuildProblem {
  const couldBeCode = own.filter(({ path, content }) => {
    if (/\.txt$/i.test(path)) return LOOKS_LIKE_CODE.test(content.toString('latin1', 0, 65536));
    return !NOT_CODE.test(path) && content.length > 0 && content.toString('latin1', 1, 4) !== 'ELF';
  });
  if (couldBeCode.length > 0) return unknownLanguage(couldBeCode);
  return studentsFault(`no source code was handed in${own.length > 0 ? `; found ${namesOf(own)}` : ''}`);
}

function unknownLanguage(files: ProgramFile[]): BuildProblem {
  const known = listOf(KNOWN_TITLES, 'or');
  return needsPerson(`${namesOf(files)} may be source code, but is not named as ${known} is; give "build" and "run"`);
}

/** `main.py` starts a program by custom, unless a rival looks like a later copy of it or it was never written in. */
function namedMain(starts: Source[]): Source[] {
  const [main, ...rest] = starts.filter(({ stem }) => /^_*main/i.test(stem)).sort((a, b) => depthOf(a) - depthOf(b));
  if (!main || !/^(?:main|__main__)$/i.test(main.stem) || UNTOUCHED_TEMPLATE.test(main.text)) return [];
  return rest.every((rival) => rival.folder !== main.folder && isBelow(rival, main.folder)) ? [main] : [];
}

/** Each rule in turn narrows the choice, unless it would leave nothing. */
function narrow(
  starts: Source[],
  sources: Source[],
  settings: LanguageSettings,
  namedByCases: readonly string[],
): Source[] {
  const notUsed = (left: Source[]): Source[] => {
    const users = left.filter(({ path, stem }) => !isTest(path) && !/^tests?$/i.test(stem));
    const used = new Set(users.flatMap((user) => reachedFrom(user, sources).slice(1)));
    return left.filter((start) => !used.has(start));
  };
  const rules: ((left: Source[]) => Source[])[] = [
    (left) => left.filter(({ path, language }) => isNamed(path, settings[language.name]?.main)),
    (left) => left.filter(({ isTeachers, path }) => !isTeachers || !namedByCases.includes(path)),
    (left) => left.filter(({ isTeachers }) => isTeachers),
    notUsed,
    (left) => left.filter(({ path }) => !isTest(path)),
    (left) => left.filter((start) => start === left.find(({ text }) => text === start.text)),
    namedMain,
  ];
  return rules.reduce((left, rule) => {
    const kept = left.length > 1 ? rule(left) : left;
    return kept.length > 0 ? kept : left;
  }, starts);
}

/** The files in which the program could start. A teacher's library that the student uses is none, main or not. */
function startsAmong(sources: Source[], settings: LanguageSettings): Source[] {
  const own = sources.filter(({ isTeachers }) => !isTeachers);
  const isLibrary = (source: Source): boolean =>
    source.isTeachers &&
    !own.some((each) => source.language.uses(source, each) && each.family === source.family) &&
    own.some((user) => user.family === source.family && user.language.uses(user, source));
  const starts = sources.filter(
    (source) =>
      isNamed(source.path, settings[source.language.name]?.main) ||
      (source.language.isStart(source) && !isLibrary(source)),
  );
  if (starts.length > 0) return starts;
  return own.filter((source) => !source.language.isCompiled || source === own.find((o) => o.family === source.family));
}

/** The teacher's Makefile, or else the student's topmost, if it has something to compile. */
function makefileAmong(makefiles: Source[], compiled: { path: string }[], hasDriver: boolean): Source | undefined {
  const usable = makefiles.filter((each) => MAKE.isStart(each) && compiled.some((file) => isBelow(file, each.folder)));
  const teachers = usable.find(({ isTeachers }) => isTeachers);
  if (teachers || hasDriver) return teachers;
  const [first, second] = usable;
  return first && (!second || second.folder === first.folder || depthOf(second) > depthOf(first)) ? first : undefined;
}

/** The file that starts a submission, with all those of its family of languages. */
export function recognise(
  allFiles: readonly ProgramFile[],
  teacherFiles: readonly string[],
  settings: LanguageSettings,
  namedByCases: readonly string[] = [],
): { start: Source; sources: Source[] } | BuildProblem {
  const files = allFiles.filter(({ path }) => !path.endsWith('/') && !NOT_THE_STUDENTS.test(path));
  const ownFiles = files.filter(({ path }) => !teacherFiles.includes(path));
  const known = files
    .flatMap((file) => {
      const language = languageOf(file.path);
      return language ? new Source(file, language, teacherFiles.includes(file.path)) : [];
    })
    .sort((a, b) => depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1));
  const own = known.filter(({ isTeachers, language }) => !isTeachers && language !== MAKE);
  const sources = known.filter(({ family }) => own.some((source) => source.family === family));
  const foreign = ownFiles.filter(({ path }) => OTHER_LANGUAGE.test(path));

  const starts = narrow(startsAmong(sources, settings), sources, settings, namedByCases);
  const hasDriver = starts.some(({ isTeachers }) => isTeachers);
  const isNative = starts.length === 0 || starts.some(({ family }) => family === 'c');
  const compiled = [...own.filter(({ family }) => family === 'c' && isNative), ...foreign];
  const makefiles = known.filter(({ language }) => language === MAKE);
  const makefile = makefileAmong(makefiles, compiled, hasDriver);
  if (makefile) return { start: makefile, sources: known };

  const [start] = starts;
  if (!start) return whyNoSource(ownFiles.filter(({ path }) => !MAKE.files.test(path)));
  const rivals = foreign.filter(({ path }) => !/\.(?:s|ipynb)$/i.test(path) || posix.parse(path).name !== start.stem);
  const isSettled =
    hasDriver || namedMain(starts).length > 0 || isNamed(start.path, settings[start.language.name]?.main);
  if (starts.length > 1 || (rivals.length > 0 && !isSettled)) {
    return needsPerson(
      `the main file cannot be told: the program could start in any of ${namesOf([...starts, ...rivals])}; ` +
        'remove the others, or name it as "main" under "languages" in suite.json',
    );
  }
  if (/^#!.*python2/.test(start.text) && settings.python?.standard === undefined)
    return needsPerson(`${visible(start.path)} says that it is Python 2, and programs are run with Python 3`);
  return { start, sources: sources.filter(({ family }) => family === start.family) };
}
