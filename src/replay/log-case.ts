import type { PlaybackExhibit } from '../model/results';
import { parseLog } from './parse-log';
import { inputsOf, type Replay, replayLog, transcriptOf } from './replay';
import { describeDivergence } from './verdict';

export { MAX_LOG_BYTES } from './log';

export interface LogCaseRun {
  /** It stops at a divergence. */
  transcript: string;
  divergence?: string;
  warnings: string[];
  playback?: PlaybackExhibit;
}

function playbackOf(replay: Replay): PlaybackExhibit {
  const { game, setup } = replay.log;
  const { seed, level = 1 } = setup;
  return { rulesVersion: game.rulesVersion, seed, level, ticks: replay.steps, inputs: inputsOf(replay) };
}

/** Replays a log as a test case. Throws an InputError if it is damaged or invalid. */
export function runLogCase(file: string, text: string): LogCaseRun {
  const replay = replayLog(parseLog(file, text));
  return {
    transcript: transcriptOf(replay),
    ...(replay.divergence && { divergence: describeDivergence(replay, replay.divergence) }),
    warnings: replay.warnings,
    ...(replay.log.game.name === 'platformer' && { playback: playbackOf(replay) }),
  };
}
