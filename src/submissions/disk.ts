import { closeSync, constants, lstatSync, openSync, readdirSync, readSync, realpathSync } from 'node:fs';
import { isUtf8 } from 'node:buffer';
import { basename, resolve, sep } from 'node:path';
import { InputError, reasonOf, UserError } from '../errors';
import { isZip } from './file-kinds';
import { linkNode, type FileNode, type FolderNode, type TreeNode } from './tree';

// These flags hold even if a file is swapped for a link or a pipe after it was listed.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

function readRange(path: Buffer, start: number, length: number): Buffer {
  const descriptor = openSync(path, OPEN_FLAGS);
  try {
    const bytes = Buffer.allocUnsafe(length);
    let filled = 0;
    while (filled < length) {
      const added = readSync(descriptor, bytes, filled, length - filled, start + filled);
      if (added === 0) break;
      filled += added;
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

// Paths are bytes, because unzip tools leave names on disk that are not UTF-8.
function childrenOf(folder: Buffer): TreeNode[] {
  return readdirSync(folder, 'buffer')
    .sort((a, b) => a.compare(b))
    .map((raw) =>
      nodeAt(Buffer.concat([folder, Buffer.from(sep), raw]), raw.toString(isUtf8(raw) ? 'utf8' : 'latin1')),
    );
}

function nodeAt(path: Buffer, storedName: string): TreeNode {
  const name = storedName.normalize('NFC');
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return linkNode(name);
    if (stats.isDirectory()) return { kind: 'folder', name, children: () => childrenOf(path) };
    if (!stats.isFile()) return { kind: 'refused', name, reason: 'it is not a regular file' };
    const { size } = stats;
    const open = () => ({ size, slice: (start: number, length: number) => readRange(path, start, length) });
    return { kind: 'file', name, size, executable: (stats.mode & 0o100) !== 0, packed: false, open };
  } catch (error) {
    return { kind: 'refused', name, reason: reasonOf(error) };
  }
}

/** The folder or zip that the user named. Only this path may itself be a link. */
export function folderOrZipAt(path: string): FolderNode | FileNode {
  if (path === '') throw new UserError('the path of the folder or zip is empty');
  let node: TreeNode;
  try {
    node = nodeAt(realpathSync.native(path, 'buffer'), basename(resolve(path)));
  } catch (error) {
    throw new InputError(path, undefined, `cannot be read: ${reasonOf(error)}`);
  }
  if (node.kind === 'folder' || (node.kind === 'file' && isZip(node.name))) return node;
  throw new InputError(path, undefined, 'expected a folder or a .zip file');
}
