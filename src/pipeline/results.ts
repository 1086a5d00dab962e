// Assembles what the stages return into the results of a run.
import type { Explained } from '../analysis/explain';
import { withinOutputBudget } from '../grading/details';
import type { Judged } from '../grading/judge-subject';
import type { EarlyMark } from '../grading/options';
import type { Plan } from '../grading/plan';
import { distinct, remarksOn, scored, whyNoCaseCounts } from '../grading/scoring';
import type { Subject } from '../grading/subject';
import type { CaseInfo, Results, SubjectResult } from '../model/results';

/** The steps in which grading a class differs from grading one program. */
export interface RunKind {
  /** The error to throw when building, running or judging a subject threw `error`. */
  errorFor(error: unknown, subject: Subject): unknown;
  noteJudged(judged: Judged): void;
  /** Once every subject is judged. Throws `UserError` if their marks cannot be trusted. */
  checkJudged(): void;
  finishSubject(result: SubjectResult): SubjectResult;
  finishRun(results: Results): Promise<Results>;
}

export function subjectResultOf(
  plan: Plan,
  suite: readonly CaseInfo[],
  judged: Judged,
  explained: Explained,
): SubjectResult {
  const remarks = remarksOn(judged, suite);
  const fromBuilds = [...judged.buildResults.values()].flatMap((built) => ('program' in built ? built.findings : []));
  const findings = distinct([...fromBuilds, ...explained.findings]);
  const result = scored(suite, { ...remarks, findings }, explained.cases);
  return withinOutputBudget(suite, result, plan.allSubjects.length);
}

/** Explaining changes no mark, so a student has this one as soon as the cases are judged. */
export function earlyMarkOf(suite: readonly CaseInfo[], judged: Judged): EarlyMark {
  const { name, score, maxScore, ungraded } = scored(suite, remarksOn(judged, suite), judged.cases);
  return { name, score, maxScore, ungraded: ungraded ?? whyNoCaseCounts(judged.cases) };
}

/** With `--shard`, adds what `grade merge` needs. */
export async function withShard(results: Results, plan: Plan, evidence: Explained['evidence']): Promise<Results> {
  if (!plan.options.shard) return results;
  const shard = await (await import('../grading/shards')).shardOf(plan);
  return { ...results, shard: { ...shard, evidence } };
}
