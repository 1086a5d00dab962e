import type { Comparison } from '../model/case';
import type { Diff, DiffRow } from '../model/results';
import { judgeText } from './compare';

/** The first difference between two outputs that do not match. */
export function diffOutputs(expectedFile: Buffer, actual: Buffer, comparison: Comparison): Diff {
  return judgeText(expectedFile, actual, comparison).diff!;
}

/** The difference in one line of words. */
export function describeDiff({ line, column, rows }: Diff): string {
  const hasRow = (side: DiffRow['side']): boolean => rows.some((each) => each.side === side);
  if (!hasRow('actual')) return `line ${line} of the expected output is missing`;
  if (!hasRow('expected')) return `line ${line} of the output is not expected`;
  return `line ${line} differs at column ${column}`;
}
