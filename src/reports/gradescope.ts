import { scored } from '../grading/scoring';
import { groupBy } from '../group-by';
import type { Cause } from '../model/causes';
import { type CaseResult, isFailure, type Results, type SubjectResult } from '../model/results';
import { visible } from '../text/visible';
import { formatMark, roundMark } from '../text/words';
import { verdictLineOf } from './cause-text';
import { type Counted, countedCases, feedbackBody, feedbackWithoutMark, visibleCauses } from './feedback';
import { isHuge } from './huge';
import { isFinal, isMarkedByCases, markSteps } from './mark-text';
import { tally } from './tally';

function marksOf(cases: CaseResult[]) {
  const { score, maxScore, passed } = tally(cases);
  return { score, max_score: maxScore, status: passed === cases.length ? 'passed' : 'failed' };
}

function testsByCase({ shown, hidden }: Counted, causes: Cause[]): object[] {
  const outputs = new Map<string, string>();
  causes.forEach(({ title, simplest, others }, at) => {
    const pointer = `See ${at + 1} in the output at the top: ${visible(title)}`;
    for (const failed of [simplest, ...others]) outputs.set(failed.info.id, `${verdictLineOf(failed)}\n${pointer}`);
  });
  return [
    ...shown.map(({ result }) => ({
      name: visible(result.id),
      ...marksOf([result]),
      output: outputs.get(result.id) ?? '',
      visibility: 'visible',
    })),
    ...hidden.map((result, at) => ({
      name: `Hidden case ${at + 1}`,
      ...marksOf([result]),
      visibility: 'after_published',
    })),
  ];
}

function testsByGroup({ shown, hidden }: Counted): object[] {
  return [
    ...[...groupBy(shown, ({ info }) => info.group)].map(([group, all]) => ({
      name: visible(group),
      ...marksOf(all.map(({ result }) => result)),
      visibility: 'visible',
    })),
    ...(hidden.length > 0 ? [{ name: 'Hidden cases', ...marksOf(hidden), visibility: 'after_published' }] : []),
  ];
}

/** The default format renders HTML. */
const AS_TEXT = {
  output_format: 'text',
  test_output_format: 'text',
  test_name_format: 'text',
  stdout_visibility: 'hidden',
};

/** A visible case may have lost its marks with a hidden one, as in an all-or-nothing folder. That would give it away. */
function asIfHiddenPassed({ suite }: Results, subject: SubjectResult): SubjectResult {
  const setByHand = new Set(subject.adjustments?.map((step) => step.case));
  const restored = subject.cases.map((each, at): CaseResult => {
    const hasPassed = suite[at]!.hidden ? isFailure(each.verdict) || each.verdict === 'pass' : each.verdict === 'pass';
    return hasPassed && !setByHand.has(each.id) ? { ...each, verdict: 'pass', score: each.maxScore } : each;
  });
  const { cases } = scored(suite, subject, restored);
  return { ...subject, cases: cases.map((each, at) => (suite[at]!.hidden ? subject.cases[at]! : each)) };
}

/** Gradescope's results.json. */
export function gradescopeJson(results: Results, subject: SubjectResult): string {
  // Students always see `output`, while Gradescope holds back the hidden tests and the total until grades are published.
  const withholdsMark = countedCases(results.suite, subject).hidden.length > 0 && isMarkedByCases(subject);
  const shown = withholdsMark ? asIfHiddenPassed(results, subject) : subject;
  const counted = countedCases(results.suite, shown);
  const tests = isHuge(results) ? testsByGroup(counted) : testsByCase(counted, visibleCauses(results, shown));
  const lost = roundMark(tally(shown.cases).score - tally(subject.cases).score);
  const steps = [
    ...(lost > 0
      ? [`Visible cases lose ${formatMark(lost)} of their marks, which need hidden cases to pass too.`]
      : []),
    ...(withholdsMark ? markSteps(subject) : []),
  ];
  if (steps.length > 0)
    tests.push({
      name: 'How the mark came about',
      score: 0,
      max_score: 0,
      status: 'passed',
      output: steps.join('\n'),
      visibility: 'after_published',
    });
  const report = {
    score: isFinal(subject) ? roundMark(subject.score) : undefined,
    output: (withholdsMark ? feedbackWithoutMark : feedbackBody)(results, shown),
    ...AS_TEXT,
    // When there is no `score`, Gradescope adds up the tests' scores, so the tests are left out too.
    tests: isFinal(subject) && isMarkedByCases(subject) ? tests : [],
  };
  return `${JSON.stringify(report)}\n`;
}

/** For the live autograder, where Gradescope takes no results without a score. `why` is for the student. */
export function notGradedJson(why: string): string {
  const output = `NOT GRADED. The 0 that Gradescope shows is not your mark.\n\n${why}`;
  const test = { name: 'Not graded', score: 0, max_score: 0, status: 'failed', visibility: 'visible' };
  return `${JSON.stringify({ score: 0, output, ...AS_TEXT, tests: [test] })}\n`;
}
