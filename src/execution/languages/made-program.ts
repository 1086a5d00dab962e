import { posix } from 'node:path';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { visible } from '../../text/visible';
import { someOf } from '../../text/words';
import { needsPerson } from './problems';
import { isTest } from './source';

/** A copy of whatever program a build made, so that a job can be written before the build has run. */
export const MADE_PROGRAM = '.program';

const MAGIC_NUMBERS = ['7f454c46', 'cffaedfe', 'cafebabe', '4d5a9000'];
const OBJECT = /\.(?:o|obj|gch|class)$/i;
const NOT_A_PROGRAM = /\.(?:so[.\d]*|dylib|dll|o|a)$|(?:^|\/)CMakeFiles\//;

const isBinary = ({ content }: ProgramFile): boolean => MAGIC_NUMBERS.includes(content.toString('hex', 0, 4));

/** Without the programs and objects of the student's own last build, which make might take to be up to date. */
export function withoutOldBinaries(files: readonly ProgramFile[]): ProgramFile[] {
  const stemOf = ({ path }: ProgramFile): string => posix.parse(path).name;
  const sourceStems = new Set(files.filter((file) => !isBinary(file) && !/\.h\w*$/.test(file.path)).map(stemOf));
  const isOld = (file: ProgramFile): boolean =>
    OBJECT.test(file.path) ? sourceStems.has(stemOf(file)) : isBinary(file) && !NOT_A_PROGRAM.test(file.path);
  return files.filter((file) => !isOld(file));
}

/** The new programs among the files that a build left. */
export function programsMade(before: readonly ProgramFile[], after: readonly ProgramFile[]): ProgramFile[] {
  const old = new Set(before.map(({ path }) => path));
  return after.filter(({ path, executable }) => executable && !old.has(path) && !NOT_A_PROGRAM.test(path));
}

export function chooseProgram(made: ProgramFile[], named: string | undefined): ProgramFile | BuildProblem {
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
