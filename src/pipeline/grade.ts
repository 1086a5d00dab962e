// The stages: collect → build → run → judge → explain → mark. Reports are drawn from the results that they give.
import type { Explained } from '../analysis/explain';
import { mapConcurrently } from '../concurrency';
import { isPlainAsked } from '../execution/plain';
import { SubjectBuilds } from '../grading/builds';
import { withoutUnusedExhibits } from '../grading/details';
import { type Judged, runAndJudge } from '../grading/judge-subject';
import type { EarlyMark, RunOptions } from '../grading/options';
import { makePlan as collect, type Plan } from '../grading/plan';
import { probeCheckers } from '../grading/probe-checkers';
import { runFactsOf } from '../grading/run-facts';
import { trySolutionFirst } from '../grading/solution-first';
import type { Subject } from '../grading/subject';
import { withNotGraded } from '../marks/not-graded';
import { isOwnFailure, type Results, type SubjectResult } from '../model/results';
import { CaseInfos } from './case-infos';
import type { Marked, MarkingInput } from './mark';
import { earlyMarkOf, type RunKind, subjectResultOf, withShard } from './results';
import type { TakeUp } from './set-aside';

interface Outcome {
  result: SubjectResult;
  evidence: Explained['evidence'];
}

/** A student whose failures are explained only after the whole class's marks have been shown. */
interface Unexplained {
  mark: EarlyMark;
  takeUp: TakeUp;
}

const ONE_PROGRAM: RunKind = {
  errorFor: (error) => error,
  noteJudged: () => undefined,
  checkJudged: () => undefined,
  finishSubject: (result) => result,
  finishRun: (results) => Promise.resolve(results),
};

/** Every stage. */
export async function gradeAll(options: RunOptions, input: MarkingInput): Promise<Marked> {
  const judged = await judgeAll(options);
  return (await import('./mark')).mark(judged, input);
}

/** The stages before `mark`. The command calls the two apart, since `merge` and `--student` join results in between. */
export async function judgeAll(options: RunOptions): Promise<Results> {
  const plan = await collect(options);
  try {
    return await judgePlan(plan);
  } finally {
    await plan.close();
  }
}

async function judgePlan(plan: Plan): Promise<Results> {
  const facts = runFactsOf(plan);
  const kind = plan.mode === 'class' ? await (await import('./class-run')).classRun(plan) : ONE_PROGRAM;
  const infos = new CaseInfos(plan);
  const hasMemoryRule = plan.suite.cases.some((files) => plan.suite.settingsOf(files).rules.cleanMemory);
  const memory = hasMemoryRule ? await import('./clean-memory') : undefined;
  const onCaseDone = progressCounter(plan);

  const { onMarks } = plan.options;
  const showsMarksFirst = onMarks !== undefined && plan.subjects.length > 1 && !isPlainAsked();

  async function finishSubject(judged: Judged): Promise<Outcome> {
    const explained = await explain(judged, plan);
    const result = kind.finishSubject(subjectResultOf(plan, infos.all, judged, explained));
    return { result, evidence: explained.evidence };
  }

  async function judgeSubject(subject: Subject): Promise<Outcome | Unexplained> {
    await passOnSources(subject, plan);
    const builds = new SubjectBuilds(subject);
    try {
      const judged = await runAndJudge(plan, builds, { pictured: infos.pictured, onCaseDone })
        .then((ran) => memory?.withMemoryRule(ran, builds, plan) ?? ran)
        .catch((error: unknown) => {
          throw kind.errorFor(error, subject);
        });
      infos.add(judged);
      kind.noteJudged(judged);
      if (!showsMarksFirst || !needsExplaining(judged, plan)) return await finishSubject(judged);
      const { setAside } = await import('./set-aside');
      return { mark: earlyMarkOf(infos.all, judged), takeUp: await setAside(judged, plan) };
    } finally {
      await builds.close();
    }
  }

  await trySolutionFirst(plan);
  if (plan.runContext.hasSubmissions) await memory?.trySolutionsMemory(plan);
  await probeCheckers(plan);
  // One subject more than there are jobs, so that no processor is idle while a finished subject is explained.
  const lanes = plan.jobs + 1;
  const judged = await mapConcurrently(plan.subjects, lanes, judgeSubject);
  kind.checkJudged();
  const unexplained = judged.filter((each) => 'takeUp' in each).length;
  const marks = judged.map((each) => ('takeUp' in each ? each.mark : each.result));
  const onExplained = unexplained > 0 ? await onMarks?.(marks, unexplained) : undefined;
  const outcomes = await mapConcurrently(judged, lanes, async (each) =>
    'takeUp' in each ? each.takeUp(finishSubject).finally(onExplained) : each,
  );
  const subjects = outcomes.map(({ result }) => result);
  const results = await kind.finishRun({ ...facts, suite: withoutUnusedExhibits(infos.all, subjects), subjects });
  return withNotGraded(await withShard(results, plan, outcomes[0]?.evidence));
}

async function passOnSources({ name }: Subject, { submissions, options: { onSources } }: Plan): Promise<void> {
  const submission = submissions.get(name);
  if (submission && onSources)
    onSources(name, await (await import('../submissions/readable')).readableSources(submission));
}

const needsExplaining = ({ cases }: Judged, plan: Plan): boolean =>
  cases.some(isOwnFailure) || plan.diagnosis === 'at-merge';

/** The code that explains failures is loaded only when it is needed, which keeps a passing run quick. */
async function explain(judged: Judged, plan: Plan): Promise<Explained> {
  if (!needsExplaining(judged, plan)) return { cases: judged.cases, findings: [] };
  return (await import('../analysis/explain')).explain(judged, plan);
}

function progressCounter({ options, cases, subjects }: Plan): () => void {
  let done = 0;
  return () => options.onProgress?.(++done, cases.length * subjects.length);
}
