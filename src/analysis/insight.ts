import { MISTAKES } from '../games/dragon/variants/mistakes';
import type { CaseResult, Insight, Results } from '../model/results';
import { groupBy } from '../group-by';

const largestFirst = <T extends { students: string[] }>(groups: T[]): T[] =>
  groups.toSorted((a, b) => b.students.length - a.students.length);

/** A program that never ran says nothing about a case. */
const hasRun = ({ verdict }: CaseResult): boolean =>
  !['skipped', 'broken-case', 'build-error', 'rule-violation'].includes(verdict);

/** What a class's results say about the students and about the cases. */
export function insightOf({ suite, subjects }: Results): Insight {
  const insight: Insight = { passRates: [], sharedMistakes: [], sharedOutputs: [], suspectCases: [] };
  const byStudents = new Map<string, Insight['sharedOutputs'][number]>();

  suite.forEach(({ id }, index) => {
    const attempts = subjects.map(({ name, cases }) => ({ name, ...cases[index]! })).filter(hasRun);
    if (attempts.length === 0) return;
    const graded = attempts.length;
    insight.passRates.push({ id, passed: attempts.filter(({ verdict }) => verdict === 'pass').length, graded });
    const wrong = attempts.filter(({ outputDigest }) => outputDigest !== undefined);
    for (const alike of groupBy(wrong, ({ outputDigest }) => outputDigest!).values()) {
      if (alike.length > Math.max(1, graded / 2)) insight.suspectCases.push({ id, agreeing: alike.length, graded });
      const students = alike.filter(({ mistakes }) => !mistakes).map(({ name }) => name);
      if (students.length < 2) continue;
      const key = JSON.stringify(students);
      if (!byStudents.has(key)) byStudents.set(key, { cases: [], students });
      byStudents.get(key)!.cases.push(id);
    }
  });

  const made = subjects.map(({ name, cases }) => ({
    name,
    mistakes: new Set(cases.flatMap((each) => each.mistakes ?? [])),
  }));
  const sharedMistakes = MISTAKES.map(({ name: mistake, title }) => ({
    mistake,
    title,
    students: made.filter(({ mistakes }) => mistakes.has(mistake)).map(({ name }) => name),
  })).filter(({ students }) => students.length > 0);
  return {
    ...insight,
    sharedMistakes: largestFirst(sharedMistakes),
    sharedOutputs: largestFirst([...byStudents.values()]),
  };
}
