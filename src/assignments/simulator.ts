import type { Input, Run } from '../model/program';
import type { Solution } from './assignment';

const NOTHING = Buffer.alloc(0);

/** A solution that is part of grade, and runs in its process. */
export function simulator(simulate: (input: Input) => Partial<Run> & Pick<Run, 'stdout'>): Solution {
  return {
    run: (input) => Promise.resolve({ ending: 'exit', code: 0, stderr: NOTHING, files: [], ...simulate(input) }),
    close: () => Promise.resolve(),
  };
}
