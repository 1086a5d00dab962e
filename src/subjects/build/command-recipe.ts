import { UserError } from '../../errors';
import { digest } from '../../files/digest';
import { selectProject } from '../../submissions/select';
import { quote } from '../../text/visible';
import { cleanInput, inputFiles } from '../input';
import type { Machine } from '../../execution/machine';
import type { Command } from '../../execution/process/command';
import { limitsFor } from '../outcome';
import { findProgram, stampOf } from '../../execution/process/programs';
import { buildProblem, hasSucceeded, type Recipe, runBuild } from './recipe';

/** A tool that is missing is the machine's fault, and must not cost a whole class its marks. */
function checkTool({ program }: Command, machine: Machine): void {
  if (program === undefined || !/^(?:\/|[^/]*$)/.test(program)) return;
  const found = findProgram(program, machine.searchPath);
  if (found !== undefined && machine.shows(found)) return;
  const outside = findProgram(program);
  throw new UserError(
    outside === undefined
      ? `the command ${quote(program)} was not found; write ./${program} if it is a file of the submission`
      : `${outside} is outside the sandbox; show its folder with --sandbox-allow DIR`,
  );
}

/** Stamps of the programs and scripts that a command names, and of the compilers that a makefile may call. */
function toolStamps(commands: Command[], machine: Machine): string[] {
  const words = commands.flatMap((command) =>
    // A file that is only written to changes nothing.
    command.text
      .replace(/>\s*\S+/g, ' ')
      .split(/[\s;|&()<'"]+/)
      .concat(command.program ?? []),
  );
  return [...words, 'cc', 'c++', 'gcc', 'g++', 'javac'].flatMap((word) => {
    const isOwnFile = word === '' || /^[^/].*\//.test(word);
    const path = isOwnFile ? undefined : word.startsWith('/') ? word : findProgram(word, machine.searchPath);
    return path === undefined ? [] : [stampOf(path)];
  });
}

/** Any other assignment: all the student's files, with the suite's own `build` and `run`. */
export function commandRecipe(build: Command | undefined, run: Command, machine: Machine): Recipe {
  const commands = build ? [build, run] : [run];
  for (const command of commands) checkTool(command, machine);
  return {
    identity: digest('commands', build?.text ?? '', run.text, ...toolStamps(commands, machine)),
    requiredGlobals: [],
    compileWith: { flags: build?.words.filter((word) => /^-(?:std=|[ID].)/.test(word)) ?? [], files: [] },
    select: selectProject,
    async build(sources) {
      if (!build) return { files: sources };
      const result = await runBuild(machine, build.argv(), sources);
      return hasSucceeded(result) ? { files: result.files } : { problem: buildProblem(result, build.argv()) };
    },
    jobFor(testCase) {
      const limits = limitsFor(testCase);
      if (!run.namesInput) return { argv: run.argv(), stdin: cleanInput(testCase), limits };
      const files = inputFiles(testCase, run);
      return { argv: run.argv(`./${files[0].path}`), files, limits };
    },
  };
}
