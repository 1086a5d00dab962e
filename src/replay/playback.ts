// The report page bundles this file, so it uses nothing of Node's.
import { findGame } from '../games/catalogue';
import type { Paint } from '../games/game';
import type { PlaybackExhibit } from '../model/results';
import { Timeline } from './timeline';

export interface Playback {
  lastTick: number;
  ticksPerSecond: number;
  /** The screen after a tick, from 0. Unless `paint` adds to them, its rows are plain ASCII. */
  screenAt(tick: number, paint?: Paint): string[];
}

export function openPlayback({ rulesVersion, seed, level, ticks, inputs }: PlaybackExhibit): Playback {
  const game = findGame('platformer', rulesVersion);
  if (!game?.ticksPerSecond) throw new Error(`platformer rules version ${rulesVersion} is not supported`);
  const timeline = new Timeline(game, { seed, level }, inputs, ticks);
  return {
    lastTick: ticks,
    ticksPerSecond: game.ticksPerSecond,
    screenAt: (tick, paint) => game.draw(timeline.stateAt(tick), paint),
  };
}
