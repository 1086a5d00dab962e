// Follows the names in the teacher's code, to tell the files that it needs from those that only lie beside it.
import { posix } from 'node:path';
import { isRunnerSetting } from '../../assignments/custom/own-tests';
import type { ProgramFile } from '../../model/program';
import { isSource, withoutEnding } from '../../submissions/file-kinds';
import { languageOf } from '../../syntax/languages';
import { blankedTexts } from '../../syntax/parse';
import { escapeRegExp } from '../../text/regexp';

/** Some text that may name files. A name in a comment does not count, so a file's comments are blanked. */
export interface Namer {
  code: string;
  codeAndStrings: string;
}

/** `a/b/c.py` gives `a`, `a/b` and itself. */
export const withFolders = (path: string): string[] =>
  path.split('/').map((_, at, steps) => steps.slice(0, at + 1).join('/'));

export async function namersIn(files: readonly ProgramFile[]): Promise<Namer[]> {
  const readable = files.filter(({ path, executable }) => isSource(path) || isRunnerSetting(path) || executable);
  return Promise.all(
    readable.map(async ({ path, content }) => {
      const grammar = languageOf(path);
      const text = String(content);
      return grammar ? blankedTexts(text, grammar) : { code: text, codeAndStrings: text };
    }),
  );
}

const asWord = (name: string): RegExp => new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?![\\w-])`);

/** Any file may be named in full, or in quotes without its ending. Code may also be named as a module or a class. */
export function isNamedBy(path: string, namers: readonly Namer[]): boolean {
  const name = posix.basename(path);
  const stem = withoutEnding(name);
  const module = /^(?:__init__|mod|index)$/.test(stem) ? posix.basename(posix.dirname(path)) : stem;
  const quoted = new RegExp(`["'/[]${escapeRegExp(module)}${isSource(path) ? '(?:\\.\\w+)?' : ''}["'\\]]`);
  const [inFull, asModule] = [asWord(name), asWord(module)];
  return namers.some(
    ({ code, codeAndStrings }) =>
      inFull.test(codeAndStrings) || quoted.test(codeAndStrings) || (isSource(path) && asModule.test(code)),
  );
}

/** Whether a folder above a file is named as a whole, as in `pytest tests/` or `javac tests/*.java`. */
export function isInFolderNamedBy(path: string, namers: readonly Namer[]): boolean {
  return withFolders(path)
    .slice(0, -1)
    .map((folder) => new RegExp(`(?<![\\w-])${escapeRegExp(folder)}(?:/?(?![^\\s"';])|/\\S*\\*)`))
    .some((whole) => namers.some(({ codeAndStrings }) => whole.test(codeAndStrings)));
}

/** The files that are sure to be needed, those that they or `namers` name, those that these name, and so on. */
export async function neededAmong(
  files: readonly ProgramFile[],
  isSure: (file: ProgramFile) => boolean,
  namers: readonly Namer[] = [],
): Promise<ProgramFile[]> {
  const needed = new Set<ProgramFile>();
  let added = files.filter((file) => isSure(file) || isNamedBy(file.path, namers));
  while (added.length > 0) {
    for (const file of added) needed.add(file);
    const next = await namersIn(added);
    added = files.filter((file) => !needed.has(file) && isNamedBy(file.path, next));
  }
  return files.filter((file) => needed.has(file));
}
