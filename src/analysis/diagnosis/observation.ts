import type { Assignment, CaseRun } from '../../assignments/assignment';
import { LONGEST_OUTPUT_KEPT } from '../../assignments/case-run';
import { toUtf8 } from '../../files/encoding';
import type { Comparison } from '../../model/case';
import type { Verdict } from '../../model/results';
import type { VariantRow } from '../../model/variants';

/** What one program did on one case, beside what the variants do there. It is all that diagnosis sees. */
export interface Observation {
  /** Cases of one topic try the same code. */
  topic: string;
  verdict: Verdict;
  message?: string;
  outputDigest?: string;
  compare: Comparison;
  /** Absent when it is too long, or when a program judges the case. */
  expected?: Buffer;
  /** Present when the program ran to its end, was not right, and did not print too much. */
  output?: Buffer;
  row?: VariantRow;
}

/** Whether an `only` pattern is in use, so that most of the output is free. */
export const isPartCompared = ({ compare }: Observation): boolean =>
  typeof compare === 'object' && compare.only !== undefined;

function observationOf({ testCase, run, judgement }: CaseRun, row?: VariantRow): Observation {
  const { verdict, message, outputDigest } = judgement;
  const { compare, call, build = '', run: command = '', teacher } = testCase.settings;
  const isJudgedByText = (teacher.checker ?? teacher.interactor) === undefined;
  const ifShort = (text?: Buffer): Buffer | undefined => (text && text.length < LONGEST_OUTPUT_KEPT ? text : undefined);
  return {
    topic: row?.topic ?? (call === undefined ? `${build}\n${command}` : [...new Set(call.match(/\w+(?=\()/g))].join()),
    verdict,
    message,
    outputDigest,
    compare,
    expected: isJudgedByText ? ifShort(testCase.expected && toUtf8(testCase.expected)) : undefined,
    output: verdict === 'wrong-output' && !run.talk ? ifShort(run.stdout) : undefined,
    row,
  };
}

export async function observe(assignment: Assignment, caseRun: CaseRun): Promise<Observation> {
  return observationOf(caseRun, await assignment.rowOf?.(caseRun.testCase));
}
