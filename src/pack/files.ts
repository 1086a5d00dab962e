import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { nativeFolder } from '../execution/native';
import type { ProgramFile } from '../model/program';
import type { CaseFiles } from '../suite/case-files';
import { listOf } from '../text/words';

export const inFolder = (folder: string, files: readonly ProgramFile[]): ProgramFile[] =>
  files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));

/** A file of native/PART, with each `@KEY@` filled in. */
export const fromTemplate = (part: string, name: string, valueOf: (key: string) => string): string =>
  readFileSync(join(nativeFolder(part), name), 'utf8')
    .replaceAll('\r\n', '\n')
    .replace(/@([A-Z_]+)@/g, (_, key: string) => valueOf(key));

/** The files below `root`, or below its folder `prefix`, by their paths from `root`. Links and a `.git` at the top are not entered. */
export function pathsBelow(root: string, prefix = ''): string[] {
  return readdirSync(join(root, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = prefix + entry.name;
    if (path === '.git') return [];
    return entry.isDirectory() ? pathsBelow(root, `${path}/`) : path;
  });
}

/** A class that is kept in the suite's folder may hold inputs and outputs of its own, and nothing tells them from cases. */
export function whereCasesAre(cases: readonly CaseFiles[]): string {
  const folders = cases.map(({ root, folder }) => join(root, relative(root, folder).split(sep)[0]!));
  return `The cases are from ${listOf([...new Set(folders)], 'and')}.`;
}
