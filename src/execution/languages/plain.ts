// Builds and runs a language from its row in the table alone. The other adapters start from this one.
import { basename } from 'node:path';
import { hasMainFile } from '../../languages/own';
import { isHeader, type Language } from '../../languages/table';
import type { ProgramFile } from '../../model/program';
import { oncePer } from '../../once-per';
import { IS_WINDOWS } from '../process/programs';
import { runScriptedBuild } from '../toolchain/scripted-build';
import { requireTools, type Tool, variableFlagsOf } from '../toolchain/tools';
import { type Adapter, type Commands, fromWorkingFolder, type Project, type SourceFile } from './source';

type Values = Record<string, string | readonly string[] | undefined>;

/** The words of a row's command. A `{name}` that is a whole word may become any number of words. */
export function fillIn(template: string, values: Values): string[] {
  return template.split(' ').flatMap((word) => {
    const whole = /^\{(\w+)\}$/.exec(word)?.[1];
    if (whole !== undefined) return values[whole] ?? [];
    return word.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ''));
  });
}

/** A row's command, as it is run and as it is shown. `tools` are in the order of the row's. */
export function commandLine(template: string, values: Values, language: Language, tools: readonly Tool[]) {
  const [first, ...rest] = fillIn(template, values);
  const tool = tools[Object.keys(language.tools).indexOf(first!)];
  return { argv: [tool?.path ?? first!, ...rest], shown: [tool ? basename(tool.name) : first!, ...rest] };
}

/** A name for the built program that none of the files has. */
export function programNameAmong(files: readonly ProgramFile[]): string {
  const isTaken = files.some(({ path }) => path.split('/')[0] === 'program');
  return `${isTaken ? 'program.out' : 'program'}${IS_WINDOWS ? '.exe' : ''}`;
}

/** What `{files}` stands for. A namesake of the main file is another version of it. */
export const filesBuiltWith = (main: SourceFile, sources: readonly SourceFile[]): SourceFile[] =>
  sources.filter((each) => !isHeader(each.path) && (each === main || each.name !== main.name));

/** `overrides` replace the usual values of the commands' `{names}`. */
export async function plainCommands(project: Project, overrides: Values = {}, language = project.main.language) {
  const { main, sources, choices, teacherFiles, purpose, machine } = project;
  const tools = await requireTools(language, machine);
  const values = {
    main: main.argument,
    files: filesBuiltWith(main, sources).map(({ argument }) => argument),
    flags: [...variableFlagsOf(language), ...(choices.flags ?? [])],
    standard: choices.standard ?? language.standard,
    program: programNameAmong(project.files),
    ...overrides,
  };
  const paths = {
    main: fromWorkingFolder(project, main.argument),
    program: fromWorkingFolder(project, values.program),
  };
  const run = commandLine(language.run, { ...values, ...paths, ...overrides }, language, tools);
  const commands: Commands = { tools, shown: { run: run.shown }, argv: () => run.argv };
  if (language.build === undefined) return commands;
  const { argv, shown } = commandLine(language.build, values, language, tools);
  return {
    ...commands,
    shown: { build: shown, run: run.shown },
    build: (files) => runScriptedBuild({ argv, files, tools, suitesWords: [], teacherFiles, purpose, machine }),
  } satisfies Commands;
}

const wordsIn = oncePer(({ codeAndStrings }: SourceFile) => new Set(codeAndStrings.match(/[\p{L}\p{N}_]+/gu)));

export const PLAIN: Adapter = {
  couldBeMain: ({ path }) => !isHeader(path),
  uses: (user, other) => !hasMainFile(user.language) || wordsIn(user).has(other.stem),
  commandsFor: (project) => plainCommands(project),
};
