import fc from 'fast-check';
import { platformer } from '../../src/games/platformer/game';
import { anyInputs, anySeed } from '../support/games';
import { addEnemy, arena, play, STILL, times } from './arena';

const anyLevel = fc.integer({ min: 1, max: 12 });

function platformAt(world, x, y) {
  const platforms = world.rooms.flatMap((room) => room.platforms);
  return platforms.find(({ row, left, right }) => row === y && x >= left && x <= right);
}

/** Plays random games, calling what `watcher` gives after each tick. */
function inAnyGame(watcher) {
  fc.assert(
    fc.property(anySeed, anyLevel, anyInputs, (seed, level, inputs) => {
      const world = platformer.start({ seed, level });
      world.player.life = 1e6;
      const holds = watcher(world);
      return inputs.every((input) => {
        platformer.step(world, input);
        return holds();
      });
    }),
  );
}

test('nothing is ever inside a platform, outside the rows, or between cells', () => {
  inAnyGame((world) => () => {
    const things = [world.player, ...world.enemies, ...world.bullets, ...world.bonuses];
    const isWhole = (thing) =>
      Object.values(thing).every((value) => typeof value !== 'number' || Number.isInteger(value));
    return things.every(({ x, y }) => x >= 0 && y >= 0 && y <= 7 && !platformAt(world, x, y)) && things.every(isWhole);
  });
});

test('Medium never leaves its platform', () => {
  inAnyGame((world) => {
    const homes = new Map();
    return () =>
      world.enemies.every((enemy) => {
        const platform = platformAt(world, enemy.x, enemy.y + 1);
        if (!homes.has(enemy)) homes.set(enemy, platform);
        return enemy.kind !== 'medium' || (platform !== undefined && platform === homes.get(enemy));
      });
  });
});

test('no bullet is ever on the other side of a target that stayed on its row', () => {
  inAnyGame((world) => {
    let before = new Map();
    return () => {
      const targetsOf = ({ owner }) => (owner === 'player' ? world.enemies : [world.player]);
      const hasPassed = (bullet, target) => {
        if (bullet.y !== target.y) return false;
        const [from, targetFrom] = [before.get(bullet), before.get(target)];
        const crossed = from && targetFrom?.y === bullet.y && (from.x - targetFrom.x) * (bullet.x - target.x) < 0;
        return crossed || bullet.x === target.x;
      };
      const holds = world.bullets.every((bullet) => !targetsOf(bullet).some((target) => hasPassed(bullet, target)));
      before = new Map([world.player, ...world.enemies, ...world.bullets].map((thing) => [thing, { ...thing }]));
      return holds;
    };
  });
});

test.each([1, 2, 3, 4, 5, 6])('a bullet and its target meet head on from %d cells apart', (x) => {
  const shooting = arena();
  addEnemy(shooting, 'easy', x + 1, 7);
  expect(play(shooting, ['shoot', ...times(6)])).toEqual([{ type: 'killed', kind: 'easy', points: 0 }]);

  const leaping = arena({ player: { y: 5, hover: 6 } });
  addEnemy(leaping, 'hard', 30, 7, STILL);
  leaping.bullets.push({ x, y: 5, direction: -1, owner: 'hard', damage: 30, flown: 0 });
  expect(play(leaping, times(4, 'right'))).toMatchObject([{ type: 'hit', shot: true }]);
});

test('Hard reaches a player who stands on any platform', () => {
  fc.assert(
    fc.property(anySeed, anyLevel, fc.nat(), fc.nat(), (seed, level, nth, offset) => {
      const world = platformer.start({ seed, level });
      const { platforms } = world.rooms[0];
      const { row, left, right } = platforms[nth % platforms.length];
      const hard = world.enemies.find(({ kind }) => kind === 'hard');
      const x = left + (offset % (right - left + 1));
      Object.assign(world.player, { x, y: row - 1, life: 1e6 });
      return times(1500).some(() => {
        platformer.step(world, undefined);
        return hard.x === x && hard.y === row - 1;
      });
    }),
  );
});
