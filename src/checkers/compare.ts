import { toUtf8 } from '../files/encoding';
import type { CompareMode, Comparison as FullComparison } from '../model/case';

export type Comparison = CompareMode;

/** One character for each byte, so that invalid UTF-8 is compared as it is and never as a replacement character. */
export const asByteString = (bytes: Buffer): string => bytes.toString('latin1');

export const TOKEN = /[^ \t\r\n\f\v]+/g;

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

/** Equal for outputs that the comparison treats as equal. */
export function normalForm(output: Buffer, comparison: Comparison): string {
  const text = asByteString(output);
  if (comparison === 'exact') return text;
  return comparison === 'lines' ? significantLines(text).join('\n') : (text.match(TOKEN) ?? []).join(' ');
}

export const modeOf = (comparison: FullComparison): CompareMode =>
  typeof comparison === 'string' ? comparison : (comparison.mode ?? 'lines');

export function outputsMatch(expectedFile: Buffer, actual: Buffer, comparison: FullComparison): boolean {
  const mode = modeOf(comparison);
  return expectedFile.equals(actual) || normalForm(toUtf8(expectedFile), mode) === normalForm(actual, mode);
}
