// A tick:
// - the player's timers run down, and the player acts and then falls;
// - each enemy moves and shoots;
// - bullets fly;
// - a missile appears, if one is due.
import { bulletArrives, fire } from './contact';
import { enemyActs, isInPlay, launchMissile, missileInterval } from './enemies';
import { applyGravity, move } from './movement';
import { firstRoomOfLevel, levelOfRoom, PLAYER, statsAt } from './stats';
import { isOpen, loadRoomsAroundPlayer, roomNumberAt } from './terrain';
import { type Bullet, type Enemy, FLOOR_ROW, type Input, isInView, type World, type WorldEvent } from './world';

export function startWorld(seed: number, level: number): World {
  const room = firstRoomOfLevel(level);
  const { life } = PLAYER;
  const world: World = {
    seed,
    firstRoom: room,
    ticks: 0,
    outcome: 'unfinished',
    room,
    furthestRoom: room,
    points: 0,
    kills: 0,
    missileIn: statsAt(level).missileEvery,
    player: { x: 0, y: FLOOR_ROW, facing: 1, hover: 0, life, reload: 0, immune: 0, minigun: 0, invincible: 0 },
    rooms: [],
    enemies: [],
    bonuses: [],
    bullets: [],
    gone: [],
    goneHash: 0,
  };
  loadRoomsAroundPlayer(world);
  return world;
}

export function playTick(world: World, input: Input | undefined): WorldEvent[] {
  const events: WorldEvent[] = [];
  world.ticks++;
  if (input === 'quit') {
    world.outcome = 'quit';
    return events;
  }
  playerActs(world, input, events);
  noticeRoom(world, events);
  enemiesAct(world, events);
  bulletsFly(world, events);
  if (--world.missileIn === 0) launchMissile(world, events);
  if (!world.enemies.every(isAlive)) world.enemies = world.enemies.filter(isAlive);
  if (!world.bullets.every(isFlying)) world.bullets = world.bullets.filter(isFlying);
  return events;
}

const isAlive = (enemy: Enemy): boolean => enemy.life > 0;
const isFlying = (bullet: Bullet): boolean => bullet.damage > 0;

function playerActs(world: World, input: Exclude<Input, 'quit'> | undefined, events: WorldEvent[]): void {
  const { player } = world;
  if (player.reload > 0) player.reload--;
  if (player.immune > 0) player.immune--;
  if (player.minigun > 0) player.minigun--;
  if (player.invincible > 0) player.invincible--;

  if (input === 'shoot' && player.reload === 0) {
    player.reload = player.minigun > 0 ? PLAYER.minigunShootsEvery : PLAYER.shootsEvery;
    fire(world, player, 'player', PLAYER.attack, events);
  } else if (input !== 'shoot' && input !== undefined) {
    move(world, player, input, PLAYER.hoversFor, events);
  }
  applyGravity(world, player, events);
}

function noticeRoom(world: World, events: WorldEvent[]): void {
  const room = roomNumberAt(world, world.player.x);
  if (room === world.room) return;
  const isNew = room > world.furthestRoom;
  world.room = room;
  loadRoomsAroundPlayer(world);
  events.push({ type: 'entered', room, isNew });
  if (!isNew) return;
  if (levelOfRoom(room) > levelOfRoom(world.furthestRoom)) events.push({ type: 'level', level: levelOfRoom(room) });
  world.furthestRoom = room;
  world.missileIn = Math.min(world.missileIn, missileInterval(world));
}

function enemiesAct(world: World, events: WorldEvent[]): void {
  const { enemies } = world;
  for (let index = 0; index < enemies.length; index++) {
    const enemy = enemies[index]!;
    if (isAlive(enemy)) enemyActs(world, enemy, events);
  }
}

function bulletsFly(world: World, events: WorldEvent[]): void {
  const { bullets } = world;
  for (let index = 0; index < bullets.length; index++) {
    const bullet = bullets[index]!;
    if (!isFlying(bullet)) continue;
    bullet.x += bullet.direction;
    // The player cannot kill what they cannot see.
    const isInReach = bullet.owner === 'player' ? isInView(world, bullet.x) : isInPlay(world, bullet.x);
    if (isInReach && isOpen(world, bullet.x, bullet.y)) bulletArrives(world, bullet, events);
    else bullet.damage = 0;
  }
}
