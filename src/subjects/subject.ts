import type { PlaybackExhibit, SubjectResult, Verdict } from '../model/results';
import type { TestCase } from '../suite/test-case';

/** What a subject did on a case. Whether its output is right is not its business. */
export type Outcome =
  | { verdict?: undefined; stdout: Buffer; stderr?: Buffer; playback?: PlaybackExhibit }
  | {
      verdict: Exclude<Verdict, 'pass'>;
      message: string;
      stdout?: undefined;
      stderr?: Buffer;
      playback?: PlaybackExhibit;
    };

export type Remarks = Pick<SubjectResult, 'lms' | 'ungraded' | 'notes' | 'problems'>;

/** Something that is graded: the simulators, a command or a submission. It prepares itself, once, when first run. */
export interface Subject {
  readonly name: string;
  /** Throws `InputError` for a case that is broken. Several runs may be under way at once. */
  run(testCase: TestCase): Outcome | Promise<Outcome>;
  /** Frees what it holds, and says what the results should record about it as a whole. */
  close(): Promise<Remarks>;
}
