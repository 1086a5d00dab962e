import { isOwnFailure, type CaseInfo, type CaseResult, type Results, type SubjectResult } from '../model/results';
import { visible } from '../text/visible';
import { count } from '../text/words';
import { failureLines, quoted } from './failure-text';
import { casesByGroup, formatScore, tally } from './tally';

/** The cases that counted. Of a hidden one a student may be told the marks, and nothing else. */
export function countedCases(suite: readonly CaseInfo[], { cases }: SubjectResult) {
  const counted = cases.flatMap((result, at) =>
    result.verdict === 'skipped' || result.verdict === 'broken-case' ? [] : [{ result, info: suite[at]! }],
  );
  return {
    shown: counted.filter(({ info }) => !info.hidden),
    hidden: counted.filter(({ info }) => info.hidden).map(({ result }) => result),
  };
}

/** What applies to the whole submission. */
export function remarksFor({ ungraded, notes = [], problems = [] }: SubjectResult): string[] {
  return [
    ...(ungraded === undefined ? [] : [`Your submission could not be graded: ${visible(ungraded)}`]),
    ...notes.map((note) => `Note: ${visible(note)}`),
    ...problems.map((problem) => ['Your code was not run, because:', ...quoted(problem)].join('\n')),
  ];
}

export function explainFailure(result: CaseResult, { note }: CaseInfo): string[] {
  return [
    `${result.verdict}: ${visible(result.message ?? '')}`,
    ...(note ? [`checks: ${visible(note)}`] : []),
    ...failureLines(result),
  ];
}

export function feedbackText({ suite }: Results, subject: SubjectResult): string {
  const { shown, hidden } = countedCases(suite, subject);
  const line = (label: string, cases: CaseResult[]): string => {
    const total = tally(cases);
    return `${visible(label)}: ${total.passed} of ${count(cases.length, 'case')} passed, ${formatScore(total)} marks`;
  };
  const groups = casesByGroup(
    shown.map(({ info }) => info),
    { ...subject, cases: shown.map(({ result }) => result) },
  );
  const blocks = [
    `Feedback for ${visible(subject.name)}\nMark: ${subject.ungraded === undefined ? formatScore(subject) : 'none yet'}`,
    ...remarksFor(subject),
    ...(subject.ungraded === undefined
      ? [
          [
            ...groups.map(([group, cases]) => line(group, cases)),
            ...(hidden.length > 0 ? [line('Hidden cases', hidden)] : []),
          ].join('\n'),
        ]
      : []),
    ...shown
      .filter(({ result }) => isOwnFailure(result))
      .map(({ result, info }) => [`FAIL ${visible(result.id)}`, ...explainFailure(result, info)].join('\n    ')),
  ];
  return `${blocks.join('\n\n')}\n`;
}
