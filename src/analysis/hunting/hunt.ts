import type { Assignment, Trial } from '../../assignments/assignment';
import type { GenerateOptions, Inputs } from '../../assignments/inputs';
import { tryCase } from '../../assignments/trial';
import { mapInLanes } from '../../execution/slots';
import { resultOf } from '../../grading/case-result';
import { groupBy } from '../../group-by';
import { limitsFor } from '../../model/limits';
import type { Program } from '../../model/program';
import { type CaseResult, isFailure } from '../../model/results';
import type { TestCase } from '../../suite/test-case';
import { describeFailure, Diagnosis } from '../diagnosis/diagnose';
import { type Observation, observe } from '../diagnosis/observation';
import { rediagnosed } from '../explain';
import { shrink } from './shrink';

export interface HuntOptions<Draft> extends GenerateOptions {
  assignment: Assignment;
  inputs: Inputs<Draft>;
  program: Program;
  lanes: number;
  onProgress?: (done: number, total: number) => void;
}

/** A small case that shows one of a program's faults. */
export interface Catch<Draft> {
  draft: Draft;
  trial: Trial;
  result: CaseResult;
  /** How many of the cases tried failed in this way. */
  seen: number;
}

interface Probe<Draft> {
  draft: Draft;
  trial: Trial;
  observation: Observation;
}

/** A right solution needs a millisecond, so hangs are sought under a short limit and only confirmed under the real one. */
const SEARCH_SECONDS = 0.1;
const MOST_HANGS_PER_TOPIC = 12;
/** Shrinking stops after this many runs. A hang counts as many, and a sleep as more. */
const SHRINK_BUDGET = { runs: 4000, hang: 25, sleep: 400 };

const hasHung = ({ trial }: Probe<unknown>): boolean => trial.judgement.verdict === 'time-limit';
const hasFailed = ({ trial }: Probe<unknown>): boolean => isFailure(trial.judgement.verdict);

/** Failures are the same fault when they share a mistake, or else a topic, a verdict and a kind of difference. */
function faultsOf(probe: Probe<unknown>, diagnosis: Diagnosis): string[] {
  if (!hasFailed(probe)) return [];
  const { verdict, message, findings = [] } = probe.trial.judgement;
  if (verdict === 'build-error') return findings.map(({ cause }) => cause);
  const symptom = verdict === 'wrong-output' ? undefined : verdict === 'time-limit' ? verdict : message;
  const causes = diagnosis.causesOf(probe.observation).filter(({ kind }) => kind !== 'difference');
  if (causes.length > 0) return causes.map(({ cause, isGuess }) => (isGuess ? `${cause} ${symptom}` : cause));
  return [`${probe.observation.topic} ${symptom ?? describeFailure(probe.observation)[0]?.cause}`];
}

export async function hunt<Draft>(options: HuntOptions<Draft>): Promise<{ tried: number; catches: Catch<Draft>[] }> {
  const { assignment, inputs, program, lanes } = options;
  const topicOf = (draft: Draft): string => inputs.topicOf?.(draft) ?? '';
  const slowTopics = new Set<string>();

  async function probe(
    draft: Draft,
    testCase: TestCase,
    isHurried = !slowTopics.has(topicOf(draft)),
  ): Promise<Probe<Draft>> {
    const real = limitsFor(testCase);
    const limits = isHurried ? { ...real, cpuSeconds: Math.min(SEARCH_SECONDS, real.cpuSeconds) } : real;
    const trial = await tryCase(assignment, program, testCase, { limits });
    return { draft, trial, observation: await observe(assignment, trial) };
  }

  const drafts: Draft[] = [];
  for await (const { draft } of inputs.generate(options)) drafts.push(draft);
  let done = 0;
  // Each topic's cases run in order, so that which of them are tried does not depend on timing.
  const byTopic = await mapInLanes([...groupBy(drafts, topicOf)], lanes, async ([topic, own]) => {
    const probes: Probe<Draft>[] = [];
    let hangs = 0;
    for (const draft of own) {
      options.onProgress?.(++done, drafts.length);
      const isHopeless = hangs >= MOST_HANGS_PER_TOPIC || probes.at(-1)?.trial.judgement.verdict === 'build-error';
      const testCase = isHopeless ? undefined : await inputs.caseOf(draft);
      if (!testCase) continue;
      let latest = await probe(draft, testCase);
      if (hasHung(latest) && hangs === 0 && !slowTopics.has(topic)) {
        latest = await probe(draft, testCase, false);
        if (!hasHung(latest)) slowTopics.add(topic);
      }
      if (hasHung(latest)) hangs++;
      probes.push(latest);
    }
    return probes;
  });
  const probes = byTopic.flat();
  const diagnosis = new Diagnosis(
    probes.flatMap(({ observation }) => (observation.verdict === 'build-error' ? [] : observation)),
  );
  const faults = groupBy(
    probes.flatMap((each) =>
      faultsOf(each, diagnosis).map((fault, _, all) => ({ fault, probe: each, others: all.length })),
    ),
    ({ fault }) => fault,
  );

  async function pursue(fault: string, start: Probe<Draft>, seen: number): Promise<Catch<Draft>[]> {
    let budget = start.trial.judgement.verdict === 'build-error' ? 0 : SHRINK_BUDGET.runs;
    const stillFails = async (draft: Draft): Promise<boolean> => {
      const testCase = await inputs.caseOf(draft);
      if (!testCase) return false;
      const latest = await probe(draft, testCase);
      budget -= !hasHung(latest) ? 1 : latest.trial.run.ending === 'wall' ? SHRINK_BUDGET.sleep : SHRINK_BUDGET.hang;
      return faultsOf(latest, diagnosis).includes(fault);
    };
    for (const draft of [await shrink(start.draft, inputs, stillFails, () => budget > 0), start.draft]) {
      const confirmed = await probe(draft, (await inputs.caseOf(draft))!, false);
      if (!hasFailed(confirmed)) continue;
      const { trial, observation } = confirmed;
      const findings = observation.verdict === 'build-error' ? [] : diagnosis.findingsOf(observation);
      return [{ draft, trial, seen, result: rediagnosed(resultOf(trial, 1, assignment), findings) }];
    }
    return [];
  }

  const found = await mapInLanes([...faults], lanes, ([fault, all]) =>
    pursue(fault, all.toSorted((a, b) => a.others - b.others)[0]!.probe, all.length),
  );
  return {
    tried: probes.length,
    catches: [...new Map(found.flat().map((each) => [inputs.keyOf(each.draft), each])).values()],
  };
}
