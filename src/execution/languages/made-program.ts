// Finding the program among the files that someone else's build command made.
import { posix } from 'node:path';
import { endingOf, isHeader, LANGUAGES } from '../../languages/table';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { visible } from '../../text/visible';
import { someOf } from '../../text/words';
import { asTyped, needsPerson } from '../building';
import type { Built } from '../recipe';
import { isTest } from './source';

/** The program is copied to this fixed name, so that the run command is known before the build has run. */
export const MADE_PROGRAM = '.program';

const MAGIC_NUMBERS = ['7f454c46', 'cffaedfe', 'cafebabe', '4d5a9000'];
const OBJECT_ENDINGS = LANGUAGES.flatMap(({ build, products = [] }) => (build === undefined ? [] : products));
const NOT_A_PROGRAM = /\.(?:so[.\d]*|dylib|dll|o|a)$|(?:^|\/)CMakeFiles\//;

const isBinary = ({ content }: ProgramFile): boolean => MAGIC_NUMBERS.includes(content.toString('hex', 0, 4));

/** Without the programs and objects of the student's own last build, which make might take to be up to date. */
export function withoutOldBinaries(files: readonly ProgramFile[]): ProgramFile[] {
  const stemOf = ({ path }: ProgramFile): string => posix.parse(path).name;
  const sourceStems = new Set(files.filter((file) => !isBinary(file) && !isHeader(file.path)).map(stemOf));
  const isOld = (file: ProgramFile): boolean =>
    OBJECT_ENDINGS.includes(endingOf(file.path))
      ? sourceStems.has(stemOf(file))
      : isBinary(file) && !NOT_A_PROGRAM.test(file.path);
  return files.filter((file) => !isOld(file));
}

/** The new programs among the files that a build left. */
export function programsMade(before: readonly ProgramFile[], after: readonly ProgramFile[]): ProgramFile[] {
  const old = new Set(before.map(({ path }) => path));
  return after.filter(({ path, executable }) => executable && !old.has(path) && !NOT_A_PROGRAM.test(path));
}

function chooseProgram(made: ProgramFile[], named: string | undefined): ProgramFile | BuildProblem {
  const choices = [
    made.filter(({ path }) => path === named || posix.basename(path) === named),
    made.filter((file) => file === made.find(({ content }) => content.equals(file.content))),
    made.filter(({ path }) => !isTest(path) && !/^tests?$/.test(posix.basename(path))),
    made.filter(({ path }) => posix.basename(path) === 'main'),
  ];
  const [program] = choices.find(({ length }) => length === 1) ?? [];
  if (program) return program;
  if (made.length === 0) return needsPerson('the build ended well, but made no program to run');
  const names = someOf(made.map(({ path }) => visible(path)).sort(), 5);
  return needsPerson(`the program to run cannot be told: the build made ${names}; name it as "run" in suite.json`);
}

/** Runs a build, and copies the program that it made to `MADE_PROGRAM`. `named` is the suite's name for that program. */
export async function buildAndFindProgram(
  build: (files: readonly ProgramFile[]) => Promise<Built>,
  files: readonly ProgramFile[],
  named: string | undefined,
  shown: { language: string; build?: string },
): Promise<Built> {
  const fresh = withoutOldBinaries(files);
  const built = await build(fresh);
  if ('problem' in built) return built;
  const program = chooseProgram(programsMade(fresh, built.files), named);
  if ('verdict' in program) return { problem: program };
  const commands = { ...shown, run: asTyped([`./${program.path}`]) };
  return { ...built, files: [...built.files, { ...program, path: MADE_PROGRAM }], commands };
}
