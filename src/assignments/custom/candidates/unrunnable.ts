// Code that lies beside the likeliest program in another language, and that may be the program.
import { posix } from 'node:path';
import { needsPerson } from '../../../execution/building';
import { isCodeSavedAsText, isStudentsFile, unknownLanguage } from '../../../execution/languages/recognise';
import { languageOf, LANGUAGES, OTHER_CODE } from '../../../languages/table';
import { endingOf, isBuildFile, withoutEnding } from '../../../submissions/file-kinds';
import { pathsOf } from '../../../submissions/submission';
import type { Candidates, StudentFile } from '../../candidates';
import { textOf } from './named-paths';
import { digestOf, isCode, type Ranked, type SuiteFacts } from './programs';

const TOOLS = LANGUAGES.flatMap(({ tools }) => Object.values(tools).flat());

const isFirstChoice = (path: string): boolean => languageOf(path) !== undefined && !languageOf(path)!.isSecondChoice;

/** Whether one of `known` was made from a file, or the file from it: assembly, TypeScript, or a notebook that was exported. */
export const isTwin = (path: string, known: readonly { path: string }[]): boolean =>
  /^(?:s|ts|ipynb)$/.test(endingOf(path)) && known.some((each) => withoutEnding(each.path) === withoutEnding(path));

/** Whether a file only serves the code in `known`: it names that code or its tools, or is named by it. */
function serves(file: StudentFile, known: readonly StudentFile[]): boolean {
  const words = textOf(file).split(/[\s;|&()"'/]+/);
  const isHelper = [...OTHER_CODE.helpers, 'ts'].includes(endingOf(file.path));
  const startsOthers =
    /(?:^|\s)\.\/\w/.test(textOf(file)) ||
    known.some(({ path }) => words.includes(posix.basename(path))) ||
    TOOLS.some((tool) => words.includes(tool));
  return (isHelper && startsOthers) || known.some((user) => textOf(user).includes(posix.basename(file.path)));
}

/** Whether the suite's commands or a Makefile settle the language. */
const isSettled = ({ entryPoint }: Ranked, suite: SuiteFacts): boolean =>
  entryPoint?.main === undefined || isBuildFile(entryPoint.main) || suite.commands.length > 0;

/** Whether a program is so likely that, if it passes a case, code in other languages does not matter. */
const isClearlyMeant = (first: Ranked, suite: SuiteFacts): boolean =>
  isSettled(first, suite) || !first.hasOwnMain || /(?:^|\/)main\.\w+$/i.test(first.entryPoint!.main!);

/** Beside a program in a language of first choice, one in a language of second choice is tried only as far as it may be meant. */
export function withSecondChoices(programs: Ranked[], suite: SuiteFacts): Ranked[] {
  const first = programs[0]!;
  const languageOfMain = ({ entryPoint }: Ranked) => languageOf(entryPoint?.main ?? '');
  if (languageOfMain(first)?.isSecondChoice) return programs;
  const stemOf = ({ name }: Ranked): string => posix.parse(name).name;
  return programs.flatMap((program) => {
    if (!languageOfMain(program)?.isSecondChoice) return program;
    const known = program.files.filter(({ path }) => isFirstChoice(path));
    const main = program.files.find(({ path }) => path === program.entryPoint!.main);
    if (!main) return { ...program, isLastResort: true };
    if (isTwin(main.path, known)) return [];
    // dist/app.js is the same work as src/app.ts.
    const isCompiled =
      endingOf(main.path) === 'ts' && endingOf(first.name) === 'js' && stemOf(first) === stemOf(program);
    return {
      ...program,
      sources: new Set([...program.sources, ...(isCompiled ? first.sources : [])]),
      isLastResort: isClearlyMeant(first, suite) || serves(main, known),
    };
  });
}

/** Code that we cannot run, unless it only serves the code that we can. */
function unrunnableAmong(files: readonly StudentFile[]): StudentFile[] {
  const known = files.filter(({ path }) => languageOf(path));
  const isCopy = (text: StudentFile): boolean =>
    known.some((file) => digestOf(file) === digestOf({ ...text, path: file.path }));
  return files.filter((file) => {
    if (languageOf(file.path) || isBuildFile(file.path) || !isStudentsFile(file)) return false;
    if (!isCode(file) && (!isCodeSavedAsText(file) || isCopy(file))) return false;
    return !isTwin(file.path, known) && !serves(file, known);
  });
}

export function whyNotAllCanRun(first: Ranked, suite: SuiteFacts): Candidates['unrunnable'] {
  const others = unrunnableAmong(first.files);
  if (isSettled(first, suite)) {
    // A command or a Makefile settles the language, but a notebook may hold the code that they ask for.
    const notebooks = others.filter(
      ({ path }) => endingOf(path) === 'ipynb' && !suite.commands.join().includes('ipynb'),
    );
    const problem =
      notebooks.length > 0 && needsPerson(`the work may be in ${pathsOf(notebooks)}, and notebooks are not run`);
    return problem ? { problem, isUnlikely: true } : undefined;
  }
  const isUnlikely = isClearlyMeant(first, suite) || !others.some(isCode);
  return others.length > 0 ? { problem: unknownLanguage(others), isUnlikely } : undefined;
}
