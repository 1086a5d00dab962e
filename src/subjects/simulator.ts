import { InputError } from '../errors';
import { decodeText } from '../files/encoding';
import { MIB } from '../files/read';
import type { TestCase } from '../suite/test-case';
import type { Outcome, Subject } from './subject';

async function replay({ files, input }: TestCase, warn: (message: string) => void): Promise<Outcome> {
  const { MAX_LOG_BYTES, runLogCase } = await import('../replay/log-case');
  if (input.length > MAX_LOG_BYTES) {
    throw new InputError(files.input, undefined, `it is larger than the limit of ${MAX_LOG_BYTES / MIB} MiB for a log`);
  }
  const { transcript, divergence, warnings, playback } = runLogCase(files.input, decodeText(input));
  warnings.forEach(warn);
  return divergence === undefined
    ? { stdout: Buffer.from(transcript), playback }
    : { verdict: 'wrong-output', message: divergence, playback };
}

/** The built-in dragon simulator and the two games. */
export function simulatorSubject(warn: (message: string) => void): Subject {
  return {
    name: 'simulator',
    run(testCase) {
      switch (testCase.kind) {
        case 'dragon':
          return { stdout: Buffer.from(testCase.requireDragon().simulation.output) };
        case 'log':
          return replay(testCase, warn);
        case 'other':
          return {
            verdict: 'skipped',
            message: 'this case is for another program: give --exec, --submission or --class',
          };
      }
    },
    close: () => Promise.resolve({}),
  };
}
