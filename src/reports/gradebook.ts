import type { CaseResult, Results, SubjectResult } from '../model/results';
import { listOf, roundMark } from '../text/words';
import { toCsv } from './csv';
import { adjustmentLines, isFinal, isMarkedByCases, PARTIAL } from './mark-text';
import { whyNotRun } from './tally';

function noteOn({ ungraded, unmarked = [], problems = [], lms, notes = [], cases }: SubjectResult): string[] {
  const firstProblem = whyNotRun(cases)?.message ?? problems[0]?.split('\n', 1)[0];
  const waiting = unmarked.length > 0 ? `waiting for ${listOf(unmarked, 'and')}` : undefined;
  return [ungraded ?? firstProblem, waiting, lms?.late && 'late', ...notes].filter((note) => note !== undefined);
}

/** One row for each student or listed team member. A student with no final mark gets a blank, never a zero. */
export function gradebookCsv({ suite, subjects, isPartial }: Results): string {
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

  const isAdjusted = subjects.some((subject) => adjustmentLines(subject).length > 0);

  const rows = subjects.flatMap((subject) => {
    const scores = sumByGroup(subject.cases, 'score');
    const { name, lms, score, maxScore, fromCases = subject } = subject;
    const earned = (mark = 0): string | number => (isMarkedByCases(subject) ? roundMark(mark) : '');
    const cells = [
      isFinal(subject) ? roundMark(score) : '',
      subject.unmarked?.length ? '' : roundMark(maxScore),
      ...groups.map((group) => earned(scores.get(group))),
      ...(isAdjusted ? [earned(fromCases.score), adjustmentLines(subject).join('; ')] : []),
      [...noteOn(subject), ...(isPartial ? [PARTIAL] : [])].join('; '),
    ];
    if (!lms?.members || lms.members.length <= 1) return [[name, lms?.id ?? '', ...cells]];
    return lms.members.map((member) => [member.name, lms.id || (member.id ?? ''), ...cells]);
  });
  const steps = isAdjusted ? ['from cases', 'adjustments'] : [];
  return toCsv([['name', 'lms id', 'score', 'max', ...groups, ...steps, 'note'], ...rows]);
}
