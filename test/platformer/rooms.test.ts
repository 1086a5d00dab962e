import fc from 'fast-check';
import { createScriptedPlayer } from '../../scripts/scripted-player';
import { platformer } from '../../src/games/platformer/game';
import { applyGravity, move } from '../../src/games/platformer/movement';
import { buildRoom } from '../../src/games/platformer/rooms';
import { anySeed } from '../support/games';
import { play, times } from './arena';

const ROOMS = 10_000;

describe.each([
  ['rooms of one game', (n) => buildRoom(7, n + 1, 0)],
  ['first rooms of many games', (n) => buildRoom(n, 1, 0)],
])('in 10,000 %s', (_, build) => {
  const rooms = Array.from({ length: ROOMS }, (_, n) => build(n));
  const share = (all, matches) => all.filter(matches).length / all.length;

  test('0, 1, 2 and 3 bonuses come 20%, 20%, 50% and 10% of the time', () => {
    [0.2, 0.2, 0.5, 0.1].forEach((chance, amount) => {
      expect(Math.abs(share(rooms, ({ bonuses }) => bonuses.length === amount) - chance)).toBeLessThan(0.015);
    });
  });

  test.each(['points', 'life', 'minigun', 'invincibility'])('a quarter of the bonuses are %s', (kind) => {
    const bonuses = rooms.flatMap((room) => room.bonuses);
    expect(Math.abs(share(bonuses, (bonus) => bonus.kind === kind) - 0.25)).toBeLessThan(0.015);
  });

  test('each has two Mediums and a Hard, on platforms', () => {
    const posts = rooms.map(({ room, enemies }) =>
      enemies.map(({ kind, x, y }) => `${kind} ${(room.columns[x] >> y) & 3}`),
    );
    expect([...new Set(posts.map(String))]).toEqual(['medium 2,medium 2,hard 2']);
  });

  test('there are hundreds of layouts', () => {
    expect(new Set(rooms.map(({ room }) => room.columns.join())).size).toBeGreaterThan(400);
  });
});

/** Every cell that a player can come to in the first room, found by trying every move from every position. */
function reachableCells(start) {
  const seen = new Set();
  const cells = new Set();
  const world = { ...platformer.copy(start), enemies: [], bonuses: [] };
  for (const queue = [start.player]; queue.length > 0;) {
    const from = queue.pop();
    for (const input of ['left', 'right', 'up', 'down', undefined]) {
      world.player = { ...from };
      if (input) move(world, world.player, input, 6, []);
      applyGravity(world, world.player, []);
      const { x, y, hover } = world.player;
      const key = (x * 8 + y) * 8 + hover;
      if (x < 49 && !seen.has(key)) queue.push(world.player);
      seen.add(key);
      cells.add(x * 8 + y);
    }
  }
  return (x, y) => cells.has(x * 8 + y);
}

test('a room can be crossed, and every bonus and platform in it can be reached', () => {
  fc.assert(
    fc.property(anySeed, fc.integer({ min: 1, max: 1000 }), (seed, level) => {
      const world = platformer.start({ seed, level });
      const reaches = reachableCells(world);
      const corners = world.rooms[0].platforms.flatMap(({ row, left, right }) =>
        [left, right].map((x) => ({ x, y: row - 1 })),
      );
      const goals = [{ x: 49, y: 7 }, ...corners, ...world.bonuses.filter(({ x }) => x < 50)];
      expect(goals.filter(({ x, y }) => !reaches(x, y))).toEqual([]);
    }),
  );
});

test('a room is the same whether it is walked to or started in', () => {
  const walked = platformer.start({ seed: 5 });
  walked.player.life = 1e6;
  play(walked, times(150, 'right'));
  const started = platformer.start({ seed: 5, level: 3 });
  const contents = (world, left) => ({
    columns: world.rooms.find(({ number }) => number === 5).columns,
    things: [...world.enemies, ...world.bonuses]
      .filter(({ origin }) => origin?.room === 5)
      .map((thing) => ({ ...thing, x: thing.x - left })),
  });
  expect(contents(walked, 200)).toEqual(contents(started, 0));
});

test('what was killed or collected is still gone after walking far away and back', () => {
  const world = platformer.start({ seed: 1 });
  const inRoomOne = () => [...world.enemies, ...world.bonuses].filter(({ origin }) => origin?.room === 1);
  expect(inRoomOne().length).toBeGreaterThan(3);
  for (const pilot = createScriptedPlayer(); world.room < 6;) platformer.step(world, pilot(world));
  world.player.life = 1e6;
  play(world, [...times(8, 'down'), ...times(300, 'left')]);
  expect([world.room, inRoomOne()]).toEqual([1, []]);
});

test('enemies that were left alive are back, once each', () => {
  const world = platformer.start({ seed: 1 });
  world.player.life = 1e6;
  play(world, [...times(300, 'right'), ...times(300, 'left')]);
  const kinds = world.enemies.filter(({ origin }) => origin?.room === 1).map(({ kind }) => kind);
  expect(kinds).toEqual(['medium', 'medium', 'hard']);
});

test('the world does not grow on a run to room 500 and back', () => {
  const world = platformer.start({ seed: 1 });
  world.player.life = 1e9;
  let most = 0;
  for (const input of [...times(499 * 50, 'right'), ...times(499 * 50, 'left')]) {
    platformer.step(world, input);
    const things = world.rooms.length + world.enemies.length + world.bonuses.length + world.bullets.length;
    if (things > most) most = things;
  }
  expect([world.furthestRoom, world.room]).toEqual([500, 1]);
  expect(most).toBeLessThan(35);
});
