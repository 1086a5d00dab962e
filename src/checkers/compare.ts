// Compares two texts. `expectedFile` is as it was saved. The two are put in one encoding, and compared as bytes.
import { toUtf8 } from '../files/encoding';
import type { CompareMode, Comparison } from '../model/case';
import type { Judgement } from '../model/checker';
import { quote } from '../text/visible';
import { failed, passed } from './method';
import { inOneEncoding } from './text/code-pages';
import { firstDifference } from './text/departure';
import { diffLines } from './text/diff-lines';
import { diffParts, diffWords } from './text/diff-words';
import { digestOf, normalBytes } from './text/normal-form';
import { mismatchOfParts, SlowPatternError } from './text/only';
import { rulesOf, type TextRules } from './text/rules';

/** One character for each byte, so that invalid UTF-8 is compared as it is and never as a replacement character. */
const asByteString = (bytes: Buffer): string => bytes.toString('latin1');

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

/** On Windows a runtime puts a CR before each LF that a program prints, which is not the program's doing. */
const asOnLinux = (printed: Buffer, expected: Buffer): Buffer =>
  process.platform === 'win32' && !expected.includes('\r')
    ? Buffer.from(asByteString(printed).replaceAll('\r\n', '\n'), 'latin1')
    : printed;

/** A byte order mark, with or without UTF-16, is a part of the output only under `exact`. */
function comparable(expectedFile: Buffer, printed: Buffer, { mode }: TextRules): [Buffer, Buffer] {
  const hasMark = mode !== 'exact' && /^(efbbbf|fffe|feff)/.test(printed.toString('hex', 0, 3));
  const expected = toUtf8(expectedFile);
  return inOneEncoding(expected, asOnLinux(hasMark ? toUtf8(printed) : printed, expected));
}

/** Where an `only` pattern misses the expected output, the whole outputs are compared. */
export function outputsMatch(expectedFile: Buffer, printed: Buffer, comparison: Comparison): boolean {
  if (expectedFile.equals(printed)) return true;
  const rules = rulesOf(comparison);
  const [expected, actual] = comparable(expectedFile, printed, rules);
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

/** With `keepsEncoding`, the same text in another code page is a wrong answer. */
export function judgeText(
  expectedFile: Buffer,
  printed: Buffer,
  comparison: Comparison,
  keepsEncoding = false,
): Judgement {
  const rules = rulesOf(comparison);
  if (rules.only === undefined && expectedFile.equals(printed)) return passed();
  const [expected, actual] = keepsEncoding ? [toUtf8(expectedFile), printed] : comparable(expectedFile, printed, rules);
  if (rules.only !== undefined) return judgeParts(expected, actual, rules);
  const cursors = firstDifference(expected, actual, rules);
  if (!cursors) return passed();
  const difference = (rules.mode === 'tokens' ? diffWords : diffLines)(cursors, rules);
  return { verdict: 'wrong-output', credit: 0, ...difference, outputDigest: digestOf([actual], rules) };
}
