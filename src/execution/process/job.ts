import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { reasonOf, UserError } from '../../errors';
import type { Input, Limits, ProgramFile, Run } from '../../model/program';

/** One run of one command. */
export interface Job extends Pick<Input, 'files' | 'collect' | 'partner' | 'isAside'> {
  argv: string[];
  limits: Limits;
  stdin?: Buffer;
  /** Added to the job's environment. */
  env?: Record<string, string>;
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
  run(job: Job): Promise<Run>;
  close(): Promise<void>;
}

export function writeJobFiles(folder: string, files: readonly ProgramFile[]): void {
  try {
    for (const { path, content, executable } of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { mode: executable ? 0o755 : 0o644 });
    }
  } catch (error) {
    throw new UserError(`cannot write to ${folder}: ${reasonOf(error)}`);
  }
}
