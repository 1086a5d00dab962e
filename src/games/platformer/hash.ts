import { mix, mixAll } from '../hash';
import { type Body, BONUS_KINDS, ENEMY_KINDS, type EnemyKind, type Origin, OUTCOMES, type World } from './world';

function mixBody(hash: number, { x, y, facing, hover, life, reload }: Body): number {
  return mixAll(hash, [x, y, facing, hover, life, reload]);
}

function mixOrigin(hash: number, origin: Origin | undefined): number {
  return origin ? mix(mix(hash, origin.room), origin.slot) : hash;
}

/** `gone` counts through `goneHash`, and a room through its platforms. */
export function hashWorld(world: World): number {
  const { seed, firstRoom, ticks, room, furthestRoom, points, kills, missileIn, goneHash, player } = world;
  let hash = mixAll(0, [seed, firstRoom, ticks, room, furthestRoom, points, kills, missileIn, goneHash]);
  hash = mixAll(hash, [OUTCOMES.indexOf(world.outcome), player.immune, player.minigun, player.invincible]);
  hash = mixBody(hash, player);
  hash = mixAll(hash, [world.enemies.length, world.bonuses.length, world.bullets.length]);
  world.enemies.forEach((enemy) => {
    hash = mixOrigin(mixBody(hash, enemy), enemy.origin);
    hash = mixAll(hash, [ENEMY_KINDS.indexOf(enemy.kind), enemy.attack, enemy.points, enemy.movesEvery, enemy.moveIn]);
  });
  world.bonuses.forEach(({ x, y, kind, origin }) => {
    hash = mixOrigin(mixAll(hash, [x, y, BONUS_KINDS.indexOf(kind)]), origin);
  });
  world.bullets.forEach(({ x, y, direction, damage, owner }) => {
    hash = mixAll(hash, [x, y, direction, damage, ENEMY_KINDS.indexOf(owner as EnemyKind)]);
  });
  world.rooms.forEach(({ platforms }) => {
    for (let index = 0; index < platforms.length; index++) {
      const { row, left, right } = platforms[index]!;
      hash = mix(mix(mix(hash, row), left), right);
    }
  });
  return hash;
}
