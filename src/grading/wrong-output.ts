import { findFact } from '../assignments/dragon/facts';
import { routeIn } from '../assignments/dragon/route';
import { digest } from '../files/digest';
import { toUtf8 } from '../files/encoding';
import { formatCell } from '../games/dragon/grid';
import type { TestCase } from '../suite/test-case';
import { asByteString, normalForm, outputsMatch } from '../checkers/compare';
import { describeDiff, diffOutputs } from '../checkers/diff';
import type { CaseResult } from '../model/results';

/** What there is to say about an output that does not match. The digest is always given, the rest when `inDetail`. */
export function describeWrongOutput(testCase: TestCase, stdout: Buffer, inDetail: boolean): Partial<CaseResult> {
  const { compare } = testCase.settings;
  const expected = testCase.expected!;
  const diff = diffOutputs(expected, stdout, compare);
  const normal = normalForm(stdout, compare);
  // Printing nothing is no answer that a class could agree on.
  const brief = { message: describeDiff(diff), outputDigest: normal.trim() ? digest(normal).slice(0, 16) : undefined };
  if (!inDetail) return brief;

  const simulation = testCase.dragon?.simulation;
  const isSound = simulation && outputsMatch(expected, Buffer.from(simulation.output), compare);
  const actual = asByteString(stdout);
  const isSimulated = simulation?.output === stdout.toString();
  const fact = findFact(asByteString(toUtf8(expected)), actual, isSound ? simulation : undefined);
  const disagreement = isSimulated
    ? 'the output is what the rules give, so the expected file is probably wrong'
    : undefined;
  return {
    ...brief,
    diagnosis: disagreement ? [disagreement, ...(fact ? [fact.text] : [])].join('; ') : fact?.text,
    diff,
    route: simulation?.quest && routeIn(actual)?.map(formatCell).join(''),
  };
}
