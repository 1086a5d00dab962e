import { posix } from 'node:path';
import type { BuildProblem, ProgramFile, Run } from '../../model/program';
import { visible } from '../../text/visible';
import { buildProblem, hasSucceeded, runCompiler } from '../building';
import { wordsOfVariable } from '../compiler';
import { IS_WINDOWS } from '../process/programs';
import type { Built } from '../recipe';
import type { Language, Plan, Project } from './language';
import { needsPerson, reworded } from './problems';
import { quickFlags } from './quick-build';
import { EXPLAIN_FLAGS } from './sanitisers';
import { COMMENTS_AND_STRINGS, isTest, perSource, reachedFrom, type Source } from './source';
import { environmentOf, requireTool } from './toolchain';
import { warningsIn } from './warnings';

const HEADER = /\.(?:h|hh|hpp|hxx|tpp|ipp|inl)$/i;
const MAIN = /(?<![\w.:>])main(?=\s*\((?:[^(){};]){0,200}\)\s*(?:\{|try\b|->|noexcept\b|int\s+argc))/g;
const LINK_FAILED = /collect2|linker|\bld\b/;
/** What a `main` is called when another file starts the program. */
const SET_ASIDE = 'main_set_aside_';

const DIALECTS = {
  c: { variable: 'CC', compilers: ['gcc', 'cc', 'clang'], standard: 'gnu17' },
  'c++': { variable: 'CXX', compilers: ['g++', 'c++', 'clang++'], standard: 'gnu++17' },
};

const includedNames = perSource(({ codeAndStrings }) => {
  const includes = codeAndStrings.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm);
  return new Set([...includes].map(([, path]) => posix.basename(path!)));
});

const hasMain = (source: Source): boolean => source.code.search(MAIN) >= 0;

/** The files that are handed to the compiler: not another program's, and none that comes in by `#include`. */
function unitsOf({ start, sources }: Project): Source[] {
  const used = new Set(reachedFrom(start, sources));
  const isBackup = (source: Source): boolean =>
    source.folder !== start.folder &&
    sources.some(({ name, folder }) => name === start.name && folder === source.folder);
  const isWanted = (source: Source): boolean => {
    if (source === start) return true;
    if (HEADER.test(source.path) || isBackup(source)) return false;
    if (used.has(source)) return true;
    if (source.isTeachers) return !hasMain(source);
    return hasMain(source) ? start.isTeachers && !isTest(source.path) : true;
  };
  const wanted = sources.filter(isWanted);
  const includers = [...wanted, ...sources.filter(({ path }) => HEADER.test(path))];
  const isIncluded = (source: Source): boolean => includers.some((user) => includedNames(user).has(source.name));
  return wanted.filter((source) => source === start || !isIncluded(source));
}

/** The files as the compiler gets them, with no `main` but the start's. */
function prepared(files: readonly ProgramFile[], { start, sources }: Project): ProgramFile[] {
  return files.map((file) => {
    const source = sources.find(({ path }) => path === file.path);
    if (!source || source === start || !hasMain(start) || !hasMain(source)) return file;
    const places = new Set([...source.code.matchAll(MAIN)].map(({ index }) => index));
    const name = SET_ASIDE + sources.indexOf(source);
    return {
      ...file,
      content: Buffer.from(source.text.replace(/main/g, (word, at: number) => (places.has(at) ? name : word))),
    };
  });
}

/** Two versions of one file, such as stack.c and stack_old.c, are no error of the student's code. */
function copiesAmong(units: Source[], problem: BuildProblem): BuildProblem | undefined {
  if (!/multiple definition|duplicate symbol/.test(problem.detail)) return undefined;
  for (const unit of units) {
    const copy = units.find((other) => other !== unit && other.stem.toLowerCase().startsWith(unit.stem.toLowerCase()));
    if (!copy) continue;
    const pair = `${visible(unit.path)} and ${visible(copy.path)}`;
    return needsPerson(`${pair} look like two versions of one file; remove one`, problem.detail);
  }
  return undefined;
}

async function plan(project: Project): Promise<Plan> {
  const { start, sources, purpose, machine } = project;
  const units = unitsOf(project);
  const dialect = units.every(({ language }) => language === C) ? 'c' : 'c++';
  const { variable, compilers, standard } = DIALECTS[dialect];
  const [named, ...variableFlags] = wordsOfVariable(variable);
  const compiler = await requireTool(named ? [named] : compilers, dialect.toUpperCase(), machine);
  const choices = dialect === start.language.name ? project.choices : {};

  const given = [...variableFlags, ...(choices.flags ?? [])];
  const isLibrary = (flag: string): boolean => /^-l./.test(flag);
  const flags = [`-std=${choices.standard ?? standard}`, '-O2', ...given.filter((flag) => !isLibrary(flag))];
  const headerFolders = new Set(sources.flatMap(({ path, folder }) => (HEADER.test(path) ? folder : [])));
  const isFlat = sources.every(({ folder }) => folder === start.folder);
  const searched = isFlat ? [] : [...headerFolders].flatMap((folder) => ['-iquote', folder]);
  const taken = new Set(project.files.map(({ path }) => path.split('/')[0]));
  const program = `${taken.has('program') ? 'program.out' : 'program'}${IS_WINDOWS ? '.exe' : ''}`;
  const wordsFor = (inputs: Source[]): string[] => [
    ...[...searched, '-o', program],
    ...(inputs.every(({ path }) => /\.(?:c|cc|cpp|cxx)$/.test(path)) ? [] : ['-x', dialect]),
    ...inputs.map(({ argument }) => argument),
    ...[...given.filter(isLibrary), '-lm', '-pthread'],
  ];

  async function build(files: readonly ProgramFile[]): Promise<Built> {
    const compile = (extra: string[], inputs = units): Promise<Run> => {
      const argv = [compiler.path, ...flags, ...extra, ...wordsFor(inputs)];
      return runCompiler(machine, argv, prepared(files, project), environmentOf([compiler], machine));
    };
    const extra = purpose === 'explain' ? EXPLAIN_FLAGS : [];
    const quick = await quickFlags({ compiler, flags: [...flags, ...extra], dialect, units, machine });
    let run = await compile([...extra, ...quick]);
    // The command that we show has the last word on whether it builds, and gives the errors that the student would see.
    const mayDiffer = quick.includes('-include') || (quick.length > 0 && LINK_FAILED.test(String(run.stderr)));
    if (mayDiffer && run.ending === 'exit' && run.code !== 0) run = await compile(extra);
    if (hasSucceeded(run)) {
      const built = [...files, ...run.files.filter(({ path }) => path === program)];
      if (purpose === 'grade') return { files: built };
      const own = files.filter(({ path }) => sources.some((source) => source.path === path && !source.isTeachers));
      return { files: built, findings: warningsIn(run, own) };
    }
    const problem = reworded(buildProblem(run, [compiler.name]), (text) =>
      text.replace(new RegExp(`${SET_ASIDE}\\d+`, 'g'), 'main'),
    );
    const mayHaveStrays = units.length > 1 && purpose === 'grade' && !start.isTeachers;
    if (mayHaveStrays && hasSucceeded(await compile([], [start]))) {
      const message = `${visible(start.path)} builds alone, but not with the other files, which may be no part of it`;
      return { problem: needsPerson(message, problem.detail) };
    }
    return { problem: copiesAmong(units, problem) ?? problem };
  }

  return {
    tools: [compiler],
    shown: { build: [posix.basename(compiler.name), ...flags, ...wordsFor(units)], run: [`./${program}`] },
    build,
    argv: () => [`./${program}`],
  };
}

const FAMILY = {
  family: 'c',
  commentsAndStrings: COMMENTS_AND_STRINGS.c,
  isCompiled: true,
  isStart: (source: Source) => !HEADER.test(source.path) && hasMain(source),
  uses: (user: Source, other: Source) =>
    [other.name, `${other.stem}.h`, `${other.stem}.hpp`].some((name) => includedNames(user).has(name)),
  plan,
};

export const C: Language = {
  ...FAMILY,
  name: 'c',
  title: 'C',
  files: /\.[ch]$/,
  sample: { 'main.c': '#include <stdio.h>\nint main(void) { return fflush(stdout); }\n' },
};

export const CPP: Language = {
  ...FAMILY,
  name: 'c++',
  title: 'C++',
  files: /\.(?:c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|tpp|ipp|inl)$/i,
  sample: { 'main.cpp': '#include <new>\nint main() { delete new int; }\n' },
};
