import type { RunnerOptions } from './job';
import type { Launch } from './supervised-runner';

/** A way of starting supervisors, which decides what their jobs can reach. */
export interface Confinement {
  /** For cache keys. */
  readonly name: string;
  /** Where a job looks for its commands. */
  readonly searchPath: string | undefined;
  /** Whether a job can see a file. */
  shows(path: string): boolean;
  launch(options: RunnerOptions): Launch;
}
