import type { CaseResult, Results, SubjectResult } from '../model/results';
import { formatMark } from '../text/words';
import { toCsv } from './csv';
import { whyNotRun } from './tally';

const rounded = (mark: number): number => Number(formatMark(mark));

function noteOn({ ungraded, problems = [], lms, notes = [], cases }: SubjectResult): string {
  const firstProblem = whyNotRun(cases)?.message ?? problems[0]?.split('\n', 1)[0];
  return [ungraded ?? firstProblem, lms?.late && 'late', ...notes].filter(Boolean).join('; ');
}

/** One row for each student. A student who could not be graded has blanks, never zeros. */
export function gradebookCsv({ suite, subjects }: Results): string {
  const groupOf = new Map(suite.map(({ id, group }) => [id, group]));
  const sumByGroup = (cases: CaseResult[], field: 'score' | 'maxScore', sums = new Map<string, number>()) => {
    for (const result of cases) {
      const group = groupOf.get(result.id) ?? '';
      sums.set(group, (sums.get(group) ?? 0) + result[field]);
    }
    return sums;
  };
  const marksOffered = new Map<string, number>();
  for (const { cases } of subjects) sumByGroup(cases, 'maxScore', marksOffered);
  const groups = [...new Set(groupOf.values())].filter((group) => marksOffered.get(group));

  const rows = subjects.map((subject) => {
    const scores = sumByGroup(subject.cases, 'score');
    const shown = (mark = 0): string | number => (subject.ungraded === undefined ? rounded(mark) : '');
    const { name, lms, score, maxScore } = subject;
    return [
      name,
      lms?.id ?? '',
      shown(score),
      rounded(maxScore),
      ...groups.map((group) => shown(scores.get(group))),
      noteOn(subject),
    ];
  });
  return toCsv([['name', 'lms id', 'score', 'max', ...groups, 'note'], ...rows]);
}
