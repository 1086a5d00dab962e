import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../errors';
import type { Machine } from '../../../execution/machine';
import { digestNative, nativeFolder } from '../../../execution/native';
import type { Built } from '../../../execution/recipe';
import { shownFolder } from '../../../execution/toolchain/preloads';
import type { Tool } from '../../../execution/toolchain/tools';
import type { LanguageSettings } from '../../../model/languages';
import type { Limits, ProgramFile, Purpose } from '../../../model/program';

/** A row of the table of frameworks. */
export interface Framework {
  /** As `framework` gives it in suite.json. */
  name: string;
  title: string;
  /** The packages of Debian and Ubuntu that hold it, beside those of its language. */
  debian: readonly string[];
  holdsTests(path: string, text: string): boolean;
  /** The folder that its tests must lie in, if any. */
  folder?: string;
  /** Whether each test file needs a process of its own. */
  runsFilesApart?: boolean;
  /** Moves a student's files to where the framework looks for them. */
  arrange?(own: ProgramFile[]): ProgramFile[];
  /** Called once for a class. Throws `UserError` when the framework is not installed. */
  open(context: ToolkitContext): Promise<Toolkit>;
}

export interface ToolkitContext {
  machine: Machine;
  languages: LanguageSettings;
  /** The teacher's files. */
  given: readonly ProgramFile[];
}

/** A student's files, with the teacher's laid over them. */
export interface TestProject {
  files: readonly ProgramFile[];
  teacherFiles: readonly string[];
  purpose: Purpose;
}

/** A framework as it is installed here, with our runner for it. */
export interface Toolkit {
  tools: Tool[];
  /** For cache keys: all but the tools and our runner that a result depends on. */
  identity: string;
  /** The teacher's files, if it has taken over a copy of the framework that was among them. */
  files?: ProgramFile[];
  /** Absent when the files are run as they are. */
  build?: (project: TestProject, testFiles: readonly string[]) => Promise<Built>;
  argv(limits: Limits): string[];
}

export const notInstalled = (title: string, debian: string, other: string): UserError =>
  new UserError(
    `the tests need ${title}, which is not installed, so nobody is marked. ` +
      `Install it with "sudo apt install ${debian}" (Debian, Ubuntu), or ${other}.`,
  );

/** A cached folder that jobs can read, with copies of some of our runners' sources, and whatever `make` adds. */
export function runnerFolder(
  machine: Machine,
  { sources, made = [], identity = '' }: { sources: string[]; made?: string[]; identity?: string },
  make?: (folder: string) => Promise<void>,
): Promise<string> {
  const key = JSON.stringify([sources, made, identity, digestNative('unit-tests')]);
  return shownFolder(machine, key, [...sources, ...made], (folder) => {
    for (const name of sources) copyFileSync(join(nativeFolder('unit-tests'), name), join(folder, name));
    return make?.(folder);
  });
}
