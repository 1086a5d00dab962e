import type { LanguageChoices, LanguageName } from '../../model/languages';
import type { Limits, ProgramFile, Purpose } from '../../model/program';
import type { Machine } from '../machine';
import type { Built } from '../recipe';
import type { Source } from './source';
import type { Tool } from './toolchain';

/** A submission whose language and main file are known. */
export interface Project {
  /** The file that starts the program. */
  start: Source;
  /** Every file of its family of languages, the start too. */
  sources: Source[];
  /** All of its files, data too. */
  files: readonly ProgramFile[];
  teacherFiles: readonly string[];
  choices: LanguageChoices;
  purpose: Purpose;
  machine: Machine;
}

/** How one project is built and started. */
export interface Plan {
  tools: Tool[];
  /** The commands as a person would type them, without the flags that only fit a run to its limits. */
  shown: { build?: string[]; run: string[] };
  /** Absent when the files are run as they are. */
  build?(files: readonly ProgramFile[]): Promise<Built>;
  argv(limits: Limits): string[];
}

export interface Language {
  name: LanguageName;
  title: string;
  /** Languages of one family are built together. It is the language's name unless given. */
  family?: string;
  /** Matches the paths of its files. */
  files: RegExp;
  /** Matches each of its comments and strings. A string is the first group. */
  commentsAndStrings: RegExp;
  /** Whether its files are linked into one program, so that a missing start is for the build to report. */
  isCompiled: boolean;
  /** Whether a program could start in this file. */
  isStart(source: Source): boolean;
  /** Whether one file names the other, as by an import. */
  uses(user: Source, other: Source): boolean;
  /** Throws `UserError` when a tool is missing. */
  plan(project: Project): Promise<Plan>;
  /** A right program that prints nothing. If it fails, the machine or the suite is at fault. */
  sample: Record<string, string>;
}
