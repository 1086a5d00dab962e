// A terminal reports no key releases: a held key arrives as repeats, at a rate of the user's choosing, and stops
// repeating for good when another key is pressed. This turns that into at most one input a tick.
import { PLAYER } from '../games/platformer/stats';
import type { Input } from '../games/platformer/world';

/** The same key again within this many ticks is being held. */
const REPEAT_GAP = 2;
/** Enough for "turn, then shoot" within one tick. Anything more is dropped, so that there is never a backlog. */
const MAX_WAITING = 2;

const isSideways = (input: Input | undefined): boolean => input === 'left' || input === 'right';

export class Controls {
  private tick = 0;
  private waiting: Input[] = [];
  private last: { input: Input; tick: number } | undefined;
  /** A direction that goes on through ticks that bring no key. */
  private run: { input: Input; untilTick: number } | undefined;

  press(input: Input): void {
    const { tick, last, run } = this;
    const isRecent = last !== undefined && tick - last.tick <= REPEAT_GAP;
    const isRepeat = isRecent && last.input === input;
    if (isSideways(input)) {
      // Bridges the gaps between repeats that are slower than the ticks.
      this.run = isRepeat ? { input, untilTick: tick + REPEAT_GAP - 1 } : undefined;
    } else if (input === 'up' && run && isRecent && isSideways(last.input)) {
      // The jump key has just silenced the held one, so a running jump carries on by itself.
      run.untilTick = tick + PLAYER.hoversFor - 1;
    } else if (input === 'down') {
      this.run = undefined;
    }
    this.last = { input, tick };
    if (!this.waiting.includes(input)) this.waiting = [...this.waiting, input].slice(-MAX_WAITING);
  }

  /** The input for this tick. A shot waits for the gun, so that a tap just too early is not lost. */
  next(canShoot: boolean): Input | undefined {
    const { run, waiting } = this;
    const isRunning = run !== undefined && this.tick <= run.untilTick;
    const isShotStale = this.last?.input === 'shoot' && this.tick - this.last.tick > REPEAT_GAP;
    this.tick++;
    const chosen = waiting.find((input) => input !== 'shoot' || canShoot);
    this.waiting = waiting.filter((input) => input !== chosen && !(input === 'shoot' && isShotStale));
    return chosen ?? (isRunning ? run.input : undefined);
  }

  releaseAll(): void {
    this.waiting = [];
    this.last = this.run = undefined;
  }
}
