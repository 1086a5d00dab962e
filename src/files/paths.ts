import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  const top = resolve(folder);
  return (resolve(path) + sep).startsWith(top.endsWith(sep) ? top : top + sep);
}

/** The way from `folder` to `path`, with `/` on every system. It is empty for the folder itself. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

/** The absolute path with links followed, as far as it exists. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const full = resolve(path);
  return full === dirname(full) ? full : join(realPathOf(dirname(full)), basename(full));
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
