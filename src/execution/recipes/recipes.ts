// Chooses a build step and a run step for some files, and joins them into a recipe.
import { posix } from 'node:path';
import { digest } from '../../files/digest';
import { isNative } from '../../languages/table';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { buildAndFindProgram, MADE_PROGRAM, programsMade, withoutOldBinaries } from '../languages/made-program';
import { type PossibleMain, possibleMains, recognise } from '../languages/recognise';
import { asSavedOnLinux } from '../languages/source';
import type { Machine } from '../machine';
import { digestNative } from '../native';
import type { Recipe } from '../recipe';
import { joinEnvironments } from '../toolchain/environment';
import { seedEnvironment } from '../toolchain/preloads';
import { runtimeEnvironment, withoutHearingJvmNotices } from '../toolchain/runtimes';
import { jobWithPurpose } from '../toolchain/sanitisers';
import { environmentOf, toolsBehind } from '../toolchain/tools';
import { languageSteps } from './language-steps';
import type { BuildStep, RecipeOptions, Steps } from './steps';
import { type SuiteCommand, suiteCommand } from './suite-command';
import { ownProgramOf, scriptsIn, suiteBuildStep, suiteRunStep } from './suite-steps';

type Files = readonly ProgramFile[];

/** Throws `UserError` when one of the suite's commands needs a tool that jobs cannot start. */
export async function checkCommands({ build, run }: Pick<RecipeOptions, 'build' | 'run'>, machine: Machine) {
  for (const text of [build, run]) if (text !== undefined) await suiteCommand(text, machine);
}

function needsLanguageBuild(run: SuiteCommand, files: Files): boolean {
  const wanted = ownProgramOf(run);
  const lacksProgram = wanted !== undefined && !withoutOldBinaries(files).some(({ path }) => path === wanted);
  return lacksProgram || (run.firstProgram === 'java' && !/\.java\b|-jar\b/.test(run.command.text));
}

/** The main files that would each give another program. There are none where the suite's commands decide. */
export async function mainsToTry(files: Files, options: RecipeOptions, machine: Machine): Promise<PossibleMain[]> {
  const { build, run } = options;
  if (run !== undefined && (build !== undefined || !needsLanguageBuild(await suiteCommand(run, machine), files)))
    return [];
  const mains = await possibleMains(files, options);
  if (run !== undefined) return mains.filter(({ main }) => main.language.build !== undefined);
  const firstNative = mains.find(({ main }) => isNative(main.language));
  // The suite's `build` makes the same native program, whichever of its files is taken for the main one.
  return mains.filter((each) => build === undefined || each === firstNative || !isNative(each.main.language));
}

/** For a suite with only `run`. If that starts a compiled program, the language builds it; otherwise nothing is built. */
async function impliedBuild(
  run: SuiteCommand,
  files: Files,
  options: RecipeOptions,
  machine: Machine,
): Promise<BuildStep | BuildProblem> {
  const wanted = ownProgramOf(run);
  const found = needsLanguageBuild(run, files) ? await languageSteps(files, options, machine) : undefined;
  // A missing script is the student's slip. A missing binary may be ours, for not knowing how to build it.
  if (found && 'verdict' in found && found.verdict === 'not-graded' && posix.extname(wanted ?? '') === '') return found;
  if (!found || 'verdict' in found || found.build.shown?.build === undefined) {
    const tools = await toolsBehind(scriptsIn(files), machine);
    const identity = digest(...tools.map(({ stamp }) => stamp));
    return { identity, tools, build: (sources) => Promise.resolve({ files: [...sources] }) };
  }
  return {
    ...found.build,
    identity: digest(found.build.identity, wanted ?? ''),
    async build(sources) {
      const fresh = withoutOldBinaries(sources);
      const built = await found.build.build(fresh);
      if ('problem' in built) return built;
      const program = programsMade(fresh, built.files).at(-1);
      const needsCopy = wanted !== undefined && program && !built.files.some(({ path }) => path === wanted);
      return {
        files: needsCopy ? [...built.files, { ...program, path: wanted }] : built.files,
        findings: built.findings,
      };
    },
  };
}

/** For a suite with only `build`. A native program is run as it was made, and any other by its language. */
async function withImpliedRun(step: BuildStep, files: Files, options: RecipeOptions, machine: Machine): Promise<Steps> {
  const recognised = await recognise(files, options);
  const language = 'verdict' in recognised ? undefined : recognised.main.language;
  const shown = { language: language?.title ?? 'other', build: options.build };
  const found = language && !isNative(language) ? await languageSteps(files, options, machine) : undefined;
  if (!found || 'verdict' in found) {
    const named = options.languages?.make?.main;
    const environment = environmentOf(step.tools, machine);
    const build: BuildStep['build'] = (sources) => buildAndFindProgram(step.build, sources, named, shown);
    return {
      build: { ...step, identity: digest(step.identity, named ?? ''), build },
      run: {
        identity: '',
        start: ({ args = [], bytes }) => ({ argv: [`./${MADE_PROGRAM}`, ...args], environment, stdin: bytes }),
      },
    };
  }
  const build: BuildStep['build'] = async (sources) => {
    const built = await step.build(sources);
    // The suite's build may have put Java's classes anywhere, so the language's own build runs too.
    return 'problem' in built ? built : found.build.build(built.files);
  };
  return { build: { ...step, identity: digest(step.identity, found.build.identity), shown, build }, run: found.run };
}

async function stepsFor(files: Files, options: RecipeOptions, machine: Machine): Promise<Steps | BuildProblem> {
  const commandOf = async (text?: string) => (text === undefined ? undefined : suiteCommand(text, machine));
  const [build, run] = [await commandOf(options.build), await commandOf(options.run)];
  const suiteBuild = build && (await suiteBuildStep(build, run && ownProgramOf(run), files, options, machine));
  if (!run)
    return suiteBuild ? withImpliedRun(suiteBuild, files, options, machine) : languageSteps(files, options, machine);
  const step = suiteBuild ?? (await impliedBuild(run, files, options, machine));
  return 'verdict' in step ? step : { build: step, run: suiteRunStep(run, step, files, options, machine) };
}

/** How some files are built and started: by the suite's commands, or else by their language. */
export async function recipeFor(
  files: Files,
  options: RecipeOptions,
  machine: Machine,
): Promise<Recipe | BuildProblem> {
  const steps = await stepsFor(files, options, machine);
  if ('verdict' in steps) return steps;
  const { build, run } = steps;
  const buildIdentity = digest(build.identity, options.purpose, ...options.teacherFiles);
  return {
    identity: digest(buildIdentity, run.identity, digestNative('preload')),
    buildIdentity,
    commands: build.shown && run.shown !== undefined ? { ...build.shown, run: run.shown } : undefined,
    async build(sources) {
      const readable = sources.map(asSavedOnLinux);
      const takesAnyJava = `${options.build} ${options.run}`.includes('*.java');
      return build.build(takesAnyJava ? await (await import('../languages/java')).withLegalNames(readable) : readable);
    },
    review: run.review,
    async jobFor(input, limits) {
      const { environment, files: own = [], ...started } = run.start(input, limits);
      const { collect, isAside, seed, partner } = input;
      const seeding = seed === undefined ? undefined : await seedEnvironment(seed, machine);
      const job = {
        ...started,
        limits,
        files: [...own, ...(input.files ?? [])],
        collect,
        partner: partner?.usesTerminal ? withoutHearingJvmNotices(partner) : partner,
        isAside,
        env: joinEnvironments(environment, input.env, runtimeEnvironment(limits), seeding),
      };
      return jobWithPurpose(job, options.purpose, machine);
    },
  };
}
