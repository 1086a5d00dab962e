import { toUtf8 } from '../../files/encoding';
import type { Task } from '../../games/dragon/task';
import type { Readings } from '../../games/dragon/variants/readings';
import { type Comparison, normalForm } from '../../checkers/compare';
import type { TestCase } from '../../suite/test-case';

/** All that analysis needs of a dragon case. It is plain data, so that a shard can carry it. */
export interface KnownCase {
  task: Task;
  readings: Readings;
  compare: Comparison;
  /** In the comparison's normal form. */
  expected: string;
}

const known = new WeakMap<TestCase, KnownCase>();

/** The same object each time, so that a class shares what has been worked out about a case. */
export function knownCaseOf(testCase: TestCase): KnownCase | undefined {
  const { dragon, expected, settings } = testCase;
  if (!dragon || !expected) return undefined;
  if (!known.has(testCase)) {
    const { readings, compare } = settings;
    known.set(testCase, { task: dragon.task, readings, compare, expected: normalForm(toUtf8(expected), compare) });
  }
  return known.get(testCase);
}

/** A case of our own making, with the simulator's output as the expected one. */
export function knownCaseFor(task: Task, readings: Readings, output: string): KnownCase {
  return { task, readings, compare: 'lines', expected: normalForm(Buffer.from(output), 'lines') };
}

export interface Failure {
  known: KnownCase;
  /** In normal form. Absent when the program crashed or passed a limit. */
  output?: string;
}

/** Far above any output that a known mistake gives. */
const LONGEST_OUTPUT = 32 * 1024;

export function failureOn(known: KnownCase, stdout: Buffer | undefined): Failure {
  return { known, output: stdout && normalForm(stdout.subarray(0, LONGEST_OUTPUT), known.compare) };
}
