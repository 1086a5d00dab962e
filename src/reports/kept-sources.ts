// Students' files, kept beside the reports so that the download can be deleted. Each student has one gzipped JSON file.
import { existsSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { digest } from '../files/digest';
import { MIB, namesIn, readBytes } from '../files/read';
import { type TemporaryFolder, temporaryFolder } from '../files/temporary';
import { cannotWrite, writeAtomically } from '../files/write';
import type { HandedInFile, Sources, SourcesOf } from '../model/sources';

const FOLDER = 'kept-sources';
const OURS = /^[\da-f]{32}\.json\.gz$/;
const MOST_BYTES = 64 * MIB;

const fileNameOf = (student: string): string => `${digest(student)}.json.gz`;
const fileOf = (reportDir: string, student: string): string => join(reportDir, FOLDER, fileNameOf(student));

const isFile = ({ path, text = '', omitted = '' }: HandedInFile): boolean =>
  [path, text, omitted].every((field) => typeof field === 'string');

/** Undefined if the student's file is missing or damaged. */
function readSources(file: string | undefined): Sources | undefined {
  if (file === undefined) return undefined;
  try {
    const json = gunzipSync(readBytes(file, MOST_BYTES), { maxOutputLength: MOST_BYTES }).toString();
    const { files, more } = JSON.parse(json) as Sources;
    return files.every(isFile) ? { files, more } : undefined;
  } catch {
    return undefined;
  }
}

/** Replacing a file costs far more than reading it, and a regrade changes few. */
function holds(file: string, bytes: Buffer): boolean {
  try {
    return readBytes(file, MOST_BYTES).equals(bytes);
  } catch {
    return false;
  }
}

/** The files of this run, and of earlier runs that it builds on. They stay on disk, and are read a student at a time. */
export class KeptSources {
  private fresh?: TemporaryFolder;

  /** `earlier` are report folders. A student's files come from this run, or else from the first that has them. */
  constructor(private readonly earlier: readonly string[] = []) {}

  readonly of: SourcesOf = (student) => readSources(this.find(student));

  readonly keep = (student: string, sources: Sources): void => {
    this.fresh ??= temporaryFolder();
    writeAtomically(fileOf(this.fresh.path, student), gzipSync(JSON.stringify({ student, ...sources })));
  };

  /** For a student of this run whom the earlier results know by another name. */
  rename(from: string, to: string): void {
    if (this.fresh) renameSync(fileOf(this.fresh.path, from), fileOf(this.fresh.path, to));
  }

  /** Leaves the files of these students in a report folder, and no others. */
  saveIn(reportDir: string, students: readonly string[]): void {
    const folder = join(reportDir, FOLDER);
    const stale = new Set(namesIn(folder).filter((name) => OURS.test(name)));
    for (const student of students) {
      const [from, to] = [this.find(student), fileOf(reportDir, student)];
      if (from === undefined) continue;
      const bytes = from !== to && readBytes(from, MOST_BYTES);
      if (bytes && !holds(to, bytes)) writeAtomically(to, bytes);
      stale.delete(fileNameOf(student));
    }
    try {
      for (const name of stale) rmSync(join(folder, name));
      if (stale.size > 0 && namesIn(folder).length === 0) rmdirSync(folder);
    } catch (error) {
      throw cannotWrite(folder, error);
    }
  }

  close(): void {
    this.fresh?.remove();
  }

  private find(student: string): string | undefined {
    const folders = this.fresh ? [this.fresh.path, ...this.earlier] : this.earlier;
    return folders.map((folder) => fileOf(folder, student)).find(existsSync);
  }
}
