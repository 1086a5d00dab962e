// Plays the platformer for test cases and benchmarks. It goes for the nearest enemy or bonus, and looks a second
// ahead so as to dodge.
import type { Setup } from '../src/games/game';
import { platformer } from '../src/games/platformer/game';
import { moveToward } from '../src/games/platformer/route';
import { isPlatform } from '../src/games/platformer/terrain';
import { type Cell, FLOOR_ROW, type Input, isInView, type World } from '../src/games/platformer/world';
import { Recording } from '../src/replay/recording';

type Plan = (Input | undefined)[];

const LOOK_AHEAD = 14;
const FIRING_RANGE = 16;
const DETOUR = 25;

const times = (amount: number, input: Input | undefined): Plan => new Array<Input | undefined>(amount).fill(input);

/** What to try before going on as usual, best first. */
const DODGES: Plan[] = [
  ['up'],
  ['down'],
  ...[4, 8].flatMap((length) => [
    ['up' as const, ...times(length, undefined)],
    ['down' as const, ...times(length, undefined)],
    times(length, undefined),
    times(length, 'left'),
    times(length, 'right'),
    ['up' as const, ...times(length, 'left')],
    ['up' as const, ...times(length, 'right')],
  ]),
];

function hasClearShot(world: World, target: Cell): boolean {
  const { x, y } = world.player;
  if (target.y !== y || Math.abs(target.x - x) > FIRING_RANGE || !isInView(world, target.x)) return false;
  for (let column = Math.min(x, target.x); column < Math.max(x, target.x); column++) {
    if (isPlatform(world, column, y)) return false;
  }
  return true;
}

/** Shoots what it can, and otherwise heads for the leftmost thing worth having. */
function usualInput(world: World): Input | undefined {
  const { player } = world;
  const prey = world.enemies.filter(({ kind }) => kind !== 'easy');
  const target = prey.find((enemy) => hasClearShot(world, enemy));
  if (target) {
    if ((target.x - player.x) * player.facing < 0) return player.facing === 1 ? 'left' : 'right';
    return player.reload <= 1 ? 'shoot' : undefined;
  }
  const wanted = [...world.bonuses, ...prey.filter(({ kind }) => kind === 'medium')];
  const [goal] = wanted.filter(({ x }) => x > player.x - DETOUR).sort((a, b) => a.x - b.x);
  return moveToward(world, player, goal && goal.x < player.x + 40 ? goal : { x: player.x + 10, y: FLOOR_ROW });
}

function ticksUntilHit(world: World, plan: Plan): number {
  const future = platformer.copy(world);
  for (let tick = 0; tick < LOOK_AHEAD; tick++) {
    const events = platformer.step(future, tick < plan.length ? plan[tick] : usualInput(future));
    if (events.some(({ type }) => type === 'hit')) return tick;
  }
  return LOOK_AHEAD;
}

/** A player: give it each state in turn, and it gives the input for the next tick. */
export function createScriptedPlayer(): (world: World) => Input | undefined {
  let plan: Plan = [];
  return (world) => {
    let safeFor = ticksUntilHit(world, plan);
    for (const dodge of safeFor < LOOK_AHEAD / 2 ? DODGES : []) {
      const ticks = ticksUntilHit(world, dodge);
      if (ticks > safeFor) [plan, safeFor] = [[...dodge], ticks];
      if (safeFor === LOOK_AHEAD) break;
    }
    return plan.length > 0 ? plan.shift() : usualInput(world);
  };
}

/** The text of a recorded log of exactly this many ticks, at the end of which the player is still alive. */
export function recordScriptedGame(ticks: number, setup: Setup = { seed: 1 }): string {
  const lines: string[] = [];
  const recording = new Recording(platformer, setup, (text) => lines.push(text));
  const nextInput = createScriptedPlayer();
  while (recording.steps < ticks) {
    recording.step(nextInput(recording.state));
    if (recording.isOver) throw new Error(`the scripted player's game ended at tick ${recording.steps} of ${ticks}`);
  }
  recording.finish();
  return lines.join('');
}
