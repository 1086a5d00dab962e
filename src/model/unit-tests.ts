import type { Finding } from './findings';

/** A test that the solution ran. */
export interface UnitTest {
  /** The path of its file in the working folder. */
  file: string;
  /** What its framework selects it by. */
  key: string;
  /** For people. It is unique within the file. */
  name: string;
  /** The solution's CPU time on it. */
  seconds: number;
  /** What the test's own code declares, as with Gradescope's decorators. */
  declared: { points?: number; hidden?: boolean };
}

/** What a run of the solution showed of a folder of tests. */
export interface TestList {
  tests: UnitTest[];
  /** What the paths in the working folder have in front of those in the folder of tests: its name and `/`, or nothing. */
  prefix: string;
  /** The CPU time that a runner is given to start in. */
  startSeconds: number;
}

/** The files that are built together: those of the visible tests, or those of the hidden ones. */
export interface TestBuild {
  testFiles: string[];
  /** The hidden tests' files and folders, which the visible tests' build and runs must not have. */
  withheld: string[];
  /** The files that cannot be withheld, as they hold visible tests too. */
  mixed: string[];
}

/** Tests with equal settings, which one run can serve. It is the same whichever of them are being graded. */
export interface TestBatch extends Pick<TestList, 'startSeconds'> {
  tests: UnitTest[];
  build: TestBuild;
}

export interface BatchedTest {
  test: UnitTest;
  batch: TestBatch;
}

/** A failed assertion, or an exception. */
export interface TestFault {
  message: string;
  /** The innermost line of the teacher's code. */
  testLine?: Finding['place'];
  /** The line of the student's code that it came from, if it did. */
  ownLine?: Finding['place'];
}
