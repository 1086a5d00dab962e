import { enemyArrives, fire } from './contact';
import { applyGravity, move } from './movement';
import { createEnemy } from './rooms';
import { moveToward } from './route';
import { ENEMY_RANGE, ENEMY_SHOOTS_EVERY, levelOfRoom, PLAYER, statsAt } from './stats';
import { isOpen, isPlatform } from './terrain';
import { type Enemy, ROOM_WIDTH, SCROLL_COLUMN, viewLeft, type World, type WorldEvent } from './world';

/** In the view or within shooting range. Further off, enemies wait and their shots vanish. */
export function isInPlay(world: World, x: number): boolean {
  const offset = x - viewLeft(world) - SCROLL_COLUMN;
  return offset >= -ENEMY_RANGE && offset <= ENEMY_RANGE;
}

export function missileInterval(world: World): number {
  return statsAt(levelOfRoom(world.furthestRoom)).missileEvery;
}

export function launchMissile(world: World, events: WorldEvent[]): void {
  const cell = { x: viewLeft(world) + ROOM_WIDTH - 1, y: world.player.y };
  while (isPlatform(world, cell.x, cell.y)) cell.x--;
  const missile = createEnemy('easy', levelOfRoom(world.furthestRoom), cell, -1);
  world.enemies.push(missile);
  world.missileIn = missileInterval(world);
  enemyArrives(world, missile, events);
}

function fly(world: World, missile: Enemy): void {
  missile.x--;
  if (!isOpen(world, missile.x, missile.y)) missile.life = 0;
}

function patrol(world: World, medium: Enemy): void {
  if (!isPlatform(world, medium.x + medium.facing, medium.y + 1)) medium.facing = medium.facing === 1 ? -1 : 1;
  medium.x += medium.facing;
}

function chase(world: World, hard: Enemy, events: WorldEvent[]): void {
  const how = moveToward(world, hard, world.player);
  // A slow Hard stays up until its next move, or it could never use a jump.
  if (how) move(world, hard, how, Math.max(PLAYER.hoversFor, hard.movesEvery + 1), events);
}

function shootIfAble(world: World, enemy: Enemy, events: WorldEvent[]): void {
  const { player } = world;
  if (enemy.reload > 0) enemy.reload--;
  if (enemy.reload > 0 || Math.abs(player.x - enemy.x) > ENEMY_RANGE) return;
  if (enemy.kind === 'medium' && enemy.y !== player.y) return;
  if (player.x !== enemy.x) enemy.facing = player.x < enemy.x ? -1 : 1;
  enemy.reload = ENEMY_SHOOTS_EVERY;
  fire(world, enemy, enemy.kind, enemy.attack, events);
}

export function enemyActs(world: World, enemy: Enemy, events: WorldEvent[]): void {
  const { kind } = enemy;
  if (!isInPlay(world, enemy.x)) {
    if (kind === 'easy') enemy.life = 0;
    return;
  }
  if (--enemy.moveIn === 0) {
    enemy.moveIn = enemy.movesEvery;
    if (kind === 'easy') fly(world, enemy);
    else if (kind === 'medium') patrol(world, enemy);
    else chase(world, enemy, events);
  }
  // Also when it has not moved, since staying in touch hurts again once the player's immunity is over.
  enemyArrives(world, enemy, events);
  if (kind === 'hard') applyGravity(world, enemy, events);
  if (kind !== 'easy' && enemy.life > 0) shootIfAble(world, enemy, events);
}
