// The entries under `cases` in suite.json. Each adds to the case in files that has its name, or else is a whole case.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFolder, pathFrom } from '../files/paths';
import { didYouMean } from '../text/nearest';
import { quote } from '../text/visible';
import type { CaseFiles, SearchFolder } from './case-files';
import type { Settings } from './settings';
import type { NamedEntry } from './suite-file';

/** An entry with none of these fields cannot be a case by itself, so it must name a case stored in files. */
const INLINE_CASE_FIELDS = [
  'input',
  'output',
  'stderr',
  'call',
  'args',
  'files',
  'run',
  'build',
  'dialogue',
  'writes',
  'junit',
  'exit',
  'seed',
];

/** A case in an `input` folder may be named with that folder or without it. */
export function entryFor({ folder, name }: CaseFiles, { entries }: Settings): NamedEntry | undefined {
  if (entries.size === 0) return undefined;
  const besideInput = /^input$/i.test(basename(resolve(folder))) ? entries.get(resolve(folder, '..', name)) : undefined;
  return entries.get(resolve(folder, name)) ?? besideInput;
}

/** The nearest existing folder above a path. A case written wholly in suite.json takes that folder's settings. */
function folderOf(path: string): string {
  return isFolder(dirname(path)) ? dirname(path) : folderOf(dirname(path));
}

/** A folder's cases that are written wholly in suite.json. `below` are the cases already found in or below it. */
export function inlineCasesIn(
  { root, folder, prefix }: SearchFolder,
  { entries }: Settings,
  below: readonly CaseFiles[],
): CaseFiles[] {
  const taken = new Set(below.map(({ named }) => named));
  return [...entries].flatMap(([path, named]) => {
    if (taken.has(named) || folderOf(path) !== resolve(folder)) return [];
    const name = pathFrom(folder, path);
    const outputs = [`${name}.out`, `${name}.ans`].map((file) => join(folder, file));
    const found = outputs.find((file) => existsSync(file));
    const files: CaseFiles = {
      id: prefix + name,
      name,
      root,
      folder,
      input: named.suite.file,
      isInline: true,
      expected: found ?? outputs[0]!,
      hasExpected: found !== undefined,
      named,
    };
    if (found !== undefined || INLINE_CASE_FIELDS.some((field) => field in named.entry)) return [files];
    const home = dirname(named.suite.file);
    const names = below.map((each) => pathFrom(home, join(each.folder, each.name)));
    const reason = `no case in files is named ${quote(named.name)}, and the entry has no "input" or "output" of its own`;
    const error = named.suite.errorAt(['cases', named.name], reason + didYouMean(named.name, names));
    return [{ ...files, fault: error.message, faultPlace: error.place }];
  });
}
