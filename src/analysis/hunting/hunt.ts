import { simulate } from '../../games/dragon/simulate';
import type { Task, TaskName } from '../../games/dragon/task';
import { rulesFor } from '../../games/dragon/variants/readings';
import { asByteString, normalForm } from '../../checkers/compare';
import { describeDiff, diffOutputs } from '../../checkers/diff';
import { tailOf } from '../../grading/details';
import type { CaseResult } from '../../model/results';
import { mapInLanes } from '../../execution/slots';
import type { Outcome } from '../../subjects/subject';
import { diagnosisOf } from '../diagnosis/diagnose';
import { Explanation } from '../diagnosis/explanation';
import { findFact } from '../../assignments/dragon/facts';
import { generateCases, type GenerateOptions } from '../../assignments/dragon/generation/generate';
import { isSafelyFair } from '../../assignments/dragon/generation/tasks';
import { type Failure, failureOn, knownCaseFor } from '../../assignments/dragon/known-case';
import { shrink } from './shrink';

export interface HuntOptions extends GenerateOptions {
  /** CPU seconds. A finding is confirmed under this limit. */
  timeLimit: number;
  lanes: number;
  run: (task: Task, cpuSeconds: number) => Promise<Outcome>;
  onProgress?: (done: number, total: number) => void;
}

export interface Finding {
  task: Task;
  expected: string;
  /** How many of the cases tried failed in this way. */
  seen: number;
  result: Pick<CaseResult, 'verdict' | 'message' | 'diagnosis' | 'mistakes' | 'diff' | 'stderr'>;
}

interface Trial extends Failure {
  outcome: Outcome;
  passed: boolean;
}

/** A right solution needs a millisecond, so hangs are sought under a short limit and only confirmed under the real one. */
const SEARCH_SECONDS = 0.1;
const MOST_HANGS_PER_TASK = 12;
/** Shrinking stops after this many runs. A hang counts as many, and a sleep as more. */
const SHRINK_BUDGET = { runs: 4000, hang: 25, sleep: 400 };

export async function hunt(options: HuntOptions): Promise<{ tried: number; findings: Finding[] }> {
  const { readings, lanes, timeLimit } = options;
  const rules = rulesFor(readings);
  const searchLimit = Math.min(SEARCH_SECONDS, timeLimit);

  async function attempt(task: Task, cpuSeconds: number): Promise<Trial> {
    const known = knownCaseFor(task, readings, simulate(task, rules).output);
    const outcome = await options.run(task, cpuSeconds);
    const passed = outcome.stdout !== undefined && normalForm(outcome.stdout, known.compare) === known.expected;
    return { ...failureOn(known, outcome.stdout), outcome, passed };
  }

  const hangs = new Map<TaskName, number>();
  const slowTasks = new Set<TaskName>();
  const limitFor = ({ task }: Task): number => (slowTasks.has(task) ? timeLimit : searchLimit);
  // Each task's cases run in order, so that which of them are tried does not depend on timing.
  const cases = [...generateCases(options)].map(({ task }) => task);
  let done = 0;
  const byTask = await mapInLanes([...new Set(cases.map(({ task }) => task))], lanes, async (name) => {
    const trials: Trial[] = [];
    for (const task of cases.filter((each) => each.task === name)) {
      options.onProgress?.(++done, cases.length);
      if ((hangs.get(name) ?? 0) >= MOST_HANGS_PER_TASK) continue;
      let trial = await attempt(task, limitFor(task));
      if (trial.outcome.verdict === 'time-limit' && !hangs.has(name) && !slowTasks.has(name)) {
        trial = await attempt(task, timeLimit);
        if (trial.outcome.verdict !== 'time-limit') slowTasks.add(name);
      }
      if (trial.outcome.verdict === 'time-limit') hangs.set(name, (hangs.get(name) ?? 0) + 1);
      trials.push(trial);
    }
    return trials;
  });
  const trials = byTask.flat();
  const failed = trials.filter(({ passed }) => !passed);
  const explanation = new Explanation(
    failed,
    trials.flatMap(({ passed, known }) => (passed ? [known] : [])),
  );

  const factOf = ({ known, outcome }: Trial) =>
    outcome.stdout && findFact(known.expected, asByteString(outcome.stdout), simulate(known.task, rules));

  /** Failures are the same fault when they share a mistake, or else a task, a verdict and a kind of difference. */
  function faultsOf(trial: Trial): string[] {
    const { known, outcome, passed } = trial;
    if (passed) return [];
    const { mistakes, isCertain } = explanation.blame(trial);
    const symptom = outcome.verdict === 'time-limit' ? outcome.verdict : outcome.verdict && outcome.message;
    if (mistakes.length > 0) return mistakes.map(({ name }) => (isCertain ? name : `${name} ${symptom}`));
    const kind = explanation.isStub(trial) ? 'stub' : factOf(trial)?.kind;
    return [kind?.startsWith('code') ? kind : `${known.task.task} ${symptom ?? kind}`];
  }

  const faults = new Map<string, Trial[]>();
  for (const trial of failed)
    for (const fault of faultsOf(trial)) faults.set(fault, [...(faults.get(fault) ?? []), trial]);

  async function pursue(fault: string, all: Trial[]): Promise<Finding[]> {
    const start = all.toSorted((a, b) => faultsOf(a).length - faultsOf(b).length)[0]!;
    let budget = SHRINK_BUDGET.runs;
    const stillFails = async (task: Task): Promise<boolean> => {
      if (!isSafelyFair(task, readings)) return false;
      const trial = await attempt(task, limitFor(task));
      const { outcome } = trial;
      budget -=
        outcome.verdict !== 'time-limit'
          ? 1
          : /wall time/.test(outcome.message)
            ? SHRINK_BUDGET.sleep
            : SHRINK_BUDGET.hang;
      return faultsOf(trial).includes(fault);
    };
    for (const task of [await shrink(start.known.task, stillFails, () => budget > 0), start.known.task]) {
      const trial = await attempt(task, timeLimit);
      if (!trial.passed) return [describe(trial, all.length)];
    }
    return [];
  }

  function describe(trial: Trial, seen: number): Finding {
    const { known, outcome } = trial;
    const expected = simulate(known.task, rules).output;
    const diff = outcome.stdout && diffOutputs(Buffer.from(expected), outcome.stdout, known.compare);
    const { verdict = 'wrong-output', stderr } = outcome;
    const message = outcome.verdict ? outcome.message : describeDiff(diff!);
    const result = {
      verdict,
      message,
      diagnosis: factOf(trial)?.text,
      ...diagnosisOf(trial, explanation),
      diff,
      stderr: tailOf(stderr),
    };
    return { task: known.task, expected, seen, result };
  }

  const found = await mapInLanes([...faults], lanes, ([fault, all]) => pursue(fault, all));
  const distinct = new Map(found.flat().map((finding) => [JSON.stringify(finding.task), finding]));
  return { tried: trials.length, findings: [...distinct.values()] };
}
