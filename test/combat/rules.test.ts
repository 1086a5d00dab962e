import { combat } from '../../src/games/combat/game';
import { runLogCase } from '../../src/replay/log-case';
import { replayGameLog } from '../../src/replay/summary';
import { combatLog } from '../support/games';

test.each([
  [1, 'attack,attack,attack,attack,attack,attack', 'lost', 0, 7, 53, 0, 0],
  [2, 'befriend,befriend,befriend,befriend', 'befriended', 11, 40, 40, 10, 0],
  [3, 'item sleep,poison,poison,item bomb,dodge,ally,capture', 'captured', 23, 18, 53, 0, 3],
  [4, 'item armor,ally,ally,ally,item potion,item bomb,item sleep,item,heal,dodge', 'unfinished', 25, 23, 43, 0, 0],
])('check value: seed %d, %s', (seed, inputs, outcome, playerHp, monsterHp, monsterMaxHp, friendship, poison) => {
  const state = { playerHp, monsterHp, monsterMaxHp, friendship, poison };
  expect(replayGameLog('log', combatLog(seed, ...inputs.split(',')))).toMatchObject({ outcome, state });
});

function fightAfter(inputs, changes = {}, seed = 1) {
  const fight = Object.assign(combat.start({ seed }), changes);
  for (const input of inputs) combat.step(fight, input);
  return fight;
}

const SAMPLES = 4000;

/** Checks that exactly these values occur, each within four standard deviations of its chance. */
function expectChances(sample, chances) {
  const counts = {};
  for (let seed = 0; seed < SAMPLES; seed++) {
    const value = sample(seed);
    counts[value] = (counts[value] ?? 0) + 1;
  }
  expect(Object.keys(counts).sort()).toEqual(Object.keys(chances).sort());
  for (const [value, chance] of Object.entries(chances)) {
    expect(Math.abs(counts[value] - SAMPLES * chance)).toBeLessThanOrEqual(
      4 * Math.sqrt(SAMPLES * chance * (1 - chance)),
    );
  }
}

const evenly = (values, total = 1) => Object.fromEntries(values.map((value) => [value, total / values.length]));
const monsterLoss = (fight) => fight.monsterMaxHp - fight.monsterHp;

describe('ranges and chances', () => {
  test.each([
    ["the monster's HP", [], {}, (f) => f.monsterHp, evenly([40, 45, 47, 43, 48, 53, 50, 55, 60])],
    ['an attack', ['attack'], {}, monsterLoss, { 4: 1 / 6, 6: 2 / 6, 8: 1 / 6, 10: 2 / 6 }],
    ["the monster's attack", ['attack'], {}, (f) => 25 - f.playerHp, evenly([2, 3, 4, 5, 6])],
    ['healing', ['heal'], { playerHp: 1, sleep: 1 }, (f) => f.playerHp - 1, evenly([3, 4, 5, 6, 7, 8])],
    ['befriending', ['befriend'], {}, (f) => f.friendship, evenly([1, 2, 3])],
    ['poisoning', ['poison'], {}, monsterLoss, evenly([2, 3, 4, 5])],
    ['a dodge', ['dodge'], {}, (f) => f.playerHp === 25, { true: 0.9, false: 0.1 }],
    ['a parry', ['dodge'], {}, monsterLoss, { 0: 0.82, ...evenly([3, 4, 5, 6, 7, 8], 0.18) }],
    ['a search', ['item'], { items: [] }, (f) => f.items.length, { 4: 0.8, 0: 0.2 }],
    ['capturing a fresh monster', ['capture'], {}, (f) => f.outcome, { unfinished: 1 }],
    [
      'capturing a monster that has lost 70%',
      ['capture'],
      { monsterMaxHp: 50, monsterHp: 15 },
      (f) => f.outcome,
      { captured: 0.7, unfinished: 0.3 },
    ],
    [
      'an attack of 2 to 6 less an ally of 1 to 3',
      ['ally'],
      {},
      (f) => 25 - f.playerHp,
      { 0: 3 / 15, 1: 3 / 15, 2: 3 / 15, 3: 3 / 15, 4: 2 / 15, 5: 1 / 15 },
    ],
  ])('%s', (_, inputs, changes, measure, chances) => {
    expectChances((seed) => measure(fightAfter(inputs, changes, seed)), chances);
  });
});

test('only the third call of the ally deals 10', () => {
  const losses = [1, 2, 3, 4, 5, 6].map((calls) => monsterLoss(fightAfter(Array(calls).fill('ally'), { armor: 9 })));
  expect(losses).toEqual([0, 0, 10, 10, 10, 10]);
});

test('a potion heals 15, up to 25', () => {
  expect([3, 20].map((playerHp) => fightAfter(['item potion'], { playerHp, sleep: 1 }).playerHp)).toEqual([18, 25]);
});

test('the monster sleeps for three turns, in which nothing is drawn', () => {
  const asleep = fightAfter(['item sleep', 'dodge', 'item bomb']);
  expect(asleep).toMatchObject({ playerHp: 25, dice: fightAfter([]).dice });
  expect(fightAfter(['item sleep', 'dodge', 'item bomb', 'item potion']).playerHp).toBeLessThan(25);
});

test('recovered armor stacks', () => {
  const hp = (armor) => fightAfter(['item armor'], { armor }).playerHp;
  expect(hp(1)).toBe(hp(0) + 1);
});

test('poison does not work once the player has fallen', () => {
  const fight = fightAfter(['capture'], { playerHp: 1, poison: 99 });
  expect([fight.outcome, monsterLoss(fight), fight.poison]).toEqual(['lost', 0, 99]);
});

describe('what the player reads', () => {
  test('each friendship from 1 to 10 has its own message, and 12 has that of 10', () => {
    const told = (friendship) => combat.narrate({ type: 'befriended', friendship }, fightAfter([]));
    expect(new Set([1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map(told)).size).toBe(10);
    expect(told(12)).toBe(told(10));
  });

  test('each outcome has its own ending', () => {
    expect(new Set(combat.outcomes.map((outcome) => combat.closing(fightAfter([], { outcome })).join())).size).toBe(5);
  });

  test("the monster's HP shows only as almost dead, below 10", () => {
    const heading = (monsterHp) => combat.narrate({ type: 'next-turn' }, fightAfter([], { monsterHp }));
    expect(heading(10)).toBe(heading(53));
    expect(heading(10)).not.toContain('almost dead');
    expect(heading(9)).toContain('almost dead');
  });

  test('a turn starts with the HP and every effect', () => {
    const { transcript } = runLogCase('log', combatLog(3, 'item sleep', 'item armor'));
    expect(transcript).toContain(
      'Turn 3. You have 25 of 25 HP.\nEffects: your armor blocks 1; it sleeps for 1 more turn.',
    );
  });
});
