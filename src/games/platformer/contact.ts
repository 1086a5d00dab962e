// What happens when two things share a cell. Everything moves one cell at a time and is checked after each,
// so nothing can pass through anything else.
import { PLAYER } from './stats';
import { markGone } from './terrain';
import type { Body, Bonus, Bullet, Enemy, EnemyKind, World, WorldEvent } from './world';

function hurtPlayer(world: World, by: EnemyKind, damage: number, shot: boolean, events: WorldEvent[]): void {
  const { player } = world;
  if (player.immune > 0 || player.invincible > 0) return;
  player.life = Math.max(0, player.life - damage);
  player.immune = PLAYER.immuneFor;
  events.push({ type: 'hit', by, shot, damage, life: player.life });
  if (player.life === 0) world.outcome = 'dead';
}

function touch(world: World, enemy: Enemy, events: WorldEvent[]): void {
  hurtPlayer(world, enemy.kind, enemy.attack, false, events);
  if (enemy.kind === 'easy') enemy.life = 0;
}

function shootPlayer(world: World, bullet: Bullet, events: WorldEvent[]): void {
  hurtPlayer(world, bullet.owner as EnemyKind, bullet.damage, true, events);
  bullet.damage = 0;
}

function shootEnemy(world: World, bullet: Bullet, enemy: Enemy, events: WorldEvent[]): void {
  enemy.life = Math.max(0, enemy.life - bullet.damage);
  bullet.damage = 0;
  if (enemy.life > 0) return;
  world.points += enemy.points;
  world.kills++;
  if (enemy.origin) markGone(world, enemy.origin);
  events.push({ type: 'killed', kind: enemy.kind, points: enemy.points });
}

function collect(world: World, bonus: Bonus, events: WorldEvent[]): void {
  const { kind } = bonus;
  const amount = world.stats.bonus[kind];
  if (kind === 'points') world.points += amount;
  else if (kind === 'life') world.player.life += amount;
  else if (kind === 'minigun') world.player.minigun = amount;
  else world.player.invincible = amount;
  world.bonuses = world.bonuses.filter((other) => other !== bonus);
  markGone(world, bonus.origin);
  events.push({ type: 'collected', kind, amount });
}

export function playerArrives(world: World, { x, y }: Body, events: WorldEvent[]): void {
  const { bonuses, enemies, bullets } = world;
  for (let index = 0; index < bonuses.length; index++) {
    const bonus = bonuses[index]!;
    if (bonus.x === x && bonus.y === y && world.outcome === 'unfinished') collect(world, bonus, events);
  }
  for (let index = 0; index < enemies.length; index++) {
    const enemy = enemies[index]!;
    if (enemy.x === x && enemy.y === y && enemy.life > 0) touch(world, enemy, events);
  }
  for (let index = 0; index < bullets.length; index++) {
    const bullet = bullets[index]!;
    if (bullet.x !== x || bullet.y !== y || bullet.damage === 0) continue;
    if (bullet.owner !== 'player') shootPlayer(world, bullet, events);
  }
}

export function enemyArrives(world: World, enemy: Enemy, events: WorldEvent[]): void {
  const { bullets, player } = world;
  const { x, y } = enemy;
  for (let index = 0; index < bullets.length; index++) {
    const bullet = bullets[index]!;
    if (bullet.x !== x || bullet.y !== y || bullet.damage === 0) continue;
    if (bullet.owner === 'player' && enemy.life > 0) shootEnemy(world, bullet, enemy, events);
  }
  if (player.x === x && player.y === y && enemy.life > 0) touch(world, enemy, events);
}

export function bulletArrives(world: World, bullet: Bullet, events: WorldEvent[]): void {
  const { bullets, enemies, player } = world;
  const { x, y } = bullet;
  const isPlayers = bullet.owner === 'player';
  for (let index = 0; index < bullets.length; index++) {
    const other = bullets[index]!;
    if (other.x !== x || other.y !== y || other.damage === 0 || other.direction === bullet.direction) continue;
    if (isPlayers === (other.owner === 'player')) continue;
    bullet.damage = other.damage = 0;
    return;
  }
  if (!isPlayers) {
    if (player.x === x && player.y === y) shootPlayer(world, bullet, events);
    return;
  }
  for (let index = 0; index < enemies.length; index++) {
    const enemy = enemies[index]!;
    if (enemy.x === x && enemy.y === y && enemy.life > 0) return shootEnemy(world, bullet, enemy, events);
  }
}

export function fire(world: World, shooter: Body, owner: Bullet['owner'], damage: number, events: WorldEvent[]): void {
  const bullet = { x: shooter.x, y: shooter.y, direction: shooter.facing, owner, damage, flown: 0 };
  world.bullets.push(bullet);
  bulletArrives(world, bullet, events);
}
