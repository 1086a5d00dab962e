import { count } from '../text/words';
import { describeEnd } from './log';
import type { Divergence, Replay } from './replay';

/** `unchecked` is a log that replays but holds nothing to compare with. */
export type ReplayVerdict = 'verified' | 'unchecked' | 'incomplete' | 'diverged';

export function verdictOf({ divergence, log, checkpoints }: Replay): ReplayVerdict {
  if (divergence) return 'diverged';
  if (log.incomplete) return 'incomplete';
  return checkpoints > 0 || log.end ? 'verified' : 'unchecked';
}

export function describeDivergence({ log }: Replay, divergence: Divergence): string {
  const { lastGoodStep, firstBadStep, line, differences } = divergence;
  const step = log.game.stepName;
  const lastGood = `${lastGoodStep}${lastGoodStep === 0 ? ' (the start)' : ''}`;
  const values = differences.map(
    ({ field, recorded, replayed }) => `${field} is ${replayed}, but the log has ${recorded}`,
  );
  return `last good ${step} ${lastGood}, first bad ${step} ${firstBadStep} (line ${line}): ${values.join('; ')}`;
}

/** The verdict as one line. */
export function describeVerdict(replay: Replay): string {
  const { log, state, steps, checkpoints, divergence } = replay;
  if (divergence) return `Diverged: ${describeDivergence(replay, divergence)}.`;
  const ending = `${log.game.name}, ${describeEnd(log.game, log.game.outcome(state), steps)}`;
  const matched = `${count(checkpoints, 'checkpoint')} matched`;
  switch (verdictOf(replay)) {
    case 'incomplete':
      return `Incomplete: the recording was cut short. What is there replays: ${ending}; ${matched}.`;
    case 'unchecked':
      return `Replayed: ${ending}. The log has no checkpoints to verify.`;
    default:
      return `Verified: ${ending}; ${matched}.`;
  }
}
