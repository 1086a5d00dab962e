import { parseLog } from './parse-log';
import { type Divergence, type Replay, replayLog } from './replay';
import { type ReplayVerdict, verdictOf } from './verdict';

/** What `grade replay --json` prints. `schemas/replay.schema.json` describes it. */
export interface ReplaySummary {
  version: 1;
  game: string;
  rulesVersion: number;
  seed: number;
  outcome: string;
  steps: number;
  state: Record<string, unknown>;
  verdict: ReplayVerdict;
  checkpoints: number;
  divergence?: Divergence;
  warnings: string[];
}

/** `moment` is the step to show. The verdict is that of the whole log. */
export function summaryOf(replay: Replay, moment: { state: unknown; steps: number } = replay): ReplaySummary {
  const { game, setup } = replay.log;
  return {
    version: 1,
    game: game.name,
    rulesVersion: game.rulesVersion,
    seed: setup.seed,
    outcome: game.outcome(moment.state),
    steps: moment.steps,
    state: game.summarise(moment.state),
    verdict: verdictOf(replay),
    checkpoints: replay.checkpoints,
    ...(replay.divergence && { divergence: replay.divergence }),
    warnings: replay.warnings,
  };
}

/** Replays and verifies the text of a log. `file` names it in messages. Throws an InputError if it is damaged. */
export function replayGameLog(file: string, text: string): ReplaySummary {
  return summaryOf(replayLog(parseLog(file, text)));
}
