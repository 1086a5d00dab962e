import { outputOf, ROSTER, ROSTER_LINES, rosterOf, rosterWith } from '../support/dragon';

const read = (roster) => outputOf({ task: 'readFile', roster });

test.each([
  [2, { name: 'a.csv', text: ROSTER }],
  [2, { name: 'a.txt.bak', text: ROSTER }],
  [2, { name: 'a.TXT', text: ROSTER }],
  [3, { name: 'a.txt' }],
  [4, { name: 'a.txt', text: '' }],
  [4, { name: 'a.txt', text: ROSTER_LINES.slice(0, 6).join('\n') }],
  [5, rosterWith({ 1: '["Ember"]' })],
  [5, rosterWith({ 1: '[]' })],
  [6, rosterWith({ 2: '["a", "b", "c"]' })],
  [7, rosterWith({ 3: '[9]' })],
  [8, rosterWith({ 4: '[3; 2; 1]' })],
  [9, rosterWith({ 5: '[1; 2; 3; 4]' })],
  [9, rosterWith({ 5: '[1; 2; 3; 4; 5; 6]' })],
  [10, rosterWith({ 6: '["Bo"]' })],
  [100, rosterWith({ 1: '["E!", "O@"]' })],
  ...[...'!@#$%^&*'].map((special) => [101, rosterWith({ 1: `["Ember", "O${special}"]` })]),
  [503, rosterWith({ 2: '["N!ght *", "$"]' })],
  [900, rosterWith({ 6: '["I  I", "B  B"]' })],
  [901, rosterWith({ 6: '["I I", "B   B"]' })],
  [1001, rosterWith({ 1: '["Ember", "Old  Smoke"]' })],
  [1004, rosterWith({ 1: '["E   m", "O  l  d"]' })],
])('a roster gives code %i (%#)', (code, roster) => {
  expect(read(roster)).toBe(`Error code: ${code}\n`);
});

test.each(['\n', '\r\n', '\r'])('lines may end in %j', (lineEnd) => {
  expect(read({ name: 'a.txt', text: ROSTER_LINES.join(lineEnd) })).toBe('File read successfully.\n');
});

test('special characters in riders and double spaces in types are no fault', () => {
  expect(read(rosterWith({ 2: '["Night  Fury", "x"]', 6: '["A&B", "C!"]' }))).toBe('File read successfully.\n');
});

test.each([
  [{ 3: '[9; x]' }, 3, 'item 2 of the temperaments is "x"'],
  [{ 4: '[3, 2]' }, 4, 'semicolons go between numbers'],
  [{ 5: '[1; 2; 3; 4; 5;]' }, 5, 'item 6 of the damages is ""'],
  [{ 7: '0' }, 7, 'N is "0"'],
  [{ 7: 'two' }, 7, 'N is "two"'],
  [{ 1: '[“Ember”, “Old”]' }, 1, 'straight double quotes'],
  [{ 6: '"Ingrid", "Bo"' }, 6, 'expected the riders as a list'],
])('%j is outside the table of codes', (lines, line, cause) => {
  expect(() => read(rosterWith(lines))).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(cause) }),
  );
});

test('numbers are clamped, and an unknown type is a Night Fury', () => {
  const roster = rosterOf(
    [
      ['Wyrm', 0, 1001],
      [2, 0, -1],
      [3, 0, 2],
      [4, 0, 7],
    ],
    [3, 50, 1001, -5, 1],
  );
  const warriors = ['w', 'x', 'y', 'z'].map((name, id) => ({ name, skill: 0, id }));
  expect(outputOf({ task: 'fighterDamage', roster, warriors })).toBe(
    'w-A: damage = 3000\nx-B: damage = 0\ny-C: damage = 2000\nz-D: damage = 0\n',
  );
});

test("a roster code is a task's whole output", () => {
  expect(outputOf({ task: 'findKthStrongestDragon', roster: rosterWith({ 4: '[3]' }), threshold: 0 })).toBe(
    'Error code: 8\n',
  );
});
