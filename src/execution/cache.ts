import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { name as packageName, version } from '../../package.json';
import { InputError, reasonOf, UserError } from '../errors';
import { digest } from '../files/digest';
import { namesIn } from '../files/read';
import { finallyOrOnExit, removeQuietly, type TemporaryFolder } from '../files/temporary';
import { writeAtomically, writeNew } from '../files/write';
import { PACKAGE_ROOT } from '../package-root';
import { isPlainAsked } from './plain';
import { canRunFrom, homeFolder, workFolder } from './process/disks';

const MOST_BYTES = 1024 ** 3;
const DAY_MS = 24 * 60 * 60 * 1000;
const CHECKSUM_LENGTH = 32;
const TOOLS_CHECKSUM = 'checksum';
/** Pruning touches nothing else, in case the cache is pointed at a folder with other things in it. */
const ENTRY_NAME = /^[0-9a-f]{32}(?:\.\w{6})?$/;

/** Absent for a user who has no home folder. */
export function defaultCacheFolder(): string | undefined {
  const { GRADE_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (GRADE_CACHE_DIR) return resolve(GRADE_CACHE_DIR);
  const home = homeFolder();
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (home && join(home, '.cache'));
  return caches && resolve(caches, packageName);
}

/**
 * A folder for each key, where the key is a digest of everything that the content depends on. Files appear whole, by
 * renaming, so runs can share a cache and be killed at any time. A cache that fails slows a run and never stops it.
 */
export class Cache {
  private canWrite: boolean;
  private hasGrown = false;
  private readonly toolFolders = new Map<string, Promise<string>>();
  private spare?: TemporaryFolder;
  private lendsCopies = false;

  /** With no folder, nothing is kept beyond this run. */
  constructor(
    private readonly folder: string | undefined,
    private readonly warn: (message: string) => void,
    private readonly mostBytes = MOST_BYTES,
  ) {
    this.canWrite = folder !== undefined;
  }

  /** Where it keeps things, which students' code must not reach. */
  get folders(): string[] {
    return [this.folder ?? [], this.spare?.path ?? []].flat();
  }

  /** Makes `tools` return copies that other users can read. The cache itself is private. */
  lendCopies(): void {
    this.lendsCopies = true;
  }

  /** The values stored under a key whose names start with `prefix`. A damaged one is dropped. */
  read<T>(key: string, prefix: string): T[] {
    if (this.folder === undefined) return [];
    const entry = this.touch(join(this.folder, key));
    return namesIn(entry).flatMap((name) => {
      if (!name.startsWith(prefix)) return [];
      try {
        const stored = readFileSync(join(entry, name));
        const value = stored.subarray(CHECKSUM_LENGTH);
        if (stored.toString('latin1', 0, CHECKSUM_LENGTH) === digest(value)) return [deserialize(value) as T];
        removeQuietly(join(entry, name));
      } catch {
        // Another run has pruned it, or a newer Node wrote it.
      }
      return [];
    });
  }

  add(key: string, prefix: string, value: unknown): void {
    this.tryToWrite((folder) => {
      const bytes = serialize(value);
      const checksum = digest(bytes);
      writeAtomically(join(folder, key, `${prefix}-${checksum}`), Buffer.concat([Buffer.from(checksum), bytes]));
    });
  }

  /** A folder of tools, which `make` fills unless the cache has them all, undamaged. */
  async tools(key: string, names: string[], make: (folder: string) => Promise<void>): Promise<string> {
    if (!this.toolFolders.has(key)) this.toolFolders.set(key, this.findOrMake(key, names, make));
    const folder = await this.toolFolders.get(key)!;
    if (folder !== join(this.folder ?? '', key) || (!this.lendsCopies && canRunFrom(folder))) return folder;
    const copy = this.spareFolder(key);
    if (!existsSync(copy)) copyTools(folder, copy);
    return copy;
  }

  private spareFolder(key: string): string {
    return join((this.spare ??= workFolder()).path, key);
  }

  private async findOrMake(key: string, names: string[], make: (folder: string) => Promise<void>): Promise<string> {
    const isWhole = (folder: string): boolean => hasItsChecksum(folder, names);
    const kept = this.folder && this.touch(join(this.folder, key));
    if (kept && isWhole(kept)) return kept;

    const staging = this.tryToWrite((folder) => mkdtempSync(join(folder, `${key}.`)));
    if (kept && staging) {
      const discardStaging = finallyOrOnExit(() => removeQuietly(staging));
      try {
        await make(staging);
        writeNew(join(staging, TOOLS_CHECKSUM), checksumOfTools(staging, names));
        openToAll(staging);
        if (existsSync(kept) && !isWhole(kept)) removeQuietly(kept);
        renameSync(staging, kept);
        return kept;
      } catch {
        // Either another run got there first, or the disk is full; a fault of `make` itself shows again below.
      } finally {
        discardStaging();
      }
      if (isWhole(kept)) return kept;
    }
    const folder = this.spareFolder(key);
    mkdirSync(folder, { recursive: true });
    await make(folder);
    return openToAll(folder);
  }

  /** Removes the least recently used entries while the cache is too large. Those of the last day may be in use, and stay. */
  close(): void {
    this.spare?.remove();
    if (!this.hasGrown) return;
    this.tryToWrite((folder) => {
      const statusOf = (path: string) => statSync(path, { throwIfNoEntry: false }) ?? { size: 0, mtimeMs: 0 };
      const entries = namesIn(folder)
        .filter((name) => ENTRY_NAME.test(name))
        .map((name) => ({ path: join(folder, name), used: statusOf(join(folder, name)).mtimeMs }));
      let size = 0;
      for (const { path, used } of entries.sort((a, b) => b.used - a.used)) {
        for (const name of namesIn(path)) size += statusOf(join(path, name)).size;
        if (size > this.mostBytes && Date.now() - used > DAY_MS) removeQuietly(path);
      }
    });
  }

  private touch(entry: string): string {
    try {
      utimesSync(entry, new Date(), new Date());
    } catch {
      // It is not there yet.
    }
    return entry;
  }

  private tryToWrite<T>(write: (folder: string) => T): T | undefined {
    if (!this.canWrite || this.folder === undefined) return undefined;
    try {
      // It holds students' work, so other users of the machine are kept out.
      if (!this.hasGrown) mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.hasGrown = true;
      return write(this.folder);
    } catch (error) {
      this.canWrite = false;
      const reason = error instanceof InputError ? error.reason : `cannot be written: ${reasonOf(error)}`;
      this.warn(`the cache ${this.folder} ${reason}; going on without it`);
      return undefined;
    }
  }
}

/** A tool that has lost its right to be run is damaged too. */
function checksumOfTools(folder: string, names: string[]): string {
  const files = names.map((name) => join(folder, name));
  return digest(...files.flatMap((file) => [String(statSync(file).mode & 0o100), readFileSync(file)]));
}

function hasItsChecksum(folder: string, names: string[]): boolean {
  try {
    return readFileSync(join(folder, TOOLS_CHECKSUM), 'latin1') === checksumOfTools(folder, names);
  } catch {
    return false;
  }
}

function copyTools(from: string, to: string): void {
  try {
    cpSync(from, to, { recursive: true, preserveTimestamps: true });
    openToAll(to);
  } catch (error) {
    removeQuietly(to);
    throw new UserError(`cannot write to ${to}: ${reasonOf(error)}; set TMPDIR to another place`);
  }
}

/** When the grader is root the sandbox runs as nobody, who must be able to read what is shown to it. */
export function openToAll(path: string): string {
  const status = lstatSync(path);
  if (status.isSymbolicLink()) return path;
  chmodSync(path, status.mode & 0o100 ? 0o755 : 0o644);
  if (status.isDirectory()) for (const name of readdirSync(path)) openToAll(join(path, name));
  return path;
}

let stamp: string | undefined;

/** For cache keys: which of grade's own code runs. The command's first file names all the others by digest. */
export function codeStamp(): string {
  stamp ??= digest(version, readFileSync(join(PACKAGE_ROOT, 'dist', 'cli.js')));
  return isPlainAsked() ? `${stamp} plain` : stamp;
}
