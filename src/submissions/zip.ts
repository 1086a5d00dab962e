import { isUtf8 } from 'node:buffer';
import { fromRandomAccessReaderPromise, getFileNameLowLevel, RandomAccessReader, type Entry } from 'yauzl';
import { errorCode } from '../errors';
import { LIMITS, tooLarge } from './limits';
import { linkNode, type Bytes, type FileNode, type TreeNode } from './tree';
import { DEFLATED, STORED, zippedFile } from './zip-entry';

const UTF8_FLAG = 0x800;
const UNIX_MODE = { type: 0o170000, link: 0o120000, folder: 0o040000, executable: 0o100 };
const ABSOLUTE = /^(\/|[a-z]:)/i;
const PASSWORD = 'it is protected by a password';

class BytesReader extends RandomAccessReader {
  constructor(private readonly bytes: Bytes) {
    super();
  }

  // Calling back at once lets whatever a damaged zip makes yauzl throw reach our caller.
  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    done(null, position < this.bytes.size ? this.bytes.slice(position, length).copy(target, offset) : 0);
  }
}

class TooManyEntries extends Error {
  constructor(limit: number) {
    super(`it holds more than ${limit} files and folders`);
  }
}

async function* entriesOf(bytes: Bytes, maxEntries: number): AsyncGenerator<Entry> {
  try {
    // yauzl's own checks of names and sizes would refuse a whole class for one entry.
    const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false };
    const zip = await fromRandomAccessReaderPromise(new BytesReader(bytes), bytes.size, options);
    if (zip.entryCount > maxEntries) throw new TooManyEntries(maxEntries);
    yield* zip.eachEntry();
  } catch (error) {
    if (error instanceof TooManyEntries || /^E[A-Z]+$/.test(errorCode(error) ?? '')) throw error;
    throw new Error(/encryption/.test(String(error)) ? PASSWORD : 'it is damaged, cut short or not a zip file');
  }
}

/** macOS and many Linux tools write UTF-8 without saying so. */
function pathOf(entry: Entry): string {
  const flags = isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0;
  return getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
}

function faultOfPath(path: string, parts: string[]): string | undefined {
  if (ABSOLUTE.test(path) || parts.includes('..')) return 'its path leads outside the zip';
  if (path.includes('\0')) return 'its name has a NUL character';
  if (path.length > LIMITS.pathLength) return `its path is longer than ${LIMITS.pathLength} characters`;
  if (parts.length > LIMITS.folderDepth) return `it is more than ${LIMITS.folderDepth} folders deep`;
  return undefined;
}

function leafOf(zip: FileNode, entry: Entry, name: string, mode: number): TreeNode {
  if ((mode & UNIX_MODE.type) === UNIX_MODE.link) return linkNode(name);
  if (entry.isEncrypted()) return { kind: 'refused', name, reason: PASSWORD };
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    return { kind: 'refused', name, reason: `it is packed by method ${entry.compressionMethod}, not by Deflate` };
  }
  return zippedFile(zip, entry, name, (mode & UNIX_MODE.executable) !== 0);
}

class FolderBuilder {
  readonly nodes: TreeNode[] = [];
  private readonly folders = new Map<string, FolderBuilder>();

  /** `made` is called for each folder below this one, since one entry's path can name many. */
  constructor(private readonly made: () => void) {}

  descend(parts: string[]): FolderBuilder {
    return parts.reduce<FolderBuilder>((folder, part) => folder.child(part), this);
  }

  private child(storedName: string): FolderBuilder {
    const known = this.folders.get(storedName);
    if (known) return known;
    this.made();
    const folder = new FolderBuilder(this.made);
    this.folders.set(storedName, folder);
    this.nodes.push({ kind: 'folder', name: storedName.normalize('NFC'), children: () => folder.nodes });
    return folder;
  }
}

function addEntry(root: FolderBuilder, zip: FileNode, entry: Entry): void {
  const path = pathOf(entry);
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  const mode = entry.externalFileAttributes >>> 16;
  const isFolder = path.endsWith('/') || (mode & UNIX_MODE.type) === UNIX_MODE.folder;
  const reason = faultOfPath(path, parts);
  if (isFolder) {
    if (!reason) root.descend(parts);
  } else if (reason) {
    // It stays under its first folders, so that in a class it is held against its owner alone.
    const safe = parts.map((part) => part.replaceAll('\0', '?').slice(0, 255));
    const name = safe.pop()?.replace(/^\.\.$/, '?') ?? '?';
    const folders = safe.slice(0, Math.min(safe.includes('..') ? safe.indexOf('..') : Infinity, LIMITS.folderDepth));
    root.descend(ABSOLUTE.test(path) ? [] : folders).nodes.push({ kind: 'refused', name, reason });
  } else if (parts.length > 0) {
    root.descend(parts.slice(0, -1)).nodes.push(leafOf(zip, entry, parts.at(-1)!.normalize('NFC'), mode));
  }
}

/** What is at the top of a zip. Only its table of contents is read. Throws the reason if it cannot be. */
export async function openZip(zip: FileNode, maxEntries: number): Promise<TreeNode[]> {
  if (zip.packed && zip.size > LIMITS.innerZipBytes) throw tooLarge(LIMITS.innerZipBytes);
  let folders = 0;
  const root = new FolderBuilder(() => {
    if (++folders > maxEntries) throw new TooManyEntries(maxEntries);
  });
  for await (const entry of entriesOf(zip.open(), maxEntries)) addEntry(root, zip, entry);
  return root.nodes;
}
