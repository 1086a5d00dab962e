import type { Input, Limits, Program } from '../model/program';
import { limitsFor } from '../model/program';
import { isFailure } from '../model/results';
import type { TestCase } from '../suite/test-case';
import type { Assignment, CaseRun } from './assignment';

/** Explaining a failure looks at no output that is longer than this. */
export const LONGEST_OUTPUT_KEPT = 64 * 1024;

export interface CaseRunOptions extends Pick<Input, 'attempt'> {
  limits?: Limits;
}

/** A case's input, with what its checker needs of the run. Throws `InputError` for a broken case. */
export const inputFor = (assignment: Pick<Assignment, 'inputOf' | 'checker'>, testCase: TestCase): Input => ({
  ...assignment.inputOf(testCase),
  ...assignment.checker.prepare(testCase),
});

/** Runs a program on a case, and judges the run. Throws `InputError` for a broken case. */
export async function tryCase(
  assignment: Pick<Assignment, 'inputOf' | 'checker'>,
  program: Program,
  testCase: TestCase,
  { limits = limitsFor(testCase), attempt }: CaseRunOptions = {},
): Promise<CaseRun> {
  const input = { ...inputFor(assignment, testCase), attempt };
  const run = await program.run(input, limits);
  const judgement = await assignment.checker.check(testCase, run, limits);
  if (run.obstacle === undefined || !isFailure(judgement.verdict)) return { testCase, input, limits, run, judgement };
  return { testCase, input, limits, run, judgement: { verdict: 'not-graded', credit: 0, message: run.obstacle } };
}
