import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { InputError, reasonOf } from '../errors';
import { decodeText } from './encoding';

export const MIB = 1024 * 1024;

/** Reads a regular file, and refuses one above `maxBytes` without reading it. */
export function readBytes(file: string, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / MIB} MiB`);
    const bytes = Buffer.allocUnsafe(stats.size);
    let length = 0;
    while (length < bytes.length) {
      const added = readSync(descriptor, bytes, length, bytes.length - length, null);
      if (added === 0) return bytes.subarray(0, length);
      length += added;
    }
    return bytes;
  } catch (error) {
    throw new InputError(file, undefined, `cannot be read: ${reasonOf(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readText(file: string, maxBytes: number): string {
  return decodeText(readBytes(file, maxBytes));
}

/** A folder that cannot be read counts as empty. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
