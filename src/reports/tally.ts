import { totalsOf } from '../grading/details';
import {
  type CaseInfo,
  type CaseResult,
  isFailure,
  isOwnFailure,
  type Results,
  type SubjectResult,
} from '../model/results';
import { groupBy } from '../group-by';
import { formatMark } from '../text/words';

export interface Tally {
  passed: number;
  failed: number;
  broken: number;
  skipped: number;
  score: number;
  maxScore: number;
}

export function tally(cases: readonly CaseResult[]): Tally {
  const counts = { passed: 0, failed: 0, broken: 0, skipped: 0 };
  for (const { verdict } of cases) {
    counts[
      verdict === 'pass'
        ? 'passed'
        : verdict === 'skipped'
          ? 'skipped'
          : verdict === 'broken-case'
            ? 'broken'
            : 'failed'
    ]++;
  }
  return { ...counts, ...totalsOf(cases) };
}

export function casesByGroup(suite: readonly CaseInfo[], { cases }: SubjectResult): [string, CaseResult[]][] {
  return [...groupBy([...cases.keys()], (at) => suite[at]!.group)].map(([group, all]) => [
    group,
    all.map((at) => cases[at]!),
  ]);
}

export const formatScore = ({ score, maxScore }: Pick<Tally, 'score' | 'maxScore'>): string => {
  // A mark just short of full must not round up to look full.
  const shown = score < maxScore && formatMark(score) === formatMark(maxScore) ? Math.floor(score * 100) / 100 : score;
  return `${formatMark(shown)}/${formatMark(maxScore)}`;
};

/** `12 passed, 1 failed`, and the broken and skipped cases if there are any. */
export function formatCounts({ passed, failed, broken, skipped }: Tally): string {
  return [
    `${passed} passed, ${failed} failed`,
    ...(broken ? [`${broken} broken`] : []),
    ...(skipped ? [`${skipped} skipped`] : []),
  ].join(', ');
}

/** The first case that a build error or a broken source rule kept from running. */
export function whyNotRun(cases: readonly CaseResult[]): CaseResult | undefined {
  return cases.find((result) => isFailure(result.verdict) && !isOwnFailure(result));
}

/** Each broken case's message once: one bad suite.json breaks many cases, and for every student. */
export function brokenCases({ subjects }: Results): { message: string; ids: string[] }[] {
  const broken = subjects.flatMap(({ cases }) => cases.filter(({ verdict }) => verdict === 'broken-case'));
  return [...groupBy(broken, ({ message }) => message ?? '')].map(([message, all]) => ({
    message,
    ids: [...new Set(all.map(({ id }) => id))],
  }));
}

/** What went wrong for a student, in a few words. */
export function remarkOn(subject: SubjectResult): string {
  if (subject.ungraded !== undefined) return `not graded: ${subject.ungraded}`;
  const failures = subject.cases.filter(({ verdict }) => isFailure(verdict));
  const unbuilt = whyNotRun(failures);
  if (unbuilt) return `${unbuilt.verdict}: ${unbuilt.message}`;
  const mistakes = new Set(failures.flatMap((result) => result.mistakes ?? []));
  const undiagnosed = groupBy(
    failures.filter((result) => !result.mistakes),
    ({ verdict }) => verdict,
  );
  return [...mistakes, ...[...undiagnosed].map(([verdict, all]) => `${all.length} ${verdict}`)].join(', ');
}
