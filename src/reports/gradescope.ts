import { withoutNoise } from '../model/marking';
import type { CaseResult, Results, SubjectResult } from '../model/results';
import { visible } from '../text/visible';
import { roundMark } from '../text/words';
import { outcomeOf } from './cause-text';
import { countedCases, feedbackBody, visibleCauses } from './feedback';
import { isFinal } from './mark-text';

const marksOf = ({ verdict, score, maxScore }: CaseResult) => ({
  score: withoutNoise(score),
  max_score: withoutNoise(maxScore),
  status: verdict === 'pass' ? 'passed' : 'failed',
});

/** Gradescope's results.json. Every format is named as text, because its default renders HTML. */
export function gradescopeJson(results: Results, subject: SubjectResult): string {
  const { shown, hidden } = countedCases(results.suite, subject);
  const causes = visibleCauses(results, subject);
  const outputs = new Map<string, string>();
  causes.forEach(({ title, simplest, others }, at) => {
    const pointer = `See ${at + 1} in the output at the top: ${visible(title)}`;
    for (const failed of [simplest, ...others]) outputs.set(failed.info.id, `${outcomeOf(failed)}\n${pointer}`);
  });
  const tests = [
    ...shown.map(({ result }) => ({
      name: visible(result.id),
      ...marksOf(result),
      output: outputs.get(result.id) ?? '',
      visibility: 'visible',
    })),
    ...hidden.map((result, index) => ({
      name: `Hidden case ${index + 1}`,
      ...marksOf(result),
      visibility: 'after_published',
    })),
  ];
  const report = {
    score: isFinal(subject) ? roundMark(subject.score) : undefined,
    output: feedbackBody(results, subject, causes),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    stdout_visibility: 'hidden',
    // Without a score of ours, Gradescope would add up the tests' own.
    tests: isFinal(subject) && subject.fromCases?.ungraded === undefined ? tests : [],
  };
  return `${JSON.stringify(report)}\n`;
}
