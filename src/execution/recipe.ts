import type { Finding } from '../model/findings';
import type { BuildProblem, Input, Limits, ProgramFile, Run } from '../model/program';
import type { SubjectResult } from '../model/results';
import type { Job } from './process/job';

/** Plain data, which the cache keeps. `findings` are what the build noticed, such as the compiler's warnings. */
export type Built =
  | {
      files: ProgramFile[];
      findings?: Finding[];
      /** Takes the place of the recipe's, where only the build can tell the program's name. */
      commands?: SubjectResult['commands'];
    }
  | { problem: BuildProblem };

/** How some files become a program, and how that is started. */
export interface Recipe {
  /** For cache keys: everything but the files that the program depends on. */
  identity: string;
  /** The part of that which `build` depends on, where recipes that only run differently could share a build. */
  buildIdentity?: string;
  commands?: SubjectResult['commands'];
  /** Throws `UserError` when the machine is at fault. */
  build(files: readonly ProgramFile[]): Promise<Built>;
  /** The job's working folder holds the built files. */
  jobFor(input: Input, limits: Limits): Job | Promise<Job>;
  /** Sees each run before it is cached or judged. Throws `UserError` when the machine or the suite made it fail. */
  review?(run: Run): Run;
}
