// What grading a class adds to grading one program.
import { insightOf } from '../analysis/insight';
import { UserError } from '../errors';
import { expectClass } from '../execution/toolchain/precompiled-headers';
import { digest } from '../files/digest';
import { ClassWideFailureCheck } from '../grading/class-wide-failure';
import { fingerprintOfCases } from '../grading/fingerprint';
import type { Plan } from '../grading/plan';
import { whyNoCaseCounts } from '../grading/scoring';
import type { CaseResult } from '../model/results';
import type { Sources } from '../model/sources';
import { readableSources } from '../submissions/readable';
import { visible } from '../text/visible';
import type { RunKind } from './results';

/** Returns one object for all equal results. Students' results agree a great deal, so this bounds a class's memory. */
function resultInterner(): (result: CaseResult) => CaseResult {
  const known = new Map<string, CaseResult>();
  return (result) => {
    const text = JSON.stringify(result);
    const key = text.length > 100 ? digest(text) : text;
    if (!known.has(key)) known.set(key, JSON.parse(text) as CaseResult);
    return known.get(key)!;
  };
}

async function* sourcesOfClass({ subjects, submissions }: Plan): AsyncIterable<Sources> {
  for (const { name } of subjects) yield await readableSources(submissions.get(name)!);
}

export async function classRun(plan: Plan): Promise<RunKind> {
  if (plan.assignments.some((each) => each && !each.notForSubmissions))
    expectClass(sourcesOfClass(plan), await plan.runContext.machine());
  const classWideFailure = new ClassWideFailureCheck(plan);
  const intern = resultInterner();
  return {
    // The student's own files may have caused the error, so the teacher needs the name.
    errorFor: (error, { name }) =>
      error instanceof UserError
        ? new UserError(`${error.message}\n(This came up while grading ${visible(name)}.)`)
        : error,
    noteJudged: (judged) => classWideFailure.add(judged),
    checkJudged: () => classWideFailure.check(),
    finishSubject(result) {
      return { ...result, ungraded: result.ungraded ?? whyNoCaseCounts(result.cases), cases: result.cases.map(intern) };
    },
    async finishRun(results) {
      return { ...results, fingerprint: fingerprintOfCases(plan), insight: await insightOf(results) };
    },
  };
}
