import { UserError } from '../../errors';
import { count } from '../../text/words';
import type { Bench } from './bench';
import { isNative } from './sanitised';
import type { Sample, Stage } from './stock';

export interface SearchOptions {
  seed: number;
  /** How many new inputs are tried for each assignment. */
  tries?: number;
  topics?: readonly string[];
  lanes: number;
  stage: Stage;
}

export interface Drawn {
  samples: Sample[];
  /** What the user should know of them. */
  notes: string[];
  caveat?: string;
}

/** Other languages take ten times as long to start. */
const TRIES = { native: 400, other: 120 };

/** The new cases of every bench that can have some. */
export async function drawSamples(benches: readonly Bench[], options: SearchOptions, title?: string): Promise<Drawn> {
  const { seed, topics, lanes, stage } = options;
  const drawn: Drawn = { samples: [], notes: [] };
  for (const bench of benches.filter(({ takesNewInputs }) => takesNewInputs)) {
    const stock = await bench.stock();
    const files = bench.assignment.solution?.source?.files;
    const tries = options.tries ?? (!files || isNative(files) ? TRIES.native : TRIES.other);
    drawn.samples = drawn.samples.concat(await stock.draw({ seed, count: tries, topics }, lanes, stage, title));
    drawn.notes.push(...(stock.inputs.notes ?? []));
    drawn.caveat ??= stock.inputs.caveat;
  }
  const left = benches.filter(({ takesNewInputs }) => !takesNewInputs).flatMap(({ cases }) => cases).length;
  if (left > 0)
    drawn.notes.push(`no new inputs were modelled on ${count(left, 'case')} with a "build" or "run" of its own`);
  return { ...drawn, notes: [...new Set(drawn.notes)] };
}

export function noNewInputs(notes: readonly string[]): UserError {
  const why = 'the validator or the solution refused them all, or the cases have nothing to vary';
  return new UserError([`no new input could be made: ${why}`, ...notes].join('\n'));
}

export function sanitiserNotes(benches: readonly Bench[]): string[] {
  return benches.some(({ sanitised }) => sanitised.isUnavailable)
    ? ['the solution was not checked for undefined behaviour, as it cannot be built or run with sanitisers here']
    : [];
}
