// The first half of a recipe whose commands are the suite's.
import { posix } from 'node:path';
import { digest } from '../../files/digest';
import type { ProgramFile } from '../../model/program';
import type { Machine } from '../machine';
import type { Built, Recipe } from '../recipe';
import { programsMade, withoutOldBinaries } from './made-program';
import { isToolName } from './missing-tools';
import type { RecipeOptions } from './options';
import { asTyped, buildByPlan, identityOfPlan, planFor } from './recognised-recipe';
import { runScriptedBuild } from './scripted-build';
import { type SuiteCommand, suiteCommand } from './suite-command';
import { type Tool, toolsBehind } from './toolchain';

const SCRIPT = /(?:^|\/)(?:(?:GNU)?makefile|CMakeLists\.txt|[^/]*\.(?:sh|mk))$/i;

export interface Builder extends Pick<Recipe, 'identity' | 'build'> {
  shown?: { language: string; build: string };
  tools: Tool[];
}

/** The suite's commands and the scripts among the files: all of them, and those that the teacher wrote. */
export function wordsOf(files: readonly ProgramFile[], { build = '', run = '', teacherFiles }: RecipeOptions) {
  const scripts = files.filter(({ path, content }) => SCRIPT.test(path) || content.toString('latin1', 0, 2) === '#!');
  const textsOf = (some: ProgramFile[]) => [
    build,
    run,
    ...some.map(({ content }) => content.toString('utf8', 0, 65536)),
  ];
  return { all: textsOf(scripts), suites: textsOf(scripts.filter(({ path }) => teacherFiles.includes(path))) };
}

export async function suitesBuilder(
  text: string,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
) {
  const { command, tools: named, variables, identity } = await suiteCommand(text, machine);
  const words = wordsOf(files, options);
  const tools = [...named, ...(await toolsBehind(words.all, machine))];
  const { purpose, teacherFiles } = options;
  const suitesWords = [...words.suites, ...Object.values(variables)];
  const settings = { argv: command.argv(), tools, variables, suitesWords, teacherFiles, purpose, machine };
  return {
    identity: digest(identity, ...tools.map(({ stamp }) => stamp)),
    tools,
    build: (sources) => runScriptedBuild({ ...settings, files: sources }),
  } satisfies Builder;
}

/** The file of the working folder that a command starts, as `./sum` does. */
export const ownProgramOf = ({ firstProgram }: SuiteCommand): string | undefined =>
  firstProgram === undefined || isToolName(firstProgram) ? undefined : posix.normalize(firstProgram);

/** With no `build`, a `run` that starts a compiled program has it built by its language. Any other needs no build. */
export async function impliedBuilder(
  run: SuiteCommand,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
) {
  const wanted = ownProgramOf(run);
  const lacksProgram = wanted !== undefined && !withoutOldBinaries(files).some(({ path }) => path === wanted);
  const startsClass = run.firstProgram === 'java' && !/\.java\b|-jar\b/.test(run.command.text);
  const found = lacksProgram || startsClass ? await planFor(files, options, machine) : undefined;
  // A missing script is the student's slip. A missing program may be ours, for not knowing how to build it.
  if (found && 'verdict' in found && found.verdict === 'not-graded' && posix.extname(wanted ?? '') === '') return found;
  if (!found || 'verdict' in found || !found.plan.shown.build) {
    const tools = await toolsBehind(wordsOf(files, options).all.slice(2), machine);
    const build = (sources: readonly ProgramFile[]): Promise<Built> => Promise.resolve({ files: [...sources] });
    return { identity: digest(...tools.map(({ stamp }) => stamp)), tools, build } satisfies Builder;
  }
  const { plan, project } = found;
  return {
    identity: identityOfPlan(plan, project),
    tools: plan.tools,
    shown: { language: project.start.language.title, build: asTyped(plan.shown.build!) },
    async build(sources) {
      const built = await buildByPlan(plan, project, withoutOldBinaries(sources));
      if ('problem' in built) return built;
      const { commands: _, ...kept } = built;
      const program = programsMade(withoutOldBinaries(sources), built.files).at(-1);
      if (wanted === undefined || !program || built.files.some(({ path }) => path === wanted)) return kept;
      return { ...kept, files: [...built.files, { ...program, path: wanted }] };
    },
  } satisfies Builder;
}
