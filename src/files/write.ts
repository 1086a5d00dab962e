import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, reasonOf } from '../errors';

/** Writes beside the file and renames, so that a kill or a full disk leaves it old or new, never half. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  let temporary: string | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) throw new Error('something that is not a regular file has its name');
    const target = existing ? realpathSync.native(file) : file;
    temporary = join(dirname(target), `.grade-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    writeFileSync(temporary, content, { flag: 'wx', mode: existing?.mode });
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw new InputError(file, undefined, `cannot be written: ${reasonOf(error)}`);
  }
}
