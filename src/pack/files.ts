import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nativeFolder } from '../execution/native';
import type { ProgramFile } from '../model/program';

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
