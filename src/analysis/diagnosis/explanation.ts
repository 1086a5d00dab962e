// Finds the fewest known mistakes that reproduce a student's wrong outputs:
// - a mistake that a passed case would have caught is ruled out;
// - of the rest, the one that explains the most failures is added, again and again;
// - when no single one helps, pairs are tried.
import { isOnMap } from '../../games/dragon/grid';
import { TASK_NAMES } from '../../games/dragon/task';
import type { Mistake } from '../../games/dragon/variants/mistake';
import { MISTAKES } from '../../games/dragon/variants/mistakes';
import { openReadings, OPEN_POINTS } from '../../games/dragon/variants/readings';
import { groupBy } from '../../group-by';
import type { Failure, KnownCase } from '../../assignments/dragon/known-case';
import { catches, isSame, isSound, predict, type Prediction } from '../../assignments/dragon/prediction';
import { MOST_CELLS, routeIn, sharedSteps } from '../../assignments/dragon/route';

/** Trying pairs costs the square of the candidates, so it is done on the first few failures alone. */
const FAILURES_SEARCHED_FOR_PAIRS = 3;
/** Among so many pairs, one would give a short answer such as `(2,2)` by chance. */
const SHORTEST_OUTPUT_FOR_PAIRS = 40;
const CASES_THAT_SHOW_A_STUB = 3;

/** Another reading is no mistake, but it explains a failure on an unfair case in the same way. */
const READINGS: readonly (Mistake & { point: string })[] = [
  ...new Set(TASK_NAMES.flatMap((task) => openReadings(task, {}))),
].map(({ point, name, question, tasks, change }) => ({
  point,
  name: `${point}=${name}`,
  title: `This case is unfair: it depends on ${question}, which the statement leaves open`,
  rule: `The output follows the reading "${name}", and the case expects "${OPEN_POINTS[point]!.usual}".`,
  tasks,
  change,
}));

/** Where predictions differ only in numbers that were read from outside an array, any number fits. */
function fitsWithStrayNumbers([low, high]: string[], output: string): boolean {
  if (low === undefined || high === undefined) return false;
  const [a, b, actual] = [low, high, output].map((text) => text.split(/(-?\d+)/)) as [string[], string[], string[]];
  const isNumber = (index: number): boolean => index % 2 === 1;
  return a.length === actual.length && a.every((part, at) => part === actual[at] || (isNumber(at) && part !== b[at]));
}

function followsDerailment({ derailed }: Prediction, { known, output }: Failure): boolean {
  const route = derailed && output !== undefined ? routeIn(output) : undefined;
  if (!derailed || !route) return false;
  const shared = sharedSteps(derailed.path, route);
  if (shared < Math.min(derailed.path.length, MOST_CELLS)) return false;
  const hasLeftTheRightPath = sharedSteps(derailed.path, routeIn(known.expected) ?? []) < derailed.path.length;
  return hasLeftTheRightPath || route[shared] === undefined || !isOnMap(route[shared]);
}

/** 1 when the mistakes reproduce the output, a little less when they do so as far as it can be foretold, else 0. */
function fit(mistakes: readonly Mistake[], failure: Failure): number {
  const prediction = predict(failure.known, mistakes);
  if (failure.output === undefined || isSame(prediction, predict(failure.known, []))) return 0;
  if (prediction.outputs.includes(failure.output)) return prediction.outputs.length === 1 ? 1 : 0.99;
  return fitsWithStrayNumbers(prediction.outputs, failure.output) || followsDerailment(prediction, failure) ? 0.9 : 0;
}

/** Whether the mistakes lead to undefined behaviour that could have ended in this failure. */
function couldCause(mistakes: readonly Mistake[], { known, output }: Failure): boolean {
  const { derailed } = predict(known, mistakes);
  return derailed !== undefined && (output === undefined || derailed.overflows);
}

/** The tasks on which a program printed one and the same thing, whatever the input. */
function stubsAmong(failures: Failure[], passedOutputs: Map<string, Set<string>>): Map<string, string> {
  const stubs = [...groupBy(failures, ({ known }) => known.task.task)].flatMap(([task, own]) => {
    const [output, ...others] = new Set([...own.map((failure) => failure.output), ...(passedOutputs.get(task) ?? [])]);
    const expected = new Set(own.map(({ known }) => known.expected));
    return output !== undefined && others.length === 0 && expected.size >= CASES_THAT_SHOW_A_STUB
      ? [[task, output] as const]
      : [];
  });
  return new Map(stubs);
}

export class Explanation {
  private chosen: Mistake[] = [];
  /** A mistake that cannot be confirmed from the output, as the program crashed or damaged its own memory. */
  private suspected?: Mistake;
  private readonly stubs: Map<string, string>;
  private candidates: Mistake[];

  constructor(allFailures: Failure[], passed: Iterable<KnownCase>) {
    const failures = allFailures.filter(({ known }) => isSound(known));
    const readings = READINGS.filter(({ point }) => !failures.some(({ known }) => point in known.readings));
    const affects = (mistake: Mistake, { known }: Failure): boolean => predict(known, [mistake]) !== predict(known, []);
    // Readings come first: a fair reading must not be called a mistake.
    this.candidates = [...readings, ...MISTAKES].filter((each) => failures.some((failure) => affects(each, failure)));

    const passedOutputs = new Map<string, Set<string>>();
    for (const known of passed) {
      const outputs = passedOutputs.get(known.task.task) ?? new Set();
      passedOutputs.set(known.task.task, outputs.size < 2 ? outputs.add(known.expected) : outputs);
      this.candidates = this.candidates.filter((mistake) => !(catches(known, mistake) && isSound(known)));
    }
    this.stubs = stubsAmong(failures, passedOutputs);
    const telling = failures.filter((failure) => !this.isStub(failure));
    while (this.addBest(telling)) continue;

    const quests = telling.filter(({ known }) => known.task.task === 'totalTime');
    const open = quests.filter((failure) => fit(this.chosen, failure) === 0);
    if (open.length === 0 || (open.length === quests.length && !passedOutputs.has('totalTime'))) return;
    const suspects = [...this.chosen, ...this.candidates].filter((mistake) => {
      const isCause = (failure: Failure): boolean =>
        couldCause(this.with([mistake]), failure) && affects(mistake, failure);
      return open.every(isCause);
    });
    this.suspected = suspects[0];
  }

  /** Whether the program printed one and the same output on every case of this failure's task. */
  isStub({ known, output }: Failure): boolean {
    return output !== undefined && this.stubs.get(known.task.task) === output;
  }

  /** The mistakes that matter on this failure. It need not be one of those that the explanation was made from. */
  blame(failure: Failure): { mistakes: Mistake[]; isCertain: boolean } {
    const { known } = failure;
    if (this.isStub(failure) || !isSound(known)) return { mistakes: [], isCertain: true };
    if (fit(this.chosen, failure) === 0) {
      const alone = this.chosen.find((mistake) => fit([mistake], failure) > 0);
      if (alone) return { mistakes: [alone], isCertain: true };
      const isSuspected = this.suspected && couldCause(this.with([this.suspected]), failure);
      return { mistakes: isSuspected ? [this.suspected!] : [], isCertain: false };
    }
    let needed = this.chosen;
    for (const mistake of this.chosen.toReversed()) {
      const without = needed.filter((other) => other !== mistake);
      if (fit(without, failure) > 0) needed = without;
    }
    return { mistakes: needed, isCertain: true };
  }

  private with(added: Mistake[]): Mistake[] {
    return [...new Set([...this.chosen, ...added])];
  }

  private addBest(failures: Failure[]): boolean {
    const before = new Map(failures.map((failure) => [failure, fit(this.chosen, failure)]));
    const open = failures.filter((failure) => before.get(failure) === 0 && failure.output !== undefined);
    const helps = (added: Mistake[], failure: Failure): boolean => fit(this.with(added), failure) > 0;
    const matterOn = ({ known }: Failure): Mistake[] =>
      this.candidates.filter((each) => !this.chosen.includes(each) && predict(known, [each]) !== predict(known, []));

    const helpful = new Set<Mistake>();
    for (const failure of open) {
      for (const each of matterOn(failure)) if (!helpful.has(each) && helps([each], failure)) helpful.add(each);
    }
    let options = this.candidates.filter((each) => helpful.has(each)).map((each) => [each]);
    if (options.length === 0) {
      const distinctive = open.filter(({ output = '' }) => output.length >= SHORTEST_OUTPUT_FOR_PAIRS);
      options = distinctive.slice(0, FAILURES_SEARCHED_FOR_PAIRS).flatMap((failure) => {
        const pairs = matterOn(failure).flatMap((first, at, all) => all.slice(at + 1).map((second) => [first, second]));
        return pairs.filter((pair) => helps(pair, failure));
      });
    }

    let best: { gain: number; option?: Mistake[] } = { gain: 0.5 };
    for (const option of options) {
      const touched = failures.filter(({ known }) => option.some(({ tasks }) => tasks.includes(known.task.task)));
      const gain = touched.reduce(
        (total, failure) => total + fit(this.with(option), failure) - before.get(failure)!,
        0,
      );
      if (gain > best.gain + 1e-9) best = { gain, option };
    }
    if (best.option) this.chosen = this.with(best.option);
    return best.option !== undefined;
  }
}
