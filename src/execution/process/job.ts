import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reasonOf, UserError } from '../../errors';

export interface Limits {
  cpuSeconds: number;
  /** Absent unless the user has set it; see `wallSecondsOf`. */
  wallSeconds?: number;
  memoryMib: number;
  outputBytes: number;
  processes: number;
}

export interface JobFile {
  path: string;
  content: Buffer;
  executable?: boolean;
}

/** One run of one command. */
export interface Job {
  argv: string[];
  limits: Limits;
  stdin?: Buffer;
  /** Put in the working folder first. */
  files?: JobFile[];
}

export interface JobResult {
  /** How it ended by itself, or the limit that it passed. */
  ending: 'exit' | 'signal' | 'not-started' | 'cpu' | 'wall' | 'memory' | 'output' | 'processes' | 'lost';
  /** The exit code, the signal's number, or the error number of a failed start. */
  code: number;
  /** Whether it was mostly running or waiting for a processor, as against asleep. Absent when that is not known. */
  wasBusy?: boolean;
  stdout: Buffer;
  stderr: Buffer;
  /** What a build left in its working folder. */
  files: JobFile[];
}

export interface RunnerOptions {
  /** Jobs work in a fresh, empty folder of this size. Without it they work in the user's own folder. */
  scratchMib?: number;
  /** A folder whose entries appear in every job's working folder. */
  shared?: string;
  /** Whether a job's files are wanted afterwards. */
  isBuild?: boolean;
}

/** Runs one job at a time. */
export interface Runner {
  /** False once it can take no more jobs. */
  readonly isUsable: boolean;
  run(job: Job): Promise<JobResult>;
  close(): Promise<void>;
}

export function wallSecondsOf(limits: Limits): number {
  return limits.wallSeconds ?? 2 * limits.cpuSeconds + 1;
}

export function writeJobFiles(folder: string, files: readonly JobFile[]): void {
  try {
    for (const { path, content, executable } of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { mode: executable ? 0o755 : 0o644 });
    }
  } catch (error) {
    throw new UserError(`cannot write to ${folder}: ${reasonOf(error)}`);
  }
}
