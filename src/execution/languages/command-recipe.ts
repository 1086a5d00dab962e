import { basename, posix } from 'node:path';
import { UserError } from '../../errors';
import { digest } from '../../files/digest';
import type { BuildProblem, Input, ProgramFile } from '../../model/program';
import { quote, visible } from '../../text/visible';
import { someOf } from '../../text/words';
import { BUILD_LIMITS } from '../building';
import type { Machine } from '../machine';
import type { Command } from '../process/command';
import type { Built, Recipe } from '../recipe';
import { joinEnvironments } from './environment';
import { C_COMPILER } from './installations';
import { jobOf } from './jobs';
import { chooseProgram, MADE_PROGRAM, programsMade, withoutOldBinaries } from './made-program';
import { isToolName, stopIfLibraryIsMissing, toolsMissedBy } from './missing-tools';
import type { RecipeOptions } from './options';
import { studentsFault } from './problems';
import { asTyped, buildByPlan, identityOfPlan, planFor, recognisedRecipe } from './recognised-recipe';
import { CHOOSES_COLLECTOR, jvmEnvironment, jvmFlags, withoutJvmNotices } from './runtimes';
import { isNamedIn, runScriptedBuild } from './scripted-build';
import { adviceOnMissing, type SuiteCommand, suiteCommand } from './suite-command';
import { environmentOf, type Tool, toolsBehind } from './toolchain';

const SCRIPT = /(?:^|\/)(?:(?:GNU)?makefile|CMakeLists\.txt|[^/]*\.(?:sh|mk))$/i;

/** The first half of a recipe. */
interface Builder extends Pick<Recipe, 'identity' | 'build'> {
  shown?: { language: string; build: string };
  tools: Tool[];
}

/** The suite's commands and the scripts among the files: all of them, and those that the teacher wrote. */
function wordsOf(files: readonly ProgramFile[], { build = '', run = '', teacherFiles }: RecipeOptions) {
  const scripts = files.filter(({ path, content }) => SCRIPT.test(path) || content.toString('latin1', 0, 2) === '#!');
  const textsOf = (some: ProgramFile[]) => [
    build,
    run,
    ...some.map(({ content }) => content.toString('utf8', 0, 65536)),
  ];
  return { all: textsOf(scripts), suites: textsOf(scripts.filter(({ path }) => teacherFiles.includes(path))) };
}

async function suitesBuilder(text: string, files: readonly ProgramFile[], options: RecipeOptions, machine: Machine) {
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
const ownProgramOf = ({ firstProgram }: SuiteCommand): string | undefined =>
  firstProgram === undefined || isToolName(firstProgram) ? undefined : posix.normalize(firstProgram);

/** With no `build`, a `run` that starts a compiled program has it built by its language. Any other needs no build. */
async function impliedBuilder(
  run: SuiteCommand,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
) {
  const wanted = ownProgramOf(run);
  const lacksProgram = wanted !== undefined && !withoutOldBinaries(files).some(({ path }) => path === wanted);
  const startsClass = run.firstProgram === 'java' && !/\.java\b|-jar\b/.test(run.command.text);
  const found = lacksProgram || startsClass ? await planFor(files, options, machine) : undefined;
  if (!found || 'verdict' in found || !found.plan.shown.build) {
    if (found && 'verdict' in found && found.message.startsWith('the main file')) return found;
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

/** A compiler that was given the program's name always makes it, so only a script of the student's can be to blame. */
function whyNoProgram(wanted: string, made: ProgramFile[], build: SuiteCommand | undefined): BuildProblem {
  const instead = made.length > 0 ? `, but ${someOf(made.map(({ path }) => visible(path)))}` : '';
  const isAllCompilers = build?.tools.every(({ name }) => C_COMPILER.test(basename(name)) || name === 'rustc');
  if (build?.firstProgram !== undefined && isToolName(build.firstProgram) && isAllCompilers) {
    throw new UserError(`"run" starts ${quote(wanted)}, and "build" does not make that${instead}; mend suite.json`);
  }
  return studentsFault(
    build ? `the build did not make ${visible(wanted)}${instead}` : `there is no ${visible(wanted)}`,
  );
}

function inputFileOf({ bytes, file = 'input.txt' }: Input, command: Command): ProgramFile {
  const name = basename(file);
  return { path: command.embedsInput ? name.replace(/[^\w.]/g, '_') : name, content: bytes };
}

/** For a suite that says how to start a program. */
export async function commandRecipe(
  runText: string,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): Promise<Recipe | BuildProblem> {
  const run = await suiteCommand(runText, machine);
  const builder: Builder | BuildProblem =
    options.build === undefined
      ? await impliedBuilder(run, files, options, machine)
      : await suitesBuilder(options.build, files, options, machine);
  if ('verdict' in builder) return builder;
  const words = wordsOf(files, options);
  const environment = joinEnvironments(environmentOf([...run.tools, ...builder.tools], machine), run.variables);
  const choosesCollector = CHOOSES_COLLECTOR.test(words.all.join());
  const hasSecondChoice = /\|\||\bif\b/.test(words.suites.slice(1).join());

  return {
    identity: digest(builder.identity, run.identity, ...options.teacherFiles),
    commands: builder.shown && { ...builder.shown, run: runText },
    async build(sources) {
      const built = await builder.build(sources);
      const wanted = ownProgramOf(run);
      if ('problem' in built || wanted === undefined || built.files.some(({ path }) => path === wanted)) return built;
      const build = options.build === undefined ? undefined : await suiteCommand(options.build, machine);
      const made = programsMade(sources, built.files);
      // A link is not among the files that come back from a build, and a case may bring the program itself.
      return build && made.length > 0 ? { problem: whyNoProgram(wanted, made, build) } : built;
    },
    jobFor(input, limits) {
      const inputFile = run.command.namesInput ? inputFileOf(input, run.command) : undefined;
      const started = {
        argv: run.command.argv(inputFile && `./${inputFile.path}`, input.args),
        environment: joinEnvironments(environment, jvmEnvironment(jvmFlags(limits, choosesCollector))),
        ...(inputFile ? { files: [inputFile] } : { stdin: input.bytes }),
      };
      return jobOf(started, input, limits, { purpose: options.purpose, machine });
    },
    review(ran) {
      const missed = hasSecondChoice && ran.code !== 127 ? [] : toolsMissedBy(ran, environment, machine);
      const suites = missed.find((name) => isNamedIn([...words.suites, ...Object.values(run.variables)], name));
      if (suites !== undefined) throw new UserError(`the suite's "run" failed: ${adviceOnMissing(suites)}`);
      stopIfLibraryIsMissing(ran, (library) => words.all.some((text) => text.includes(library.split('.so')[0]!)));
      return { ...ran, stdout: withoutJvmNotices(ran.stdout), stderr: withoutJvmNotices(ran.stderr) };
    },
  };
}

/** For a suite with `build` and no `run`: a Java or interpreted program is started by its language, any other as made. */
export async function buildOnlyRecipe(
  buildText: string,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): Promise<Recipe> {
  const builder = await suitesBuilder(buildText, files, options, machine);
  const found = await planFor(files, options, machine);
  if (!('verdict' in found) && !found.plan.argv(BUILD_LIMITS)[0]!.startsWith('./')) {
    const recipe = recognisedRecipe(found.plan, found.project);
    return {
      ...recipe,
      identity: digest(recipe.identity, builder.identity),
      commands: { ...recipe.commands!, build: buildText },
      async build(sources) {
        const built = await builder.build(sources);
        // The suite's build may have put Java's classes anywhere.
        return 'problem' in built ? built : recipe.build(built.files);
      },
    };
  }
  const environment = environmentOf(builder.tools, machine);
  return {
    identity: digest(builder.identity, options.languages?.make?.main ?? '', ...options.teacherFiles),
    async build(sources) {
      const fresh = withoutOldBinaries(sources);
      const built = await builder.build(fresh);
      if ('problem' in built) return built;
      const program = chooseProgram(programsMade(fresh, built.files), options.languages?.make?.main);
      if ('verdict' in program) return { problem: program };
      const language = 'verdict' in found ? 'other' : found.project.start.language.title;
      const commands = { language, build: buildText, run: asTyped([`./${program.path}`]) };
      return { ...built, files: [...built.files, { ...program, path: MADE_PROGRAM }], commands };
    },
    jobFor(input, limits) {
      const started = { argv: [`./${MADE_PROGRAM}`, ...(input.args ?? [])], environment, stdin: input.bytes };
      return jobOf(started, input, limits, { purpose: options.purpose, machine });
    },
  };
}
