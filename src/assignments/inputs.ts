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

/** An assignment's new inputs. A draft is an input in whatever form is easiest for that assignment to change. */
export interface Inputs<Draft = unknown> {
  /** The word for a case that `caseOf` accepts, such as "fair". */
  quality: string;
  /** What a person must still check of such a case. */
  caveat?: string;
  /** Whether `generate` already aims each draft at a mistake, so that all are worth keeping. */
  isAimed?: boolean;
  /** The same seed gives the same drafts. */
  generate(options: GenerateOptions): Iterable<Generated<Draft>> | AsyncIterable<Generated<Draft>>;
  /** The case, with the right output as its expected one. Nothing when the draft is not valid. */
  caseOf(draft: Draft): Promise<TestCase | undefined>;
  simplifications(draft: Draft): readonly Simplification<Draft>[];
  /** Equal for equal drafts. */
  keyOf(draft: Draft): string;
  topicOf?(draft: Draft): string;
  /** The files of an ordinary case, the input first. */
  filesOf(name: string, draft: Draft, expected: Buffer | undefined, note?: string): Record<string, string | Buffer>;
}
