import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { isFolder, isWithin } from '../files/paths';
import { namesIn } from '../files/read';
import type { JsonPath } from '../schemas/check';
import { didYouMean } from '../text/nearest';
import { quote } from '../text/visible';
import { PROGRAM_FIELDS, type ProgramField, type SuiteDocument } from './suite-file';

export interface NamedMistake {
  name: string;
  program: string;
  says: string;
}

/** The unit tests that a suite.json names. */
export interface TestsSource {
  path: string;
  framework?: string;
  /** The absolute folder of that suite.json, where they become cases. */
  home: string;
}

/** What grading needs to know of a solution, with none of its code. */
export interface Outline {
  /** For a solution that is a folder: those of its files and folders that the teacher's other code names. */
  paths?: string[];
  /** The headings of what the calls name. */
  declarations?: { name: string; text: string; isDefinition: boolean; isCallable: boolean; scope?: string }[];
}

/** The teacher's programs and files. Paths are absolute, or relative to the working folder. */
export interface TeacherSide extends Partial<Record<ProgramField, string>> {
  /** Folders that are laid over each student's files, in order. */
  files?: string[];
  /** A folder for each language, by its name, laid over the submissions in that language. */
  filesByLanguage?: Record<string, string>;
  mistakes?: NamedMistake[];
  tests?: TestsSource;
  /** Every packed suite has this in place of a solution, and no other suite has. */
  outline?: Outline;
}

export const isInSolution = ({ solution, outline }: TeacherSide, path: string): boolean =>
  solution === undefined ? Boolean(outline?.paths?.includes(path)) : existsSync(join(solution, path));

export function pathsOf(side: TeacherSide): string[] {
  return [programsOf(side), side.files ?? [], Object.values(side.filesByLanguage ?? {}), side.tests?.path ?? []].flat();
}

function programsOf(side: TeacherSide): string[] {
  return [
    ...PROGRAM_FIELDS.flatMap((field) => side[field] ?? []),
    ...(side.mistakes ?? []).map(({ program }) => program),
  ];
}

function locate({ file, errorAt }: SuiteDocument, at: JsonPath, written: string): string {
  const home = dirname(file);
  const path = isAbsolute(written) ? written : join(home, written.replaceAll('\\', '/'));
  const said = `${at[0]} is ${quote(written)}`;
  if (!existsSync(path)) {
    throw errorAt(at, `${said}, which does not exist${didYouMean(basename(path), namesIn(dirname(path)))}`);
  }
  if (isWithin(home, path)) throw errorAt(at, `${said}, which holds the cases too; give it a folder of its own`);
  if (at[0] === 'files' && !isFolder(path)) throw errorAt(at, `${said}; expected a folder`);
  return path;
}

function readTestsSource(suite: SuiteDocument, side: TeacherSide): TestsSource {
  const { file, value, errorAt } = suite;
  const path = locate(suite, ['tests'], value.tests!);
  const exposed = programsOf(side).find((program) => isWithin(program, path));
  if (exposed !== undefined)
    throw errorAt(['tests'], `${quote(exposed)} lies in "tests", which every student's program can read; move it out`);
  if (side.files?.some((folder) => isWithin(path, folder)))
    throw errorAt(['tests'], 'the tests lie in "files", where none could be hidden; give them a folder of their own');
  return { path, framework: value.framework, home: resolve(dirname(file)) };
}

/** The teacher's paths in a suite.json, merged over the inherited ones. Throws `InputError`. */
export function readTeacherSide(suite: SuiteDocument, inherited: TeacherSide): TeacherSide {
  const { value, errorAt } = suite;
  const side = { ...inherited };
  for (const field of PROGRAM_FIELDS)
    if (value[field] !== undefined) side[field] = locate(suite, [field], value[field]);
  if (value.files !== undefined) side.files = [value.files].flat().map((path) => locate(suite, ['files'], path));
  if (value.mistakes) {
    const own = Object.entries(value.mistakes).map(([name, { program, says }]) => ({
      name,
      says,
      program: locate(suite, ['mistakes', name, 'program'], program),
    }));
    side.mistakes = [...(inherited.mistakes ?? []).filter(({ name }) => !Object.hasOwn(value.mistakes!, name)), ...own];
  }
  if (value.tests !== undefined) side.tests = readTestsSource(suite, side);
  else if (value.framework !== undefined) throw errorAt(['framework'], '"framework" needs "tests" beside it');
  const exposed = programsOf(side).find((program) => side.files?.some((folder) => isWithin(program, folder)));
  if (exposed !== undefined) {
    throw errorAt(['files'], `${quote(exposed)} lies in "files", which every student's program can read; move it out`);
  }
  return side;
}
