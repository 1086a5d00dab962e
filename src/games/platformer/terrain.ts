// The rooms around the player: loading them, remembering what is gone from them, and what is solid in them.
import { mix } from '../hash';
import { buildRoom } from './rooms';
import { type Cell, FLOOR_ROW, type Origin, type Room, ROOM_WIDTH, type World } from './world';

export function roomNumberAt({ firstRoom }: World, x: number): number {
  return firstRoom + Math.floor(x / ROOM_WIDTH);
}

export function roomAt({ rooms }: World, x: number): Room | undefined {
  for (let index = 0; index < rooms.length; index++) {
    const room = rooms[index]!;
    if (x >= room.left && x < room.left + ROOM_WIDTH) return room;
  }
  return undefined;
}

export function isPlatform(world: World, x: number, y: number): boolean {
  const room = roomAt(world, x);
  return room !== undefined && ((room.columns[x - room.left]! >> y) & 1) === 1;
}

export function isOpen(world: World, x: number, y: number): boolean {
  const room = roomAt(world, x);
  return room !== undefined && y >= 0 && y <= FLOOR_ROW && ((room.columns[x - room.left]! >> y) & 1) === 0;
}

export function isStanding(world: World, { x, y }: Cell): boolean {
  return y === FLOOR_ROW || isPlatform(world, x, y + 1);
}

export function markGone(world: World, { room, slot }: Origin): void {
  world.gone[room - world.firstRoom]! |= 1 << slot;
  world.goneHash ^= mix(mix(mix(0, room), slot), 0);
}

function loadRoom(world: World, number: number): Room {
  const index = number - world.firstRoom;
  const { room, enemies, bonuses } = buildRoom(world.seed, number, index * ROOM_WIDTH);
  const gone = (world.gone[index] ??= 0);
  const remains = ({ slot }: Origin): boolean => ((gone >> slot) & 1) === 0;
  const isAbroad = ({ slot }: Origin): boolean =>
    world.enemies.some(({ origin }) => origin?.room === number && origin.slot === slot);
  world.enemies.push(...enemies.filter(({ origin }) => remains(origin!) && !isAbroad(origin!)));
  world.bonuses = [...world.bonuses, ...bonuses.filter(({ origin }) => remains(origin))];
  return room;
}

/** Keeps the player's room and its neighbours. An enemy left further behind is back at its post next time. */
export function loadRoomsAroundPlayer(world: World): void {
  const numbers = [world.room - 1, world.room, world.room + 1].filter((number) => number >= world.firstRoom);
  const isNear = (x: number): boolean => numbers.includes(roomNumberAt(world, x));
  world.enemies = world.enemies.filter(({ x, origin }) => isNear(x) || (origin && numbers.includes(origin.room)));
  world.bonuses = world.bonuses.filter(({ x }) => isNear(x));
  world.rooms = numbers.map((number) => world.rooms.find((room) => room.number === number) ?? loadRoom(world, number));
}
