// Compares two texts. `expectedFile` is as it was saved, perhaps in UTF-16; the rest is compared as bytes.
import { toUtf8 } from '../files/encoding';
import type { CompareMode, Comparison } from '../model/case';
import type { Judgement } from '../model/checker';
import { quote } from '../text/visible';
import { failed, passed } from './method';
import { firstDifference } from './text/departure';
import { diffLines } from './text/diff-lines';
import { diffParts, diffWords } from './text/diff-words';
import { digestOf, normalBytes } from './text/normal-form';
import { mismatchOfParts, SlowPatternError } from './text/only';
import { rulesOf, type TextRules } from './text/rules';

/** One character for each byte, so that invalid UTF-8 is compared as it is and never as a replacement character. */
export const asByteString = (bytes: Buffer): string => bytes.toString('latin1');

/** Equal for outputs that the mode treats as equal. */
export const normalForm = (output: Buffer, mode: CompareMode): string => asByteString(normalBytes(output, mode));

function withoutTrailingBlanks(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  return line.slice(0, end);
}

export function significantLines(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/).map(withoutTrailingBlanks);
  while (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Where an `only` pattern misses the expected output, the whole outputs are compared. */
export function outputsMatch(expectedFile: Buffer, actual: Buffer, comparison: Comparison): boolean {
  if (expectedFile.equals(actual)) return true;
  const rules = rulesOf(comparison);
  const expected = toUtf8(expectedFile);
  const mismatch = rules.only === undefined ? 'no-match' : mismatchOfParts(expected, actual, rules);
  return !(mismatch === 'no-match' ? firstDifference(expected, actual, rules) : mismatch);
}

function judgeParts(expected: Buffer, actual: Buffer, rules: TextRules): Judgement {
  try {
    const mismatch = mismatchOfParts(expected, actual, rules);
    if (!mismatch) return passed();
    if (mismatch === 'no-match')
      return failed('broken-case', `the "only" pattern ${quote(rules.only!)} matches nothing in the expected output`);
    const { index, answer } = mismatch;
    const isSilent = index === 0 && answer.length === 0;
    const outputDigest = isSilent ? undefined : digestOf([Buffer.from(String(index)), ...answer], rules);
    return { verdict: 'wrong-output', credit: 0, ...diffParts(mismatch, rules), outputDigest };
  } catch (error) {
    if (error instanceof SlowPatternError) return failed('not-graded', error.message);
    throw error;
  }
}

export function judgeText(expectedFile: Buffer, actual: Buffer, comparison: Comparison): Judgement {
  const rules = rulesOf(comparison);
  if (rules.only !== undefined) return judgeParts(toUtf8(expectedFile), actual, rules);
  const cursors = !expectedFile.equals(actual) && firstDifference(toUtf8(expectedFile), actual, rules);
  if (!cursors) return passed();
  const difference = (rules.mode === 'tokens' ? diffWords : diffLines)(cursors, rules);
  return { verdict: 'wrong-output', credit: 0, ...difference, outputDigest: digestOf([actual], rules) };
}
