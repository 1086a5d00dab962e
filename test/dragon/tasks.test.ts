import { mapOf, outputOf, rosterOf, rosterWith } from '../support/dragon';

const HEADER = 'Warrior      Dragon        Compatibility    Review\n';

describe('the strongest dragon', () => {
  const strongest = (dragons, threshold = 0) =>
    outputOf({ task: 'findKthStrongestDragon', roster: rosterOf(dragons), threshold }).trim();

  test.each([
    [1, 118],
    [2, 112],
    [3, 106],
    [4, 103],
    [5, 99],
  ])('type %i with s = 100 and t = 6 has power %i', (type, power) => {
    expect(
      strongest([
        [3, 0, power],
        [type, 6, 100],
      ]),
    ).toBe('A');
    expect(
      strongest([
        [type, 6, 100],
        [3, 0, power],
      ]),
    ).toBe('A');
    expect(
      strongest([
        [3, 0, power - 1],
        [type, 6, 100],
      ]),
    ).toBe('B');
  });

  test('8.1 beats 8', () =>
    expect(
      strongest([
        [3, 0, 8],
        [5, 0, 9],
      ]),
    ).toBe('B'));
  test('the threshold is inclusive', () =>
    expect(
      strongest(
        [
          [1, 4, 900],
          [1, 5, 1],
        ],
        5,
      ),
    ).toBe('B'));
  test('nobody at the threshold gives None', () => expect(strongest([[1, 12, 9]], 11)).toBe('None'));
});

test('compatibility is above 4, in columns of bytes that are never cut', () => {
  const roster = rosterWith({ 1: '["Ember", "Thunder of Dawn"]', 3: '[8; 5]' });
  expect(outputOf({ task: 'compatibilityCheck', roster, warrior: { name: 'Åsa', skill: 7 } })).toBe(
    `${HEADER}Åsa         Ember         4.50             Compatible\nÅsa         Thunder of Dawn4.00             Not Compatible\n`,
  );
});

test('each warrior in order takes the first of the most compatible free dragons', () => {
  const roster = rosterOf([
    [1, 6, 0],
    [1, 4, 0],
    [1, 9, 0],
  ]);
  const warriors = [5, 5, 9].map((skill, id) => ({ name: `W${id}`, skill, id }));
  expect(outputOf({ task: 'buddyMatching', roster, warriors })).toBe(
    `${HEADER}W0           A             4.50             Compatible\n` +
      'W1           B             4.50             Compatible\n' +
      'W2           C             5.00             Compatible\n',
  );
});

test('there must be as many warriors as dragons', () => {
  const task = { task: 'fighterDamage', roster: rosterWith(), warriors: [{ name: 'Bo', skill: 1, id: 0 }] };
  expect(() => outputOf(task)).toThrow("found 1 warrior, expected 2, the roster's N");
});

test('fighter damage is damage × ammo + skill × 5', () => {
  const warriors = [
    { name: 'Bo', skill: 8, id: 1 },
    { name: 'Al', skill: 1, id: 0 },
  ];
  expect(outputOf({ task: 'fighterDamage', roster: rosterWith(), warriors })).toBe(
    'Bo-Ember: damage = 340\nAl-Old Smoke: damage = 145\n',
  );
});

test('the challenge adds both flights for each misplaced item, and prints the four fastest', () => {
  const map = mapOf(
    {
      '0,9': 0, // home 85, out to (1,9) 100
      '3,4': 1, // home 50, out to (3,3) 50
      '9,0': 2, // home 40, and no flight out
      '1,2': 3, // its own cell
      '8,8': 4, // home 115, out to (8,9) 135
    },
    9,
  );
  const warriors = [4, 3, 2, 1, 0].map((id) => ({ name: `W${id}`, skill: 0, id }));
  const roster = rosterOf(Array(5).fill([1, 1, 1]));
  expect(outputOf({ task: 'computeChallengeTime', roster, warriors, map })).toBe(
    'Warrior        Total time (secs)\nW3             500\nW2             540\nW1             600\nW0             685\n',
  );
});

test('the heritage is smallest in its row and largest in its column', () => {
  const row = Object.fromEntries([...Array(10).keys()].map((col) => [`6,${col}`, col === 3 ? 4 : 9]));
  expect(outputOf({ task: 'findHeritageLocation', map: mapOf(row) })).toBe('(6,3)\n');
});

test('a map can lack a heritage, and still has a key', () => {
  const map = mapOf(Object.fromEntries([...Array(10).keys()].map((at) => [`${at},${at}`, at + 1])));
  expect(() => outputOf({ task: 'findHeritageLocation', map })).toThrow('the map has no heritage');
  expect(outputOf({ task: 'findKeyLocation', map })).toBe('(8,8)\n');
});
