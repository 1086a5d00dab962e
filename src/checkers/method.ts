import type { Case } from '../model/case';
import type { Judgement } from '../model/checker';
import type { Partner, Program, Run } from '../model/program';

/** A checker or an interactor, built and ready to run. */
export interface TeacherProgram {
  /** For messages. */
  name: string;
  /** For cache keys: changes whenever the program does. */
  key: string;
  program: Program;
}

export interface TeacherPrograms {
  checker?: TeacherProgram;
  interactor?: TeacherProgram;
}

/** One way to judge what a program did. A case is judged by every method that applies to it. */
export interface Method {
  appliesTo(testCase: Case): boolean;
  /** The files that it wants from the program's working folder. */
  collect?(testCase: Case): string[];
  partner?(testCase: Case): Partner;
  /** Whether it takes the expected output as its own answer file, so that stdout is not compared with it. */
  replacesComparison?: boolean;
  /** Whether it decides what the exit code means, when the case does not say. */
  readsExitCode?: boolean;
  judge(testCase: Case, run: Run): Judgement | Promise<Judgement>;
}

export const passed = (): Judgement => ({ verdict: 'pass', credit: 1 });

export const failed = (verdict: Judgement['verdict'], message: string): Judgement => ({ verdict, credit: 0, message });
