// A tick:
// - the player's timers run down, and the player acts and then falls;
// - each enemy moves and shoots;
// - bullets fly;
// - a missile appears, if one is due.
import { bulletArrives, fire } from './contact';
import { enemiesAct, launchMissile } from './enemies';
import { applyGravity, move } from './movement';
import { firstRoomOfLevel, levelOfRoom, LONGEST_FLIGHT, PLAYER, statsAt } from './stats';
import { isOpen, loadRoomsAroundPlayer, roomNumberAt } from './terrain';
import { FLOOR_ROW, type Input, isInView, type World, type WorldEvent } from './world';

export function startWorld(seed: number, level: number): World {
  const room = firstRoomOfLevel(level);
  const stats = statsAt(level);
  const { life } = PLAYER;
  const world: World = {
    seed,
    firstRoom: room,
    ticks: 0,
    outcome: 'unfinished',
    room,
    furthestRoom: room,
    stats,
    points: 0,
    kills: 0,
    missileIn: stats.missileEvery,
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
  const room = roomNumberAt(world, world.player.x);
  if (room !== world.room) enterRoom(world, room, events);
  enemiesAct(world, events);
  bulletsFly(world, events);
  if (--world.missileIn === 0) launchMissile(world, events);
  clearAway(world);
  return events;
}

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

function enterRoom(world: World, room: number, events: WorldEvent[]): void {
  const isNew = room > world.furthestRoom;
  world.room = room;
  loadRoomsAroundPlayer(world);
  events.push({ type: 'entered', room, isNew });
  if (!isNew) return;
  if (levelOfRoom(room) > levelOfRoom(world.furthestRoom)) events.push({ type: 'level', level: levelOfRoom(room) });
  world.furthestRoom = room;
  world.stats = statsAt(levelOfRoom(room));
  world.missileIn = Math.min(world.missileIn, world.stats.missileEvery);
}

function bulletsFly(world: World, events: WorldEvent[]): void {
  const { bullets } = world;
  for (let index = 0; index < bullets.length; index++) {
    const bullet = bullets[index]!;
    if (bullet.damage === 0) continue;
    const x = (bullet.x += bullet.direction);
    // The player cannot kill what they cannot see.
    const isInReach = ++bullet.flown <= LONGEST_FLIGHT && (bullet.owner !== 'player' || isInView(world, x));
    if (isInReach && isOpen(world, x, bullet.y)) bulletArrives(world, bullet, events);
    else bullet.damage = 0;
  }
}

function clearAway({ enemies, bullets }: World): void {
  for (let index = enemies.length - 1; index >= 0; index--) if (enemies[index]!.life === 0) enemies.splice(index, 1);
  for (let index = bullets.length - 1; index >= 0; index--) if (bullets[index]!.damage === 0) bullets.splice(index, 1);
}
