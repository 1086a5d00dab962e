import { basename } from 'node:path';
import { UserError } from '../../errors';
import { digest } from '../../files/digest';
import type { BuildProblem, Input, ProgramFile } from '../../model/program';
import { quote, visible } from '../../text/visible';
import { someOf } from '../../text/words';
import type { Machine } from '../machine';
import type { Command } from '../process/command';
import type { Recipe } from '../recipe';
import { type Builder, impliedBuilder, ownProgramOf, suitesBuilder, wordsOf } from './builders';
import { joinEnvironments } from './environment';
import { C_COMPILER } from './installations';
import { jobOf } from './jobs';
import { programsMade } from './made-program';
import { isToolName, stopIfLibraryIsMissing, toolsMissedBy } from './missing-tools';
import type { RecipeOptions } from './options';
import { studentsFault } from './problems';
import { jvmEnvironment, jvmFlags, withoutJvmNotices } from './runtimes';
import { isNamedIn } from './scripted-build';
import { adviceOnMissing, type SuiteCommand, suiteCommand } from './suite-command';
import { environmentOf } from './toolchain';

/** A compiler that was given the program's name always makes it, so only a script of the student's can be to blame. */
function whyNoProgram(wanted: string, made: ProgramFile[], build: SuiteCommand): BuildProblem {
  const instead = `, but ${someOf(made.map(({ path }) => visible(path)))}`;
  const isAllCompilers = build.tools.every(({ name }) => C_COMPILER.test(basename(name)) || name === 'rustc');
  if (build.firstProgram !== undefined && isToolName(build.firstProgram) && isAllCompilers) {
    throw new UserError(`"run" starts ${quote(wanted)}, and "build" does not make that${instead}; mend suite.json`);
  }
  return studentsFault(`the build did not make ${visible(wanted)}${instead}`);
}

function inputFileOf({ bytes, file = 'input.txt', path = basename(file) }: Input, command: Command): ProgramFile {
  return { path: command.embedsInput ? path.replace(/[^\w./]/g, '_') : path, content: bytes };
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
  const wanted = ownProgramOf(run);
  const words = wordsOf(files, options);
  const environment = joinEnvironments(environmentOf([...run.tools, ...builder.tools], machine), run.variables);
  const suitesWords = [...words.suites, ...Object.values(run.variables)];
  const hasSecondChoice = /\|\||\bif\b/.test(words.suites.slice(1).join());

  return {
    identity: digest(builder.identity, run.identity, ...options.teacherFiles),
    buildIdentity: digest(builder.identity, wanted ?? '', ...options.teacherFiles),
    commands: builder.shown && { ...builder.shown, run: runText },
    async build(sources) {
      const built = await builder.build(sources);
      if ('problem' in built || wanted === undefined || built.files.some(({ path }) => path === wanted)) return built;
      const build = options.build === undefined ? undefined : await suiteCommand(options.build, machine);
      const made = programsMade(sources, built.files);
      // Where the build made no program at all, a case may bring it.
      return build && made.length > 0 ? { problem: whyNoProgram(wanted, made, build) } : built;
    },
    jobFor(input, limits) {
      const inputFile = run.command.namesInput ? inputFileOf(input, run.command) : undefined;
      const started = {
        argv: run.command.argv(inputFile && `./${inputFile.path}`, input.args),
        environment: joinEnvironments(environment, jvmEnvironment(jvmFlags(limits))),
        ...(inputFile ? { files: [inputFile] } : { stdin: input.bytes }),
      };
      return jobOf(started, input, limits, { purpose: options.purpose, machine });
    },
    review(ran) {
      const missed = hasSecondChoice && ran.code !== 127 ? [] : toolsMissedBy(ran, environment, machine);
      const suites = missed.find((name) => isNamedIn(suitesWords, name) && !files.some(({ path }) => path === name));
      if (suites !== undefined) throw new UserError(`the suite's "run" failed: ${adviceOnMissing(suites)}`);
      const unseen = ran.code !== 0 && run.unseenFiles.find((path) => ran.stderr.includes(path));
      if (unseen) {
        throw new UserError(
          `the suite's "run" names ${visible(unseen)}, which programs cannot see; ` +
            'put it in the suite\'s "files" folder, or show it with --sandbox-allow',
        );
      }
      stopIfLibraryIsMissing(ran, (library) => words.all.some((text) => text.includes(library.split('.so')[0]!)));
      return { ...ran, stdout: withoutJvmNotices(ran.stdout), stderr: withoutJvmNotices(ran.stderr) };
    },
  };
}
