import { platformer } from '../../src/games/platformer/game';
import { createEnemy } from '../../src/games/platformer/rooms';

/** A game with no missiles and only the given platforms, as `[row, left, right]` in its first room. */
export function arena({ level = 1, platforms = [], player = {} } = {}) {
  const world = platformer.start({ seed: 1, level });
  const fills = (x) =>
    platforms.reduce((bits, [row, left, right]) => (x >= left && x <= right ? bits | (1 << row) : bits), 0);
  world.rooms = world.rooms.map((room) => ({
    ...room,
    platforms: [],
    columns: room.columns.map((_, x) => fills(room.left + x)),
  }));
  Object.assign(world, { enemies: [], bonuses: [], missileIn: 1e6 });
  Object.assign(world.player, player);
  return world;
}

export function addEnemy(world, kind, x, y, changes = {}) {
  const origin = kind === 'easy' ? undefined : { room: world.room, slot: 0 };
  const enemy = Object.assign(createEnemy(kind, world.stats, { x, y }, -1, origin), changes);
  world.enemies.push(enemy);
  return enemy;
}

export function addBonus(world, kind, x) {
  world.bonuses = [...world.bonuses, { kind, x, y: 7, origin: { room: world.room, slot: 3 } }];
}

export const STILL = { moveIn: 1e6, reload: 1e6 };

export const times = (amount, input = undefined) => Array(amount).fill(input);

export function play(world, inputs) {
  return inputs.flatMap((input) => platformer.step(world, input));
}

/** The ticks in which `measure` changed. */
export function ticksOfChange(world, inputs, measure) {
  return inputs.flatMap((input) => {
    const before = measure();
    platformer.step(world, input);
    return measure() === before ? [] : [world.ticks];
  });
}

export const gapsOf = (ticks) => [...new Set(ticks.slice(1).map((tick, index) => tick - ticks[index]))];
