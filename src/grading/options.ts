import { UserError } from '../errors';
import type { CompareMode } from '../model/case';
import type { SubjectResult } from '../model/results';
import type { Sources } from '../model/sources';
import type { Layout } from '../submissions/layouts';

/** What to grade, and how. With none of `exec`, `submission` and `class`, the suite's solution or our simulator is graded. */
export interface GradeOptions {
  /** Folders of cases, or input files. */
  paths: readonly string[];
  /** A command, such as `./solve {input}`. With `submission` or `class` it takes the place of the suite's `run`. */
  exec?: string;
  /** One student's folder or zip. */
  submission?: string;
  /** A folder of students' folders, or a Moodle or Canvas download. */
  class?: string;
  /** How the class is laid out, where that cannot be told from its names. */
  layout?: Layout;
  /** With `class`: a CSV file of `folder,name,id` that says whose each folder is. */
  roster?: string;
  /** Keeps the cases whose id contains one of these. `*` stands for any text. */
  filter?: readonly string[];
  /** Keeps the cases with exactly these ids. */
  case?: readonly string[];
  compare?: CompareMode;
  /** CPU seconds for each case. */
  timeLimit?: number;
  /** MiB. */
  memoryLimit?: number;
  /** How many programs run at once. The default is one for each processor. */
  jobs?: number;
  /** `false` runs students' code with all the caller's rights. */
  sandbox?: boolean;
  /** More folders for the sandbox to show, read-only. */
  sandboxAllow?: readonly string[];
  /** `false` neither reads nor writes the cache. */
  cache?: boolean;
  /** `false` makes no extra builds or runs to find the line of a fault. */
  trace?: boolean;
  /** `true` gives the marks even when every student fails in the same way. */
  allowAllFailing?: boolean;
  /** With `class`: adjustments files, or folders of them, which hold rubric marks, days late and overrides. */
  adjust?: string | readonly string[];
  onWarning?: (message: string) => void;
}

/** What only the command line offers. */
export interface RunOptions extends GradeOptions {
  shard?: { index: number; count: number };
  reportDir?: string;
  /** Whether a service grades `submission` for its author, in a container that holds nothing else. */
  isHosted?: boolean;
  /** Takes the place of the suite's solution. */
  solution?: string;
  /** Whether a student checks their own code, and needs no warning that this machine cannot confine it. */
  isOwnWork?: boolean;
  /** With `class`: the one student to grade. */
  student?: string;
  /** Called with a line that says which layout was recognised in the class. */
  onNote?: (message: string) => void;
  /** Called with each student's files, as that student's turn comes. */
  onSources?: (student: string, sources: Sources) => void;
  onUpdate?: (file: string, isNew: boolean) => void;
  onProgress?: (done: number, total: number) => void;
  /**
   * With it, a class's failures are explained only after it has been called with everyone's mark. It is not called if
   * there are none. The function that it gives is called as each of the `unexplained` students is done.
   */
  onMarks?: (marks: readonly EarlyMark[], unexplained: number) => Promise<() => void>;
}

/** A student's mark before the mark stage, which adds what a person has decided. */
export type EarlyMark = Pick<SubjectResult, 'name' | 'score' | 'maxScore' | 'ungraded'>;

export interface RunScope {
  isClass: boolean;
  /** Whether only some of the cases are run. */
  isPartial: boolean;
}

/** For an option that works on final marks, which only a class that ran every case has. */
export function requireWholeClass(option: string, { isClass, isPartial }: RunScope): void {
  if (!isClass) throw new UserError(`--${option} is for the results of --class`);
  if (isPartial)
    throw new UserError(`--${option} needs whole marks, and --filter and --case run only some of the cases`);
}

/** The largest values of the numeric options. */
export const MOST = { timeLimit: 3600, memoryLimit: 1024 * 1024, jobs: 1024 };
