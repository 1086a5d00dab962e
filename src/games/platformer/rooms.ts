// What a room holds depends on the seed and its number alone, never on how it was reached.
import { mix } from '../hash';
import { LAYOUTS, TOP_ROW } from './layouts';
import { BONUS_COUNTS, ENEMY_SHOOTS_EVERY, levelOfRoom, statsAt } from './stats';
import type { Bonus, Cell, Direction, Enemy, EnemyKind, Origin, Platform, Room } from './world';
import { BONUS_KINDS, HEIGHT, ROOM_WIDTH } from './world';

/** The columns at which a room's two layouts start. */
const NEAR_HALF = 4;
const FAR_HALF = 27;
/** A jump and then a climb. */
const MAX_RISE = 4;

type Pick = <T>(options: readonly T[]) => T;

function pickerFor(seed: number, room: number): Pick {
  const key = mix(mix(mix(0, seed), room), 0);
  let draws = 0;
  return (options) => options[(mix(mix(mix(key, ++draws), key), 0) >>> 0) % options.length]!;
}

/** The highest platform below a cell, or nothing if that is the floor. */
export function platformUnder(platforms: readonly Platform[], x: number, y: number): Platform | undefined {
  let found: Platform | undefined;
  for (let index = 0; index < platforms.length; index++) {
    const platform = platforms[index]!;
    if (platform.row <= y || x < platform.left || x > platform.right) continue;
    if (!found || platform.row < found.row) found = platform;
  }
  return found;
}

function range(from: number, to: number): number[] {
  const numbers = [];
  for (let number = from; number <= to; number++) numbers.push(number);
  return numbers;
}

function buildPlatform(row: number, left: number, right: number, lower: Platform[]): Platform {
  const under = (x: number): Platform | undefined => platformUnder(lower, x, row);
  const climbable = range(left, right).filter((x) => (under(x)?.row ?? HEIGHT) - row <= MAX_RISE);
  const base = under(climbable[climbable.length >> 1]!);
  return { row, left, right, base, waysUp: climbable.filter((x) => under(x) === base) };
}

function buildHalf(pick: Pick, left: number): Platform[] {
  const layout = pick(LAYOUTS);
  const isMirrored = pick([false, true]);
  const platforms: Platform[] = [];
  for (let line = layout.length - 1; line >= 0; line--) {
    const picture = layout[line]!;
    for (const { index, 0: run } of picture.matchAll(/=+/g)) {
      const start = left + (isMirrored ? picture.length - index - run.length : index);
      platforms.push(buildPlatform(TOP_ROW + line, start, start + run.length - 1, platforms));
    }
  }
  return platforms;
}

function placeOn(pick: Pick, { row, left, right }: Platform): Cell {
  return { x: pick(range(left, right)), y: row - 1 };
}

export function createEnemy(kind: EnemyKind, level: number, { x, y }: Cell, facing: Direction, origin?: Origin): Enemy {
  const { life, attack, points, movesEvery } = statsAt(level)[kind];
  const reload = ENEMY_SHOOTS_EVERY;
  return { kind, origin, x, y, facing, hover: 0, life, attack, points, movesEvery, moveIn: movesEvery, reload };
}

/** A room as it is before anyone has been there. `left` is the x of its first column. */
export function buildRoom(
  seed: number,
  number: number,
  left: number,
): { room: Room; enemies: Enemy[]; bonuses: Bonus[] } {
  const pick = pickerFor(seed, number);
  const near = buildHalf(pick, left + NEAR_HALF);
  const far = buildHalf(pick, left + FAR_HALF);
  const platforms = [...near, ...far];
  const columns = new Array<number>(ROOM_WIDTH).fill(0);
  for (const platform of platforms) {
    for (let x = platform.left; x <= platform.right; x++) columns[x - left]! |= 1 << platform.row;
  }

  let slots = 0;
  const nextOrigin = (): Origin => ({ room: number, slot: slots++ });
  const post = (kind: EnemyKind, platform: Platform): Enemy =>
    createEnemy(kind, levelOfRoom(number), placeOn(pick, platform), pick([-1, 1] as const), nextOrigin());
  // Hard waits in the far half, so that the player sees it coming.
  const lair = pick(far);
  const enemies = [
    post('medium', pick(near)),
    post('medium', pick(far.filter((platform) => platform !== lair))),
    post('hard', lair),
  ];

  const bonuses: Bonus[] = [];
  let free = platforms;
  for (let remaining = pick(BONUS_COUNTS); remaining > 0; remaining--) {
    const platform = pick(free);
    free = free.filter((other) => other !== platform);
    const { x, y } = placeOn(pick, platform);
    bonuses.push({ x, y, kind: pick(BONUS_KINDS), origin: nextOrigin() });
  }
  return { room: { number, left, platforms, columns }, enemies, bonuses };
}
