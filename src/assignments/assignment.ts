import type { Cache } from '../execution/cache';
import type { Machine } from '../execution/machine';
import type { Build } from '../execution/program';
import type { EntryPoint } from '../execution/recipes/steps';
import type { Checker, Judgement } from '../model/checker';
import type { BuildProblem, Input, Limits, Program, ProgramFile, Purpose, Run } from '../model/program';
import type { CaseInfo, CaseResult } from '../model/results';
import type { Violation } from '../model/rules';
import type { Variant, VariantRow } from '../model/variants';
import type { NoSelection, Selection, Submission, SubmittedFile } from '../submissions/submission';
import type { Settings } from '../suite/settings';
import type { SuiteFile } from '../suite/suite-file';
import type { CaseFormat, TestCase } from '../suite/test-case';
import type { Candidates } from './candidates';
import type { Inputs, InputsContext } from './inputs';

/** How some cases are given to a program and judged, and how a student's files become that program. */
export interface Assignment {
  checker: Checker;
  /** A digest of the content of the teacher's files, checker and interactor. */
  identity?: string;
  /** Throws `InputError` for a broken case. */
  inputOf(testCase: TestCase): Input;
  /** Why a submission cannot be tried on these cases, if it cannot. */
  notForSubmissions?: string;
  /** The likeliest files to build from. */
  select(files: SubmittedFile[]): Promise<Selection>;
  /** Every way to read a submission that is worth trying. Without it, `select` gives the only one. */
  candidates?: (files: SubmittedFile[]) => Promise<Candidates | NoSelection>;
  /** The suite's cases of this assignment that can be judged, with those that a filter or a shard leaves out. */
  allCases?: () => readonly TestCase[];
  checkRules(files: readonly ProgramFile[], entryPoint?: EntryPoint): Promise<Violation[]>;
  build(files: readonly ProgramFile[], purpose: Purpose, entryPoint?: EntryPoint): Promise<Build | BuildProblem>;
  solution?: Solution;
  mistakes?(): Promise<readonly Variant[]>;
  /** What the known mistakes, and any other variants, do on a case. */
  rowOf?(testCase: TestCase): Promise<VariantRow | undefined>;
  /** Why a student who follows the statement could still fail a case. */
  unfairnessOf?(testCase: TestCase): Promise<Unfairness[]>;
  /** How to generate new inputs. */
  inputs?(context: InputsContext): Promise<Inputs>;
  /** What the page needs to draw a case, and what a program did on it. */
  pictureOf?(caseRun: CaseRun): { info?: Partial<CaseInfo>; result?: Partial<CaseResult> };
  /** For a kit, which has no solution: the fields of a loaded case that only one can give, and the other files that it reads. */
  resolve?(testCase: TestCase): Promise<{ fields: object; reads?: string[] }>;
  close(): Promise<void>;
}

/** The part of an assignment that turns what someone hands in into a program. */
export type Builder = Pick<Assignment, 'select' | 'candidates' | 'checkRules' | 'build'>;

/** The right answer. Its `run` throws `UserError` if it does not build. */
export interface Solution extends Program {
  /** Absent for a simulator, which is part of grade. */
  source?: {
    path: string;
    files: ProgramFile[];
    /** Builds these files, or changed ones, as the solution is built. */
    build(files: readonly ProgramFile[], purpose: Purpose): Promise<Build | BuildProblem>;
  };
}

export interface Unfairness {
  /** The open point, which suite.json can settle. Absent for an input that students were never promised. */
  point?: string;
  reason: string;
}

/** One program's run on one case, and the judgement of it. */
export interface CaseRun {
  testCase: TestCase;
  input: Input;
  limits: Limits;
  run: Run;
  judgement: Judgement;
}

/** What the assignments of one run share. */
export interface RunContext {
  /** Opened on first use, since a simulator needs no machine. */
  machine(): Promise<Machine>;
  cache(): Promise<Cache>;
  /** `--exec`, which takes the place of `run` for all but the teacher's programs. */
  exec?: string;
  /** Whether students' files will be built. */
  hasSubmissions: boolean;
  /** Whether a whole class is graded. A slip in the suite then shows as everyone failing alike. */
  isClass: boolean;
  /** Every submission in the class, whichever of them this run grades. None if no class is graded. */
  wholeClass(): Promise<Submission[]>;
  warn: (message: string) => void;
}

/** An entry in the list of assignments. The assignment's own code is loaded only when it is opened. */
export interface AssignmentKind extends CaseFormat {
  open(settings: Settings, runContext: RunContext): Promise<Assignment>;
  /** Whether it builds submissions in its own way. Such a submission skips the suite's other cases that have no settings. */
  buildsSubmissions?: boolean;
  /** The files that students hand in, with what each may include: the meaning of `"includes": true`. */
  includes?: Record<string, string[]>;
  /** The parts of the assignment that `--task` can choose. */
  topics?: readonly string[];
  /** The known mistakes, where they are the same for every suite. */
  mistakes?(): Promise<readonly Variant[]>;
  /** Rebuilds a row from what its `stored()` gave. Calls `fail` if the value is damaged. */
  restoreRow?(
    stored: object,
    testCase: Pick<TestCase, 'expected'> & { compare: Settings['compare'] },
    fail: (reason: string) => never,
  ): Promise<VariantRow>;
  /** For `grade simulate`. */
  simulation?: {
    takes(file: string): boolean;
    of(file: string, showsTrace: boolean): Promise<Simulated>;
  };
  /** A right submission to try a kit with, by its path in this package. */
  rightSubmission?: string;
  /** For `grade init`. */
  starter?(): Promise<Starter>;
}

/** A first suite: its settings, and its other files by their paths. */
export interface Starter {
  summary: string;
  settings: SuiteFile;
  files: Record<string, string | Buffer>;
}

export interface Simulated {
  output: string;
  /** Shown before the output. */
  trace?: string[];
  warnings?: string[];
  /** Why the output is what it is, or where a replay went wrong. */
  remark?: string;
  hasFailed?: boolean;
}
