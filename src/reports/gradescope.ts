import type { CaseResult, Results, SubjectResult } from '../model/results';
import { visible } from '../text/visible';
import { countedCases, explainFailure, remarksFor } from './feedback';

const marksOf = ({ verdict, score, maxScore }: CaseResult) => ({
  score,
  max_score: maxScore,
  status: verdict === 'pass' ? 'passed' : 'failed',
});

/** Gradescope's results.json. Every format is named as text, because its default renders HTML. */
export function gradescopeJson({ suite }: Results, subject: SubjectResult): string {
  const { shown, hidden } = countedCases(suite, subject);
  const tests = [
    ...shown.map(({ result, info }) => ({
      name: visible(result.id),
      ...marksOf(result),
      output: result.verdict === 'pass' ? '' : explainFailure(result, info).join('\n'),
      visibility: 'visible',
    })),
    ...hidden.map((result, index) => ({
      name: `Hidden case ${index + 1}`,
      ...marksOf(result),
      visibility: 'after_published',
    })),
  ];
  const formats = { output_format: 'text', test_output_format: 'text', test_name_format: 'text' };
  const report = {
    score: subject.score,
    output: remarksFor(subject).join('\n\n'),
    ...formats,
    stdout_visibility: 'hidden',
    tests,
  };
  return `${JSON.stringify(report, null, 1)}\n`;
}
