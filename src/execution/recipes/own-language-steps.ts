// Building and running a language that the suite defines. Its commands are the suite's, with the files' names filled in.
import { posix } from 'node:path';
import { digest } from '../../files/digest';
import { toUtf8 } from '../../files/encoding';
import type { ProgramFile } from '../../model/program';
import { filesBuiltWith } from '../languages/plain';
import type { PossibleMain } from '../languages/recognise';
import type { SourceFile } from '../languages/source';
import type { Machine } from '../machine';
import { Command, isHarmlessPath } from '../process/command';
import type { BuildStep, RecipeOptions, Steps } from './steps';
import { type SuiteCommand, suiteCommand } from './suite-command';
import { ownProgramOf, suiteBuildStep, suiteRunStep } from './suite-steps';

export async function ownLanguageSteps(
  { main, sources }: PossibleMain,
  files: readonly ProgramFile[],
  suiteOptions: RecipeOptions,
  machine: Machine,
): Promise<Steps> {
  const { title, build, run } = main.language;
  const options = { ...suiteOptions, build, run };
  // In `sh -c 'cat {main}'` an inner shell would read the name as code, so it gets a copy with a harmless name.
  const isEmbedded = [build ?? run, run].some((text) => new Command(text, { main: [], files: [] }).embedsNames);
  const needsCopy = ({ path }: SourceFile): boolean => isEmbedded && !isHarmlessPath(path);
  const nameOf = (source: SourceFile): string =>
    needsCopy(source) ? `_${digest(source.path).slice(0, 8)}${posix.extname(source.path)}` : source.argument;
  const names = { main: [nameOf(main)], files: filesBuiltWith(main, sources).map(nameOf) };

  async function filledIn(text: string): Promise<SuiteCommand> {
    const checked = await suiteCommand(text, machine);
    const command = new Command(checked.command.text, names);
    return { ...checked, command, identity: digest(checked.identity, JSON.stringify(names)) };
  }
  const [builder, starter] = [build === undefined ? undefined : await filledIn(build), await filledIn(run)];
  const step = builder && (await suiteBuildStep(builder, ownProgramOf(starter), files, options, machine));
  const prepared = (file: ProgramFile): ProgramFile[] => {
    const source = sources.find(({ path }) => path === file.path);
    const readable = source ? { ...file, content: toUtf8(file.content) } : file;
    return source && needsCopy(source) ? [readable, { ...readable, path: nameOf(source) }] : [readable];
  };
  const buildStep: BuildStep = {
    identity: digest(step?.identity ?? '', JSON.stringify(names)),
    tools: step?.tools ?? [],
    shown: { language: title, ...(builder && { build: builder.command.shown }) },
    build: async (handedIn) => step?.build(handedIn.flatMap(prepared)) ?? { files: handedIn.flatMap(prepared) },
  };
  return { build: buildStep, run: suiteRunStep(starter, buildStep, files, options, machine) };
}
