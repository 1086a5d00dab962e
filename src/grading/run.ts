import { availableParallelism } from 'node:os';
import type { KnownCase } from '../assignments/dragon/known-case';
import { UserError } from '../errors';
import { simulatorSubject } from '../subjects/simulator';
import type { Subject } from '../subjects/subject';
import { Suite } from '../suite/suite';
import { trimExhibits } from './details';
import { type Graded, Grader } from './grader';
import type { Lineup } from './lineup';
import type { RunOptions } from './options';
import type { Results, SubjectResult } from '../model/results';
import { mapInLanes } from '../execution/slots';

function modeOf(options: RunOptions): Results['mode'] {
  if (options.class !== undefined && options.submission !== undefined)
    throw new UserError('give a class or a submission, not both');
  if (options.class !== undefined) return 'class';
  return (options.submission ?? options.exec) === undefined ? 'simulator' : 'program';
}

/** Stands in for a student whose grading stopped, so that the rest of the class goes on. */
function ungradedStandIn({ name }: Subject, reason: string): Subject {
  return {
    name,
    run: () => ({ verdict: 'build-error', message: reason }),
    close: () => Promise.resolve({ ungraded: reason }),
  };
}

async function diagnosed({ result, failures }: Graded, grader: Grader): Promise<SubjectResult> {
  if (failures.size === 0) return result;
  function* passed(): Iterable<KnownCase> {
    for (const [position, { verdict }] of result.cases.entries()) {
      const known = verdict === 'pass' && grader.knownCaseAt(position);
      if (known) yield known;
    }
  }
  const { nameMistakes } = await import('../analysis/diagnosis/diagnose');
  nameMistakes(new Map([...failures].map(([position, failure]) => [result.cases[position]!, failure])), passed());
  return result;
}

/** Files to results: finds the cases, lines up the subjects, grades each one and explains its failures. */
export async function runGrading(options: RunOptions): Promise<Results> {
  const { shard, onWarning: warn = () => undefined, jobs = availableParallelism() } = options;
  const mode = modeOf(options);
  const limits = { time: options.timeLimit, memory: options.memoryLimit };
  const suite = new Suite(options.paths, {
    filters: options.filter,
    compare: options.compare,
    limits,
    isReused: (options.class ?? options.submission) !== undefined,
  });
  suite.warnings.forEach((warning) => warn(warning));
  const lineup: Lineup =
    mode === 'simulator'
      ? { subjects: [simulatorSubject(warn)], identify: () => Promise.resolve([]), close: () => Promise.resolve() }
      : await (await import('./lineup')).lineUpPrograms(suite, { ...options, jobs }, warn);

  try {
    const inShard = <T>(items: T[]): T[] =>
      shard ? items.filter((_, at) => at % shard.count === shard.index - 1) : items;
    const subjects = mode === 'class' ? inShard(lineup.subjects) : lineup.subjects;
    const cases = mode === 'class' ? suite.cases : inShard(suite.cases);
    let done = 0;
    const grader = new Grader(suite, cases, {
      // A second lane for each student keeps processors busy when a slow one is left at the end.
      lanes: mode === 'simulator' ? 1 : Math.min(jobs, Math.max(2, Math.ceil(jobs / subjects.length))),
      onUpdate: options.onUpdate,
      onCaseDone: () => options.onProgress?.(++done, cases.length * subjects.length),
    });

    const sharding = shard && (await import('./shards'));
    let evidence: (object | null)[] | undefined;
    // One student more than there are slots, so that none is idle while a finished student is diagnosed.
    const graded = await mapInLanes(subjects, jobs + 1, async (subject) => {
      const outcome = await grader.grade(subject).catch((error: unknown) => {
        if (mode !== 'class' || !(error instanceof UserError)) throw error;
        return grader.grade(ungradedStandIn(subject, error.message));
      });
      // One shard of the cases cannot rule mistakes out, so they are named when the shards are merged.
      if (sharding && mode === 'program') evidence = sharding.evidenceOf(outcome, grader);
      return mode === 'simulator' || evidence ? outcome.result : diagnosed(outcome, grader);
    });

    const results: Results = {
      version: 1,
      mode,
      suite: trimExhibits({ suite: grader.infos, subjects: graded }),
      subjects: graded,
    };
    if (mode === 'class') results.insight = (await import('../analysis/insight')).insightOf(results);
    if (!sharding) return results;
    const fingerprint = sharding.fingerprintOf(suite, [mode, ...(await lineup.identify())]);
    const total = (mode === 'class' ? lineup.subjects : suite.cases).length;
    return { ...results, shard: { ...shard, fingerprint, total, evidence } };
  } finally {
    await lineup.close();
  }
}
