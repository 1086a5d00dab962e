// Which of a student's files the suite's commands, or the student's own code, ask for by name.
import { posix } from 'node:path';
import { isSource, withoutEnding } from './file-kinds';
import { LIMITS } from './limits';
import type { SubmittedFile } from './submission';

export interface SuiteNeeds {
  /** The suite's `build` and `run` commands. */
  mentions?: readonly string[];
  /** The paths of the teacher's files, which a command may name although no student has them. */
  provided?: readonly string[];
  /** The text of the teacher's source files, and their paths. A folder that they name is part of the project. */
  teachersCode?: readonly string[];
  /** Whether the teacher gives source code that is built or run beside the student's. */
  hasDriver?: boolean;
  /** Whether the suite has `run` but no `build`. A binary that `run` names is then meant to be handed in. */
  hasNoBuild?: boolean;
}

/** The words of the commands, as paths. A folder ends in `/`, and a pattern stands for its folder. */
export type Mentions = string[];

/** The word after one of these is a folder. */
const BEFORE_A_FOLDER = ['cd', '-C', '-S', '-cp', '-sourcepath'];
const BUILD_FILES: Record<string, string[]> = { make: ['Makefile', 'makefile'], cmake: ['CMakeLists.txt'] };

function pathsIn(command: string): string[] {
  const words = [...command.matchAll(/'([^']*)'|"([^"]*)"|[^\s;|&()<>='"]+/g)].flatMap(([word, single, double]) => {
    const quoted = single ?? double;
    // What is in quotes is a name with spaces, or a command for another shell.
    return quoted === undefined ? word : [quoted, ...pathsIn(quoted)];
  });
  return words.flatMap((word, at) => {
    if (Object.hasOwn(BUILD_FILES, word)) return BUILD_FILES[word]!;
    if (BEFORE_A_FOLDER.includes(words[at - 1] ?? '')) return posix.normalize(`${word}/`);
    return posix.normalize(word.replace(/[^/]*[*?].*/, ''));
  });
}

export function mentionsIn({ mentions = [], provided = [] }: SuiteNeeds): Mentions {
  const theirs = new Set(provided.flatMap((path) => [path, withoutEnding(path)]));
  const paths = new Set(mentions.flatMap(pathsIn).filter((path) => !theirs.has(path) && !/^\.*\/?$/.test(path)));
  return [...paths];
}

/** Whether the suite's commands or the teacher's code open notebooks themselves, so that those must stay as they are. */
export const opensNotebooks = ({ mentions = [], teachersCode = [] }: SuiteNeeds): boolean =>
  teachersCode.some((text) => /\.ipynb['"]/.test(text)) || mentions.some((text) => text.includes('ipynb'));

/** Whether the suite builds nothing, not even as a first step of `run`. */
export function runsAsHandedIn(needs: SuiteNeeds): boolean {
  return (
    Boolean(needs.hasNoBuild) &&
    !needs.mentions?.some((command) => /&&|;|\n/.test(command)) &&
    !mentionsIn(needs).some(isSource)
  );
}

/** The text of the commands and of the student's source, in which to look for a file's name. */
export async function textsThatName(files: SubmittedFile[], mentions: Mentions): Promise<string[]> {
  const texts = [...mentions];
  for (const file of files) {
    if (isSource(file.path) && file.size <= LIMITS.largeFileBytes) texts.push(String(await file.read()));
  }
  return texts;
}
