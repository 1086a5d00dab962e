import suiteSchema from '../../schemas/suite.schema.json';
import { findUnfairness } from '../../src/assignments/dragon/fairness';
import { generateCases } from '../../src/assignments/dragon/generation/generate';
import { RIGHT_RULES } from '../../src/games/dragon/rules';
import { OPEN_POINTS, rulesFor } from '../../src/games/dragon/variants/readings';
import { mapOf, outputOf, questMap, ROSTER, rosterOf, rosterWith } from '../support/dragon';

const readFile = (lines) => ({ task: 'readFile', roster: rosterWith(lines) });
const quest = (cells, damage = 50, hp = 10) => ({ task: 'totalTime', map: questMap(cells), damage, hp });
const team = (size) => ({
  roster: rosterOf(Array(size).fill([1, 1, 1])),
  warriors: Array.from({ length: size }, (_, id) => ({ name: `W${id}`, skill: 1, id })),
});
const challenge = (cells, size = 5) => ({
  task: 'computeChallengeTime',
  ...team(size),
  map: mapOf({ '8,8': 4, '8,9': 4, ...cells }, 9),
});

// For each point: a task that rests on it, what the usual reading prints, and what another one does.
const EXAMPLES = {
  'blank-lines': [readFile({ 7: '\n2' }), 'success', 'counted', undefined],
  'lone-cr': [
    { task: 'readFile', roster: { name: 'a.txt', text: ROSTER.replaceAll('\n', '\r') } },
    'success',
    'ordinary',
    'code: 4',
  ],
  'other-characters': [readFile({ 1: '["Em-ber", "Ö"]' }), 'success', 'special', 'code: 100'],
  'several-codes': [readFile({ 1: '["E!", "O"]', 4: '[1]' }), 'code: 8', 'last', 'code: 100'],
  'gronckle-half': [
    {
      task: 'findKthStrongestDragon',
      roster: rosterOf([
        [3, 0, 5],
        [4, 1, 5],
      ]),
      threshold: 0,
    },
    'A',
    'exact',
    'B',
  ],
  'incompatible-buddy': [
    { task: 'buddyMatching', ...team(1), roster: rosterOf([[1, 3, 1]]) },
    '4.00             Not',
    'left-out',
    /Review\n$/,
  ],
  'item-at-0-0': [challenge({ '0,0': 1 }), 'W1             520', 'no-flight-home', 'W1             515'],
  'item-at-9-1': [challenge({ '9,1': 1 }), 'W1             600', 'no-flight-out', 'W1             550'],
  'team-size': [challenge({}, 2), /W1 +500\n$/, 'all-but-slowest', /W0 +500\n$/],
  'challenge-tie': [challenge({}), /W0 +500\nW1 /, 'reversed', /W3 +500\nW2 /],
  'heritage-tie': [{ task: 'findHeritageLocation', map: mapOf() }, '(0,0)', 'last', '(9,9)'],
  'key-tie': [{ task: 'findKeyLocation', map: mapOf({ '5,5': 1 }) }, '(4,4)', 'last', '(6,6)'],
  'time-illusion-tie': [quest({ '0,6': 7 }), 'time: 134', 'last', 'time: 129'],
  // Both (1,1) and (1,8) are peaks, and only (1,8) can beat the warrior.
  'last-peak': [quest({ '1,8': 40, '1,1': 21 }, 30), '(1,8)(8,1)', 'on-zig-zag', '(1,8)(1,7)'],
  'landmark-fight': [quest({}, 19), 'HP: 6', 'fought', 'HP: 5'],
  'special-on-landmark': [quest({ '2,2': 30 }), 'time: 129', 'fought', 'time: 137'],
  'value-out-of-range': [quest({ '1,7': -4 }), 'time: 129', 'dragon', 'time: 132'],
  // The heritage moves to (0,9), and the Time Illusion Dragon to (9,5).
  'start-fight': [quest({ '0,0': 30, '0,9': 5, '9,9': 0, '9,5': 40 }, 25), 'HP: 9', 'never-lost', 'HP: 10'],
  'new-landing': [quest({ '1,7': 30 }, 25), '(1,7)(7,1)(7,2)', 'free', '(1,7)(7,1)(7,2)'],
  'last-blow': [quest({ '0,6': 51 }, 50, 1), /HP: 0\n.*\(0,6\)\n$/, 'negative-hp', 'HP: -1'],
};

test.each(Object.keys(OPEN_POINTS))('%s', (point) => {
  const [task, usual, reading, other] = EXAMPLES[point];
  expect(outputOf(task)).toMatch(usual);
  const otherOutput = () => outputOf(task, rulesFor({ [point]: reading }));
  if (other === undefined) expect(otherOutput).toThrow();
  else {
    expect(otherOutput()).toMatch(other);
    expect(otherOutput()).not.toBe(outputOf(task));
  }
  const pointsOpen = (settled) => findUnfairness(task, settled).map((unfair) => unfair.point);
  expect(pointsOpen({})).toContain(point);
  expect(pointsOpen({ [point]: OPEN_POINTS[point].usual })).not.toContain(point);
});

const pointsOf = (task) => findUnfairness(task, {}).map(({ point }) => point);

test("a Gronckle's half that wins only when it is rounded up is unfair", () => {
  // With s = 0 and t = 9 the Gronckle has 4, 4.5 or 5, and with t = 3 the Zippleback has 4.5, and wins a tie.
  const task = {
    task: 'findKthStrongestDragon',
    roster: rosterOf([
      [5, 3, 0],
      [4, 9, 0],
    ]),
    threshold: 0,
  };
  expect(findUnfairness(task, {})).toMatchObject([{ point: 'gronckle-half' }]);
});

describe('equal challenge times', () => {
  const withItems = (cells) => ({ task: 'computeChallengeTime', ...team(5), map: mapOf(cells, 9) });
  const FIRST_FOUR = { '0,2': 1, '0,3': 2, '0,4': 3 };

  test('are unfair between the last row and the warrior who is left out', () => {
    expect(outputOf(withItems({ ...FIRST_FOUR, '0,5': 4 }))).toMatch(/W0 +500\nW1 +550\nW2 +570\nW3 +590\n$/);
    expect(pointsOf(withItems({ ...FIRST_FOUR, '0,5': 4 }))).toEqual([]);
    // (2,3) costs 35 + 55, as (0,4) does.
    expect(pointsOf(withItems({ ...FIRST_FOUR, '2,3': 4 }))).toEqual(['challenge-tie']);
  });

  test('are unfair where only another reading brings them about', () => {
    // Warrior 4 has 610, or 590 if the item on (0,0) is free.
    expect(pointsOf(withItems({ ...FIRST_FOUR, '2,3': 4, '0,0': 4 }))).toEqual(['item-at-0-0']);
  });
});

test('no generated case has a lone CR or equal challenge times', () => {
  const cases = [...generateCases({ seed: 7, count: 150, tasks: ['readFile', 'computeChallengeTime'], readings: {} })];
  expect(cases.filter(({ task }) => /\r(?!\n)/.test(task.roster.text ?? ''))).toEqual([]);
  const challenges = cases.filter(({ task }) => task.task === 'computeChallengeTime');
  const allRows = { ...RIGHT_RULES, rowsShown: () => 5 };
  const distinctTimes = challenges.map(({ task }) => new Set(outputOf(task, allRows).match(/\d+$/gm)).size);
  expect(distinctTimes).toEqual(Array(30).fill(5));
});

test('settled readings of line ends and blank lines hold together, in either order', () => {
  const task = { task: 'readFile', roster: { name: 'a.txt', text: ROSTER.replaceAll('\n', '\r') } };
  const readings = Object.entries({ 'lone-cr': 'ordinary', 'blank-lines': 'counted' });
  for (const order of [readings, readings.toReversed()]) {
    expect(outputOf(task, rulesFor(Object.fromEntries(order)))).toBe('Error code: 4\n');
  }
});

test("suite.json's schema offers exactly the catalogue's readings", () => {
  const offered = Object.entries(OPEN_POINTS).map(([point, { usual, others }]) => [
    point,
    { enum: [usual, ...Object.keys(others)] },
  ]);
  expect(suiteSchema.properties.readings.properties).toEqual(Object.fromEntries(offered));
});

test.each([
  ['more dragons than the arrays hold', rosterOf(Array(11).fill([1, 1, 1])), 'hold only 10'],
  ['a list that is too long for them', rosterWith({ 3: `[${'1; '.repeat(10)}1]` }), 'hold only 10'],
  ['an eighth line', rosterWith({ 7: '2\nmore' }), 'after the seventh'],
  ['a number beyond int', rosterWith({ 4: '[3; 99999999999]' }), 'does not fit an int'],
])('%s is unfair under any reading', (_, roster, reason) => {
  expect(findUnfairness({ task: 'readFile', roster }, {})).toEqual([{ reason: expect.stringContaining(reason) }]);
});
