import { departuresFrom, OPEN_POINTS } from '../../games/dragon/variants/readings';
import type { CaseResult } from '../../model/results';
import type { Failure, KnownCase } from '../../assignments/dragon/known-case';
import { isSound, predict } from '../../assignments/dragon/prediction';
import { Explanation } from './explanation';

/** What an explanation has to say about one failure, if it is more than the facts say already. */
export function diagnosisOf(
  failure: Failure,
  explanation: Explanation,
): Pick<CaseResult, 'diagnosis' | 'mistakes' | 'outputDigest'> {
  const { known, output } = failure;
  // A stub's output is no answer, so students who share it do not agree on anything.
  if (output && explanation.isStub(failure)) {
    return {
      diagnosis: `every ${known.task.task} case gives this same output: is a function still the starter's stub?`,
      outputDigest: undefined,
    };
  }
  const departure = departuresFrom(known.readings).find(
    ({ readings }) =>
      output !== undefined && isSound(known) && predict({ ...known, readings }, []).outputs.includes(output),
  );
  if (departure) {
    const { point, name } = departure;
    return {
      diagnosis: `This suite settles ${OPEN_POINTS[point]!.question} as "${known.readings[point]}", and the output follows "${name}".`,
    };
  }
  const { mistakes, isCertain } = explanation.blame(failure);
  if (mistakes.length === 0) return {};
  const sentences = mistakes.map(({ title, rule }) => `${title}${isCertain ? '' : ' (probably)'}. ${rule}`);
  return { diagnosis: sentences.join(' Also: '), mistakes: mistakes.map(({ name }) => name) };
}

/** Names the mistakes behind a subject's failures, in their results. */
export function nameMistakes(failures: ReadonlyMap<CaseResult, Failure>, passed: Iterable<KnownCase>): void {
  const explanation = new Explanation([...failures.values()], passed);
  for (const [result, failure] of failures) {
    const found = diagnosisOf(failure, explanation);
    // Deleted first, so that the fields end up in one order whether or not they have been through a shard's file.
    if (found.diagnosis) delete result.diagnosis;
    Object.assign(result, found);
  }
}
