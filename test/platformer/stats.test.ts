import { platformer } from '../../src/games/platformer/game';
import { addBonus, addEnemy, arena, gapsOf, play, STILL, ticksOfChange, times } from './arena';

// Worked out from the rule book. Enemies are [life, attack, points, ticks between moves].
// prettier-ignore
const LEVELS = [
  { level: 1,  easy: [20, 10, 0, 1], medium: [40, 20, 100, 20], hard: [60, 30, 150, 10], missile: 100, points: 50,  life: 30,  timer: 100 },
  { level: 2,  easy: [25, 15, 0, 1], medium: [45, 25, 125, 16], hard: [65, 35, 175, 8],  missile: 80,  points: 75,  life: 50,  timer: 120 },
  { level: 3,  easy: [25, 15, 0, 1], medium: [45, 25, 125, 16], hard: [65, 35, 175, 8],  missile: 80,  points: 75,  life: 50,  timer: 120 },
  { level: 8,  easy: [40, 30, 0, 1], medium: [60, 40, 200, 8],  hard: [80, 50, 250, 4],  missile: 20,  points: 150, life: 110, timer: 180 },
  { level: 20, easy: [70, 60, 0, 1], medium: [90, 70, 350, 8],  hard: [110, 80, 400, 4], missile: 20,  points: 300, life: 230, timer: 240 },
];

describe.each(LEVELS)('at level $level', (row) => {
  const { level } = row;

  test('the game starts in its first room, with two Mediums and a Hard in view', () => {
    const enemy = (kind) => ({ kind, life: row[kind][0], attack: row[kind][1] });
    expect(platformer.summarise(platformer.start({ seed: 9, level }))).toMatchObject({
      ...{ life: 200, points: 0, level, room: 2 * level - 1, x: 0, y: 7 },
      enemies: [enemy('medium'), enemy('medium'), enemy('hard')],
    });
  });

  describe.each(['easy', 'medium', 'hard'])('%s', (kind) => {
    const [life, attack, points, movesEvery] = row[kind];

    test('takes shots of 20 until it dies, and gives its points', () => {
      const world = arena({ level });
      const enemy = addEnemy(world, kind, 3, 7, STILL);
      expect(enemy.life).toBe(life);
      expect(ticksOfChange(world, times(60, 'shoot'), () => enemy.life)).toHaveLength(Math.ceil(life / 20));
      expect(world).toMatchObject({ points, enemies: [] });
    });

    test('costs its attack to touch', () => {
      const world = arena({ level });
      addEnemy(world, kind, 1, 7, STILL);
      play(world, ['right']);
      expect(world.player.life).toBe(200 - attack);
    });

    test('moves at its pace', () => {
      const world = arena({ level, platforms: [[6, 30, 45]] });
      const enemy = addEnemy(world, kind, 40, kind === 'medium' ? 5 : 7, { reload: 1e6 });
      expect(gapsOf(ticksOfChange(world, times(90), () => enemy.x))).toEqual([movesEvery]);
    });
  });

  test.each(['medium', 'hard'])('%s shoots once a second, for its attack', (kind) => {
    const world = arena({ level, player: { life: 1000 } });
    addEnemy(world, kind, 10, 7, { moveIn: 1e6 });
    expect(ticksOfChange(world, times(70), () => world.player.life)).toEqual([29, 49, 69]);
    expect(world.player.life).toBe(1000 - 3 * row[kind][1]);
  });

  test("missiles appear on time, at the view's far edge and on the player's row", () => {
    const world = Object.assign(platformer.start({ seed: 9, level }), { enemies: [] });
    world.player.life = 1000;
    const seen = times(3 * row.missile).flatMap(() => {
      play(world, [undefined]);
      return world.enemies.filter(({ x }) => x === 49).map(({ y, life }) => [world.ticks, y, life]);
    });
    expect(seen).toEqual([1, 2, 3].map((nth) => [nth * row.missile, 7, row.easy[0]]));
  });

  test('each bonus gives its amount', () => {
    const after = (kind) => {
      const world = arena({ level });
      addBonus(world, kind, 1);
      play(world, ['right']);
      return platformer.summarise(world);
    };
    expect(after('points').points).toBe(row.points);
    expect(after('life').life).toBe(200 + row.life);
    expect(after('minigun').minigunTicks).toBe(row.timer);
    expect(after('invincibility').invincibleTicks).toBe(row.timer);
  });
});

test.each([
  ['0.3 s', 0, 6],
  ['0.2 s with the minigun', 99, 4],
])('the player shoots every %s', (_, minigun, gap) => {
  const world = arena({ player: { minigun } });
  expect(gapsOf(ticksOfChange(world, times(30, 'shoot'), () => world.bullets.length))).toEqual([gap]);
});
