import { constants } from 'node:os';
import { MIB } from '../files/read';
import type { TestCase } from '../suite/test-case';
import { formatMark } from '../text/words';
import type { Outcome } from './subject';
import { type Job } from '../execution/process/job';
import { type Run, type Limits, wallSecondsOf } from '../model/program';

const SIGNAL_MEANINGS: Record<string, string> = {
  SIGSEGV: 'a bad pointer or array index, or endless recursion',
  SIGBUS: 'a bad pointer or array index',
  SIGFPE: 'a division by zero',
  SIGABRT: 'an uncaught exception, a failed assertion or damaged memory',
  SIGILL: 'often a function that ends without returning its value',
  SIGTRAP: 'often a function that ends without returning its value',
};
const OUT_OF_MEMORY = /std::bad_alloc|\bMemoryError\b|OutOfMemoryError|heap out of memory/;

export function limitsFor({ settings: { limits }, expected }: Pick<TestCase, 'settings' | 'expected'>): Limits {
  return {
    cpuSeconds: limits.time ?? 2,
    wallSeconds: limits.wall,
    memoryMib: limits.memory ?? 256,
    // The default never stands in the way of a right answer.
    outputBytes: limits.output === undefined ? Math.max(MIB, 2 * (expected?.length ?? 0)) : limits.output * MIB,
    processes: limits.processes ?? 64,
  };
}

function nameOf(code: number, names: object): string | undefined {
  return Object.entries(names).find(([, number]) => number === code)?.[0];
}

function describeSignal(code: number): string {
  const name = nameOf(code, constants.signals) ?? `signal ${code}`;
  return name in SIGNAL_MEANINGS ? `${name} (${SIGNAL_MEANINGS[name]})` : name;
}

function describeWallTime({ wasBusy }: Run, limits: Limits): string {
  const seconds = `${wallSecondsOf(limits)} s of wall time`;
  if (wasBusy === false) return `still waiting after ${seconds}: it was asleep or blocked, not computing`;
  return `still running after ${seconds}`;
}

/** What an ending means. A program that prints the right output and then fails has still crashed. */
export function outcomeOf(result: Run, { limits, argv }: Job): Outcome {
  const { ending, code, stdout, stderr } = result;
  const failed = (verdict: NonNullable<Outcome['verdict']>, message: string): Outcome => ({ verdict, message, stderr });
  if (ending === 'exit' && code === 0) return { stdout, stderr };
  if ((ending === 'exit' || ending === 'signal') && OUT_OF_MEMORY.test(stderr.toString('latin1'))) {
    return failed('memory-limit', 'asked for more memory than there is');
  }
  switch (ending) {
    case 'exit': {
      // A shell reports a child's signal as 128 + its number.
      const signal = argv[1] === '-c' && nameOf(code - 128, constants.signals);
      return failed(
        'crash',
        `exited with code ${code}${signal ? `, a shell's code for ${describeSignal(code - 128)}` : ''}`,
      );
    }
    case 'signal':
      if (code === constants.signals.SIGXFSZ)
        return failed('output-limit', 'wrote a file larger than its scratch folder');
      return failed('crash', `ended by ${describeSignal(code)}`);
    case 'not-started':
      return failed('crash', `${argv[0]} could not be started (${nameOf(code, constants.errno) ?? code})`);
    case 'stopped':
    case 'lost':
      return failed('crash', 'it ended the process that was watching it');
    case 'cpu':
      return failed('time-limit', `used more than ${limits.cpuSeconds} s of CPU time: a busy loop, or too slow`);
    case 'wall':
      return failed('time-limit', describeWallTime(result, limits));
    case 'memory':
      return failed('memory-limit', `used more than ${limits.memoryMib} MiB of memory`);
    case 'output':
      return failed('output-limit', `printed more than ${formatMark(limits.outputBytes / MIB)} MiB`);
    case 'processes':
      return failed('process-limit', `had more than ${limits.processes} processes and threads at once`);
  }
}

/** Whether the same job would end the same way on a quieter machine. */
export function isRepeatable({ ending, code, wasBusy }: Run): boolean {
  if (ending === 'signal') return code !== constants.signals.SIGKILL;
  return ending === 'wall' ? wasBusy === false : ending !== 'lost' && ending !== 'not-started';
}
