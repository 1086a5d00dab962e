import { mkdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reasonOf, UserError } from '../../errors';
import type { Input, Limits, ProgramFile, Run } from '../../model/program';

/** A job could not be carried out. That may be the machine's fault, or something about this one job's files. */
export class JobError extends UserError {}

/** One run of one command. */
export interface Job extends Pick<Input, 'files' | 'collect' | 'partner' | 'isAside'> {
  argv: string[];
  limits: Limits;
  /** Where the command starts, if not at the top of its files. Paths in `files` and `collect` stay relative to the top. */
  workingFolder?: string;
  stdin?: Buffer;
  /** Added to the job's environment. */
  env?: Record<string, string>;
  /**
   * Sent to all of the job's processes when it passes its limit on time or output. The job then has a moment to
   * print a stack trace. The run still counts as having passed the limit.
   */
  warnsBeforeKill?: NodeJS.Signals;
  /** The library that makes the command's interpreter a fork server. The supervisor may then fork the job from that. */
  forkServer?: string;
}

export interface RunnerOptions {
  /** Jobs work in a fresh folder, with this much room. If it is unset they work in the user's own folder. */
  scratchMib?: number;
  /** Every job's working folder starts as a copy of this folder. A build gets links to its entries instead. */
  shared?: string;
  /** Whether all of a job's files are wanted afterwards, with its links and empty folders. */
  isBuild?: boolean;
}

/** Runs one job at a time. */
export interface Runner {
  /** False once the runner can take no more jobs. */
  readonly isUsable: boolean;
  /** Undefined if an earlier job left the runner unusable. The job has then not started, and needs a new runner. */
  run(job: Job): Promise<Run | undefined>;
  close(): Promise<void>;
}

export const isFolder = (file: ProgramFile): boolean => file.path.endsWith('/');

function writeJobFile(folder: string, file: ProgramFile): void {
  const path = join(folder, file.path);
  mkdirSync(isFolder(file) ? path : dirname(path), { recursive: true });
  if (isFolder(file)) return;
  rmSync(path, { force: true, recursive: true });
  if (file.isLink) return symlinkSync(file.content, path);
  writeFileSync(path, file.content, { mode: file.executable ? 0o755 : 0o644 });
  if (file.modifiedMs !== undefined) utimesSync(path, file.modifiedMs / 1000, file.modifiedMs / 1000);
}

export function writeJobFiles(folder: string, files: readonly ProgramFile[]): void {
  // Links come last, so that no file is written through a link. If two files share a path, the later wins.
  const latest = [...new Map(files.map((file) => [file.path, file])).values()];
  try {
    for (const file of latest) if (!file.isLink) writeJobFile(folder, file);
    for (const file of latest) if (file.isLink) writeJobFile(folder, file);
  } catch (error) {
    throw new JobError(`cannot write to ${folder}: ${reasonOf(error)}; set TMPDIR to another place`);
  }
}
