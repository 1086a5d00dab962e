import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

export const IS_WINDOWS = process.platform === 'win32';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The file that a command's first word names, as a shell would find it. */
export function findProgram(name: string, searchPath = process.env.PATH ?? ''): string | undefined {
  const folders = /[\\/]/.test(name) ? ['.'] : searchPath.split(delimiter).filter(Boolean);
  const endings = IS_WINDOWS ? ['', '.exe', '.com'] : [''];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).find(isProgram);
}

/** A string for cache keys that changes when a program is upgraded or replaced. */
export function stampOf(program: string): string {
  const status = existsSync(program) ? statSync(program) : undefined;
  return status?.isFile() ? `${realpathSync(program)} ${status.size} ${status.mtimeMs}` : program;
}

/** A job's environment. With a scratch folder it is minimal, to leak no secrets and be alike on all machines. */
export function jobEnvironment(scratch?: string): NodeJS.ProcessEnv {
  if (scratch === undefined) return process.env;
  const { PATH, LD_LIBRARY_PATH, SystemRoot, SDKROOT, DEVELOPER_DIR } = process.env;
  const folders = { HOME: scratch, TMPDIR: scratch, TMP: scratch, TEMP: scratch };
  // Python ignores LANG on Windows, and would read and write in the system's code page.
  const unicode = { LANG: 'C.UTF-8', ...(IS_WINDOWS && { PYTHONUTF8: '1' }) };
  return { PATH, LD_LIBRARY_PATH, SystemRoot, SDKROOT, DEVELOPER_DIR, ...unicode, ...folders };
}
