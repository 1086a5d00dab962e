// Building and running by the commands in suite.json.
import { basename, posix } from 'node:path';
import { UserError } from '../../errors';
import { digest } from '../../files/digest';
import { isMakefile } from '../../languages/table';
import type { BuildProblem, Input, ProgramFile, Run } from '../../model/program';
import { quote, visible } from '../../text/visible';
import { someOf } from '../../text/words';
import { BUILD_RUNNER, buildError, buildJob } from '../building';
import { suspectSuite, withSamples } from '../control';
import { programsMade } from '../languages/made-program';
import type { Machine } from '../machine';
import type { Command } from '../process/command';
import type { Job } from '../process/job';
import type { Built } from '../recipe';
import { joinEnvironments } from '../toolchain/environment';
import { C_COMPILER } from '../toolchain/installations';
import { isToolName, suitesToolMissedBy, toolsMissedBy } from '../toolchain/missing-tools';
import { jvmEnvironment, jvmFlags, withoutJvmNotices } from '../toolchain/runtimes';
import { runScriptedBuild } from '../toolchain/scripted-build';
import { environmentOf, toolsBehind } from '../toolchain/tools';
import type { BuildStep, RecipeOptions, RunStep } from './steps';
import { adviceOnMissing, type SuiteCommand } from './suite-command';

const isScript = ({ path, content }: ProgramFile): boolean =>
  isMakefile(path) || /(?:^|\/)CMakeLists\.txt$|\.(?:sh|mk)$/i.test(path) || content.toString('latin1', 0, 2) === '#!';

/** The texts of the scripts among some files, which may start any tool. */
export const scriptsIn = (files: readonly ProgramFile[]): string[] =>
  files.filter(isScript).map(({ content }) => content.toString('utf8', 0, 65536));

/** The file of the working folder that a command starts, as `./sum` does. */
export const ownProgramOf = ({ firstProgram }: SuiteCommand): string | undefined =>
  firstProgram === undefined || isToolName(firstProgram) ? undefined : posix.normalize(firstProgram);

const teachersScriptsIn = (files: readonly ProgramFile[], { teacherFiles }: RecipeOptions): string[] =>
  scriptsIn(files.filter(({ path }) => teacherFiles.includes(path)));

/** A compiler that is given the program's name always makes it, so only a student's script can be to blame. */
function whyNoProgram(wanted: string, made: ProgramFile[], build: SuiteCommand): BuildProblem {
  const instead = `, but ${someOf(made.map(({ path }) => visible(path)))}`;
  const isAllCompilers = build.tools.every(({ name }) => C_COMPILER.test(basename(name)) || name === 'rustc');
  if (build.firstProgram !== undefined && isToolName(build.firstProgram) && isAllCompilers) {
    throw new UserError(`"run" starts ${quote(wanted)}, and "build" does not make that${instead}; mend suite.json`);
  }
  return buildError(`the build did not make ${visible(wanted)}${instead}`);
}

/** `wanted` is the file that the suite's `run` starts, if it starts one. */
export async function suiteBuildStep(
  command: SuiteCommand,
  wanted: string | undefined,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): Promise<BuildStep> {
  const { purpose, teacherFiles, build = '', run = '' } = options;
  const { variables } = command;
  const tools = [...command.tools, ...(await toolsBehind([build, run, ...scriptsIn(files)], machine))];
  const suitesWords = [build, run, ...teachersScriptsIn(files, options), ...Object.values(variables)];
  const settings = { argv: command.command.argv(), tools, variables, suitesWords, teacherFiles, purpose, machine };
  return {
    identity: digest(command.identity, wanted ?? '', ...tools.map(({ stamp }) => stamp)),
    tools,
    async build(sources) {
      const built = await runScriptedBuild({ ...settings, files: sources });
      if ('problem' in built || wanted === undefined || built.files.some(({ path }) => path === wanted)) return built;
      const made = programsMade(sources, built.files);
      // If the build made no program at all, a case may bring it among its own files.
      return made.length > 0 ? { problem: whyNoProgram(wanted, made, command) } : built;
    },
  };
}

const firstWordsOf = (scripts: readonly string[]): string[] =>
  scripts.flatMap((text) => text.match(/(?<=(?:^|[;|&(`]|\b(?:then|else|do|exec) )\s*)[\w./+-]+/gm) ?? []);

function inputFileOf({ bytes, file = 'input.txt', path = basename(file) }: Input, command: Command): ProgramFile {
  return { path: command.embedsInput ? path.replace(/[^\w./]/g, '_') : path, content: bytes };
}

export function suiteRunStep(
  { command, tools, variables, identity, unseenFiles }: SuiteCommand,
  buildStep: BuildStep,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): RunStep {
  const environment = joinEnvironments(environmentOf([...tools, ...buildStep.tools], machine), variables);
  const suitesWords = [command.text, ...teachersScriptsIn(files, options), ...Object.values(variables)];

  function suitesFaultIn(run: Run): string | undefined {
    const tool = suitesToolMissedBy(run, suitesWords, environment, machine);
    if (tool !== undefined && !files.some(({ path }) => path === tool))
      return `the suite's "run" failed: ${adviceOnMissing(tool)}`;
    const unseen = run.code !== 0 && unseenFiles.find((path) => run.stderr.includes(path));
    if (!unseen) return undefined;
    return (
      `the suite's "run" names ${visible(unseen)}, which programs cannot see; ` +
      'put it in the suite\'s "files" folder, or show it with --sandbox-allow'
    );
  }

  let samplesBuilt: Promise<Built> | undefined;
  async function runControl({ argv, env, stdin, limits, files: ofCase = [] }: Job): Promise<Run | undefined> {
    const built = await (samplesBuilt ??= buildStep.build(withSamples(files, options.teacherFiles)));
    if ('problem' in built) return undefined;
    const pool = machine.pool(BUILD_RUNNER);
    return pool.run({ ...buildJob(argv, [...built.files, ...ofCase], env), stdin, limits }).finally(() => pool.close());
  }

  return {
    identity,
    shown: command.shown,
    start(input, limits) {
      const inputFile = command.namesInput ? inputFileOf(input, command) : undefined;
      return {
        argv: command.argv(inputFile && `./${inputFile.path}`, input.args),
        environment: joinEnvironments(environment, jvmEnvironment(jvmFlags(limits))),
        ...(inputFile ? { files: [inputFile] } : { stdin: input.bytes }),
      };
    },
    async review(run, job) {
      const undecided = await suspectSuite(run, suitesFaultIn, () => runControl(job));
      // A driver may need the student's code before it reaches a tool. Then it is enough that it would start that tool.
      const wouldStart = (tool: string): boolean => firstWordsOf(suitesWords).includes(tool);
      const obstacle =
        undecided !== undefined && toolsMissedBy(run, environment, machine).every(wouldStart) && undecided;
      const [stdout, stderr] = [withoutJvmNotices(run.stdout), withoutJvmNotices(run.stderr)];
      return { ...run, stdout, stderr, ...(obstacle && { obstacle }) };
    },
  };
}
