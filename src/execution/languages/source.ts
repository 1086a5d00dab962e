// A submission's source files, and what the code that builds one language must be able to say about them.
import { posix } from 'node:path';
import { decodeText, toUtf8 } from '../../files/encoding';
import { endingOf, familyOf, isMakefile, type Language, languageOf, OTHER_CODE } from '../../languages/table';
import type { LanguageChoices } from '../../model/languages';
import type { Limits, ProgramFile, Purpose } from '../../model/program';
import type { SourceLanguage } from '../../model/rules';
import { oncePer } from '../../once-per';
import type { Machine } from '../machine';
import type { Built } from '../recipe';
import type { Tool } from '../toolchain/tools';

/** A submission whose language and main file are known. */
export interface Project {
  /** The file that starts the program. */
  main: SourceFile;
  /** Every file in the main file's family of languages, itself included. */
  sources: SourceFile[];
  /** All the files, data too. */
  files: readonly ProgramFile[];
  teacherFiles: readonly string[];
  workingFolder?: string;
  choices: LanguageChoices;
  purpose: Purpose;
  machine: Machine;
}

/** A path of the project's, as the run command must give it. */
export const fromWorkingFolder = ({ workingFolder }: Pick<Project, 'workingFolder'>, path: string): string =>
  workingFolder === undefined ? path : posix.join('../'.repeat(workingFolder.split('/').length), path);

/** How one project is built and started. */
export interface Commands {
  tools: Tool[];
  /** As a person would type them, without the flags that only make a build faster or fit a run to its limits. */
  shown: { build?: string[]; run: string[] };
  /** Absent when the files are run as they are. */
  build?(files: readonly ProgramFile[]): Promise<Built>;
  argv(limits: Limits): string[];
}

/** The code for one family of languages. It fills in the commands of their rows in the table. */
export interface Adapter {
  /** Whether a program could start in this file. */
  couldBeMain(source: SourceFile): boolean;
  /** Whether one file refers to the other, as by an import. */
  uses(user: SourceFile, other: SourceFile): boolean;
  /** Whether even a lone file has to be parsed before it can be built. */
  alwaysParses?: boolean;
  /** Throws `UserError` when a tool is missing. */
  commandsFor(project: Project): Promise<Commands>;
}

const blank = async (text: string, grammar: SourceLanguage) =>
  (await import('../../syntax/parse')).blankedTexts(text, grammar);

/** A file is looked at once for each candidate, and parsed only the first time. */
const parsed = oncePer((_: Buffer): Partial<Record<SourceLanguage, ReturnType<typeof blank>>> => ({}));

/** A file in a language of the table. Its three texts have each character at the same index. */
export class SourceFile {
  readonly path: string;
  readonly name: string;
  readonly stem: string;
  readonly folder: string;
  readonly family: string;
  readonly text: string;
  /** The text with its comments blanked, once the file is parsed. */
  codeAndStrings: string;
  /** The text with its strings blanked too, once the file is parsed. */
  code: string;

  constructor(
    private readonly file: ProgramFile,
    readonly language: Language,
    readonly adapter: Adapter,
    readonly isTeachers = false,
  ) {
    this.path = file.path;
    this.name = posix.basename(file.path);
    this.stem = posix.parse(file.path).name;
    this.folder = posix.dirname(file.path);
    this.family = familyOf(language);
    this.code = this.codeAndStrings = this.text = decodeText(file.content).replace(/\r\n?/g, '\n');
  }

  /** Does nothing in a language with no grammar, whose comments then count as code. */
  async parse(): Promise<void> {
    const { grammar } = this.language;
    if (grammar) Object.assign(this, await (parsed(this.file.content)[grammar] ??= blank(this.text, grammar)));
  }

  /** The path in a form that no tool takes for a flag. */
  get argument(): string {
    return /^[-@+]/.test(this.path) ? `./${this.path}` : this.path;
  }

  uses(other: SourceFile): boolean {
    return other.family === this.family && this.adapter.uses(this, other);
  }
}

/** A file, followed by all those that it uses, directly or not. */
export function reachedFrom(first: SourceFile, sources: readonly SourceFile[]): SourceFile[] {
  const reached = new Set([first]);
  for (const user of reached) {
    for (const other of sources) if (!reached.has(other) && user.uses(other)) reached.add(other);
  }
  return [...reached];
}

export const isBelow = ({ path }: { path: string }, folder: string): boolean =>
  folder === '.' || path.startsWith(`${folder}/`);

/** The file of some name, such as go.mod, in the closest folder that holds a source file. */
export function nearestFile(name: string, source: SourceFile, files: readonly ProgramFile[]): ProgramFile | undefined {
  return files
    .filter(({ path }) => posix.basename(path) === name && isBelow(source, posix.dirname(path)))
    .sort((a, b) => b.path.length - a.path.length)[0];
}

/** Whether a path is named as a test is, such as `test_sum.py` or `SumTest.java`. */
export const isTest = (path: string): boolean =>
  /(?:^|\/)(?:tests?\/|[tT]ests?(?:[_\-A-Z\d][^/]*)$)|(?:[._-](?:tests?|spec)|[a-z\d]Test(?:s|er)?)(?:\.\w+)?$/.test(
    path,
  );

/** Source code that was saved on Windows, in a form that the tools here can read. Any other file stays as it is. */
export function asSavedOnLinux(file: ProgramFile): ProgramFile {
  const ending = endingOf(file.path);
  const isCode = languageOf(file.path) ?? [...OTHER_CODE.programs, ...OTHER_CODE.helpers].includes(ending);
  if (!isCode) return file;
  const content = toUtf8(file.content);
  const needsLf = isMakefile(file.path) || OTHER_CODE.scripts.includes(ending) || content.indexOf('#!') === 0;
  return {
    ...file,
    content: needsLf ? Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : content,
  };
}
