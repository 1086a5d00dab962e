// When a notebook, or code in a language of second choice, may be the program although other code lies beside it.
import { posix } from 'node:path';
import { isInSecondChoice, languageOf, LANGUAGES, OTHER_CODE } from '../../../languages/table';
import { isNotebook } from '../../../languages/notebook';
import { endingOf, isBuildFile, isTwin } from '../../../submissions/file-kinds';
import { isFromNotebook } from '../../../submissions/notebooks';
import type { StudentFile } from '../../candidates';
import { textOf } from './named-paths';
import { digestOf, type Ranked, type SuiteFacts } from './programs';

const TOOLS = LANGUAGES.flatMap(({ tools }) => Object.values(tools).flat());

const isFirstChoice = (path: string): boolean => languageOf(path) !== undefined && !isInSecondChoice(path);

/** Whether a file only serves the code in `known`: it names that code or its tools, or is named by it. */
export function serves(file: StudentFile, known: readonly StudentFile[]): boolean {
  const words = textOf(file).split(/[\s;|&()"'/]+/);
  const isHelper = [...OTHER_CODE.helpers, 'ts'].includes(endingOf(file.path));
  const startsOthers =
    /(?:^|\s)\.\/\w/.test(textOf(file)) ||
    known.some(({ path }) => words.includes(posix.basename(path))) ||
    TOOLS.some((tool) => words.includes(tool));
  return (isHelper && startsOthers) || known.some((user) => textOf(user).includes(posix.basename(file.path)));
}

/** Whether the suite's commands or a Makefile settle the language. */
export const isSettled = ({ entryPoint }: Ranked, suite: SuiteFacts): boolean =>
  entryPoint?.main === undefined || isBuildFile(entryPoint.main) || suite.commands.length > 0;

/** Whether a program is so likely that, if it passes a case, code in other languages does not matter. */
export const isClearlyMeant = (first: Ranked, suite: SuiteFacts): boolean =>
  isSettled(first, suite) || !first.hasOwnMain || /(?:^|\/)main\.\w+$/i.test(first.entryPoint!.main!);

/** Beside a program in a language of first choice, one in a language of second choice is tried only as far as it may be meant. */
export function withSecondChoices(programs: Ranked[], suite: SuiteFacts): Ranked[] {
  const first = programs[0]!;
  const isSecondChoice = ({ entryPoint }: Ranked): boolean => isInSecondChoice(entryPoint?.main ?? '');
  if (isSecondChoice(first)) return programs;
  const stemOf = ({ name }: Ranked): string => posix.parse(name).name;
  return programs.flatMap((program) => {
    if (!isSecondChoice(program)) return program;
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

/**
 * Those of `programs` that run a notebook, which are a second choice too. `first` is the likeliest program without the
 * notebooks.
 */
export function inNotebooks(programs: Ranked[], first: Ranked, suite: SuiteFacts): Ranked[] {
  const known = first.files.filter(({ path }) => languageOf(path));
  const isBeside = ({ path }: StudentFile): boolean =>
    isNotebook(path) && !known.some((user) => textOf(user).includes(posix.basename(path)));
  const isUnlikely = isClearlyMeant(first, suite) || !first.files.some(isBeside);
  return programs.flatMap((program) => {
    const notebook = program.files.find((file) => isFromNotebook(file) && program.sources.has(digestOf(file)));
    if (!notebook) return [];
    const name = program.hasOwnMain ? program.name : notebook.handedInAs;
    return { ...program, name, rank: [2, ...program.rank], isLastResort: isUnlikely && !first.seemsIdle };
  });
}

/** Without the files of second choice that lie beside a program in another language. `inUse` are paths that show its languages. */
export function withoutStrays<File extends { path: string }>(files: readonly File[], inUse: readonly string[]): File[] {
  const hasFirstChoice = files.some(({ path }) => isFirstChoice(path) && !isBuildFile(path));
  const used = inUse.map((path) => languageOf(path));
  return files.filter(({ path }) => !hasFirstChoice || !isInSecondChoice(path) || used.includes(languageOf(path)));
}
