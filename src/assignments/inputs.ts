import type { TestCase } from '../suite/test-case';

/** Makes a draft a little smaller, or gives it back as it is. Repeating any mix of them comes to an end. */
export type Simplification<Draft> = (draft: Draft) => Draft;

export interface GenerateOptions {
  seed: number;
  count: number;
  topics?: readonly string[];
}

export interface Generated<Draft> {
  draft: Draft;
  /** What it was chosen to check. */
  note?: string;
}

export interface InputsContext {
  /** The suite's own cases of this assignment. */
  cases: readonly TestCase[];
  /** What goes wrong when the solution is built with sanitisers and run on a case, if anything does. */
  sanitiserFaultOn: (testCase: TestCase) => Promise<string | undefined>;
}

/** An assignment's new inputs. A draft is an input in whatever form is easiest for that assignment to change. */
export interface Inputs<Draft = unknown> {
  /** The word for a case that `caseOf` accepts, such as "fair". */
  quality: string;
  /** What a person must still check of such a case. */
  caveat?: string;
  /** What the user should know of how the inputs are made. */
  notes?: readonly string[];
  /** How many runs it is worth to shrink one input. */
  shrinkRuns: number;
  /** Whether `generate` already aims each draft at a mistake, so that all are worth keeping. */
  isAimed?: boolean;
  /** The same seed gives the same drafts. */
  generate(options: GenerateOptions): Iterable<Generated<Draft>> | AsyncIterable<Generated<Draft>>;
  /** The case, with the right output as its expected one. Nothing when the draft is not valid. */
  caseOf(draft: Draft): Promise<TestCase | undefined>;
  /** The checks that are too slow for every draft: why the case's expected output cannot be trusted. */
  flawIn?(testCase: TestCase): Promise<string | undefined>;
  /** Why the statement may not allow a draft, where nothing can say for certain. */
  doubtAbout?(draft: Draft): string | undefined;
  /** The suite's visible cases as drafts. */
  examples?(): Draft[];
  simplifications(draft: Draft): readonly Simplification<Draft>[];
  /** Equal for equal drafts. */
  keyOf(draft: Draft): string;
  topicOf?(draft: Draft): string;
  /** The files of an ordinary case, the input first. */
  filesOf(name: string, draft: Draft, expected: Buffer | undefined, note?: string): Record<string, string | Buffer>;
}
