// Building and running by the files' language.
import type { BuildProblem, ProgramFile } from '../../model/program';
import { asTyped } from '../building';
import { trySample } from '../control';
import { recognise } from '../languages/recognise';
import { type Commands, fromWorkingFolder, type Project } from '../languages/source';
import type { Machine } from '../machine';
import type { Built } from '../recipe';
import { joinEnvironments } from '../toolchain/environment';
import { withoutJvmNotices } from '../toolchain/runtimes';
import { environmentOf } from '../toolchain/tools';
import { ownLanguageSteps } from './own-language-steps';
import type { RecipeOptions, Steps } from './steps';

async function build(commands: Commands, project: Project, files: readonly ProgramFile[]): Promise<Built> {
  const { main, choices, purpose, machine } = project;
  const built = (await commands.build?.(files)) ?? { files: [...files] };
  // A failed build, or a flag that only a run would refuse, may be the fault of the machine or the suite.
  const isInDoubt = 'problem' in built ? built.problem.verdict === 'build-error' : !!choices.flags;
  if (isInDoubt && purpose === 'grade') await trySample(main.language, choices, machine);
  return built;
}

export async function languageSteps(
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): Promise<Steps | BuildProblem> {
  const { purpose, teacherFiles, languages = {}, workingFolder } = options;
  const found = await recognise(files, options);
  if ('verdict' in found) return found;
  const { main, sources } = found;
  if (main.language.isOwn) return ownLanguageSteps(found, files, options, machine);
  const project = {
    main,
    sources,
    files,
    teacherFiles,
    workingFolder,
    choices: languages[main.language.name] ?? {},
    purpose,
    machine,
  };
  const commands = await main.adapter.commandsFor(project);
  const { shown, tools } = commands;
  const identity = JSON.stringify([shown.build, tools.map(({ stamp }) => stamp), main.path, project.choices]);
  // A Python file in a folder may import one from the top, as it can in an editor.
  const environment = joinEnvironments(
    environmentOf(tools, machine),
    main.folder === '.' ? undefined : { PYTHONPATH: fromWorkingFolder(project, '.') },
  );
  return {
    build: {
      identity,
      tools,
      shown: { language: main.language.title, ...(shown.build && { build: asTyped(shown.build) }) },
      build: (handedIn) => build(commands, project, handedIn),
    },
    run: {
      identity: JSON.stringify([shown.run, workingFolder]),
      shown: (workingFolder === undefined ? '' : `${asTyped(['cd', workingFolder])} && `) + asTyped(shown.run),
      start: ({ args = [], bytes }, limits) => ({
        argv: [...commands.argv(limits), ...args],
        environment,
        stdin: bytes,
        workingFolder,
      }),
      async review(run) {
        // A program that fails before it has printed anything may never have been started.
        const isInDoubt =
          run.ending === 'not-started' || (run.ending === 'exit' && run.code !== 0 && run.stdout.length === 0);
        if (isInDoubt && purpose === 'grade') await trySample(main.language, project.choices, machine);
        return { ...run, stderr: withoutJvmNotices(run.stderr) };
      },
    },
  };
}
