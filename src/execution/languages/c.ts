import { posix } from 'node:path';
import { isHeader } from '../../languages/table';
import type { BuildProblem, ProgramFile, Run } from '../../model/program';
import { oncePer } from '../../once-per';
import { visible } from '../../text/visible';
import { buildProblem, hasSucceeded, needsPerson, reworded, runCompiler } from '../building';
import type { Built } from '../recipe';
import { CPP, requireCompiler } from '../toolchain/compiler';
import { betterOf, lenientFlags, wasRefused } from '../toolchain/leniency';
import { quickFlags } from '../toolchain/precompiled-headers';
import { PURPOSE_FLAGS } from '../toolchain/sanitisers';
import { environmentOf } from '../toolchain/tools';
import { warningsIn } from '../toolchain/warnings';
import { commandLine, fillIn, programNameAmong } from './plain';
import {
  type Adapter,
  type Commands,
  fromWorkingFolder,
  isTest,
  type Project,
  reachedFrom,
  type SourceFile,
} from './source';

const MAIN = /(?<![\w.:>])main(?=\s*\((?:[^(){};]){0,200}\)\s*(?:\{|try\b|->|noexcept\b|int\s+argc))/g;
const LINK_FAILED = /collect2|linker|\bld\b/;
/** A `main` function is renamed to this when another file starts the program. */
const SET_ASIDE = 'main_set_aside_';

/** The endings that every compiler knows. Files with any other need `-x`. */
const USUAL_ENDING = /\.(?:c|cc|cpp|cxx)$/;

/** In lower case, since the code may have been written where letter case does not count. */
export const includedNames = oncePer(({ codeAndStrings }: SourceFile) => {
  const includes = codeAndStrings.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm);
  return new Set([...includes].map(([, path]) => posix.basename(path!.replaceAll('\\', '/')).toLowerCase()));
});

const hasMain = (source: SourceFile): boolean => source.code.search(MAIN) >= 0;

/** The translation units. Other programs' files are left out, and so is any file that comes in by `#include`. */
function unitsOf({ main, sources }: Project): SourceFile[] {
  const used = new Set(reachedFrom(main, sources));
  const isBackup = (source: SourceFile): boolean =>
    source.folder !== main.folder && sources.some(({ name, folder }) => name === main.name && folder === source.folder);
  const isWanted = (source: SourceFile): boolean => {
    if (source === main) return true;
    if (isHeader(source.path) || isBackup(source)) return false;
    if (used.has(source)) return true;
    if (source.isTeachers) return !hasMain(source);
    return hasMain(source) ? main.isTeachers && !isTest(source.path) : true;
  };
  const wanted = sources.filter(isWanted);
  const includers = [...wanted, ...sources.filter(({ path }) => isHeader(path))];
  const isIncluded = (source: SourceFile): boolean =>
    includers.some((user) => includedNames(user).has(source.name.toLowerCase()));
  return wanted.filter((source) => source === main || !isIncluded(source));
}

/** The files as the compiler gets them, with every `main` function renamed but the main file's. */
function prepared(files: readonly ProgramFile[], { main, sources }: Project): ProgramFile[] {
  return files.map((file) => {
    const source = sources.find(({ path }) => path === file.path);
    if (!source || source === main || !hasMain(main) || !hasMain(source)) return file;
    const places = new Set([...source.code.matchAll(MAIN)].map(({ index }) => index));
    const name = SET_ASIDE + sources.indexOf(source);
    return {
      ...file,
      content: Buffer.from(source.text.replace(/main/g, (word, at: number) => (places.has(at) ? name : word))),
    };
  });
}

/** Two versions of one file, such as stack.c and stack_old.c, are no error in the student's code. */
function copiesAmong(units: SourceFile[], problem: BuildProblem): BuildProblem | undefined {
  if (!/multiple definition|duplicate symbol/.test(problem.detail)) return undefined;
  for (const unit of units) {
    const copy = units.find((other) => other !== unit && other.stem.toLowerCase().startsWith(unit.stem.toLowerCase()));
    if (!copy) continue;
    const pair = `${visible(unit.path)} and ${visible(copy.path)}`;
    return needsPerson(`${pair} look like two versions of one file; remove one`, problem.detail);
  }
  return undefined;
}

async function commandsFor(project: Project): Promise<Commands> {
  const { main, sources, purpose, machine } = project;
  const units = unitsOf(project);
  const language = units.some((unit) => unit.language === CPP) ? CPP : main.language;
  const choices = language === main.language ? project.choices : {};
  const { tool, flags: variableFlags } = await requireCompiler(language, machine);

  const isLibrary = (flag: string): boolean => /^-l./.test(flag);
  const given = [...variableFlags, ...(choices.flags ?? [])];
  const flags = given.filter((flag) => !isLibrary(flag));
  const headerFolders = new Set(sources.flatMap(({ path, folder }) => (isHeader(path) ? folder : [])));
  const isFlat = sources.every(({ folder }) => folder === main.folder);
  const searched = isFlat ? [] : [...headerFolders].flatMap((folder) => ['-iquote', folder]);
  const fixed = { standard: choices.standard ?? language.standard, program: programNameAmong(project.files) };
  const commandFor = (extra: string[], inputs = units) => {
    const dialect = inputs.every(({ path }) => USUAL_ENDING.test(path)) ? [] : ['-x', language.name];
    const files = [...dialect, ...inputs.map(({ argument }) => argument), ...given.filter(isLibrary)];
    return commandLine(language.build!, { ...fixed, flags: [...flags, ...extra, ...searched], files }, language, [
      tool,
    ]);
  };

  async function build(files: readonly ProgramFile[]): Promise<Built> {
    const compile = (extra: string[], inputs = units): Promise<Run> =>
      runCompiler(machine, commandFor(extra, inputs).argv, prepared(files, project), environmentOf([tool], machine));
    const extra = PURPOSE_FLAGS[purpose];
    const [, ...compileFlags] = fillIn(language.build!.split(' -o ')[0]!, { ...fixed, flags: [...flags, ...extra] });
    const texts = units.map(({ text }) => text);
    const quick = language === CPP ? await quickFlags({ tool, flags: compileFlags }, texts, purpose, machine) : [];
    let run = await compile([...extra, ...quick]);
    // If the quick flags may be to blame, build again without them, so that the errors are those the student would see.
    const mayDiffer = quick.includes('-include') || (quick.length > 0 && LINK_FAILED.test(String(run.stderr)));
    if (mayDiffer && wasRefused(run)) run = await compile(extra);
    const lenient = wasRefused(run) ? await lenientFlags(tool, language === CPP ? 'c++' : 'c', machine) : [];
    // The command has a standard of its own.
    const allowing = lenient.filter((flag) => !flag.startsWith('-std='));
    if (allowing.length > 0) run = betterOf(run, await compile([...allowing, ...extra]));
    if (hasSucceeded(run)) {
      const built = [...files, ...run.files.filter(({ path }) => path === fixed.program)];
      if (purpose === 'grade') return { files: built };
      const own = files.filter(({ path }) => sources.some((source) => source.path === path && !source.isTeachers));
      return { files: built, findings: warningsIn(run, own) };
    }
    const problem = reworded(buildProblem(run, [tool.name]), (text) =>
      text.replace(new RegExp(`${SET_ASIDE}\\d+`, 'g'), 'main'),
    );
    return { problem: copiesAmong(units, problem) ?? problem };
  }

  const run = fillIn(language.run, { program: fromWorkingFolder(project, fixed.program) });
  return { tools: [tool], shown: { build: commandFor([]).shown, run }, build, argv: () => run };
}

export const C: Adapter = {
  couldBeMain: (source) => !isHeader(source.path) && hasMain(source),
  uses: (user, other) =>
    [other.name, `${other.stem}.h`, `${other.stem}.hpp`].some((name) => includedNames(user).has(name.toLowerCase())),
  commandsFor,
};
