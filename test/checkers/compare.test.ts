import fc from 'fast-check';
import { outputsMatch } from '../../src/checkers/compare';
import { describeDiff, diffOutputs } from '../../src/checkers/diff';
import { diffLines } from '../../src/reports/failure-text';

const bytes = (content) => Buffer.from(content);
const drawn = (expected, actual, mode = 'lines') =>
  diffLines(diffOutputs(bytes(expected), bytes(actual), mode)).join('\n');

test.each([
  ['1\n', '1\n', true, true, true],
  ['1\n', '1\r\n', true, false, true],
  ['1\n2\n', '1 \t\r2\n\n\n', true, false, true],
  ['1\n', '1', true, false, true],
  ['1 2\n', ' 1\n2', false, false, true],
  ['1\n2\n', '1\n\n2\n', false, false, true],
  ['12\n', '1 2\n', false, false, false],
  ['a\n', 'A\n', false, false, false],
  ['a\n', '', false, false, false],
  ['\uFEFF1\n', '1\n', true, true, true],
  [Buffer.from('\uFEFF1\r\n', 'utf16le'), '1\n', true, false, true],
  [[0xfe], [0xff], false, false, false],
  ['à\n', [0xc3, 0x0a], false, false, false],
])('%j against %j', (expected, actual, ...verdicts) => {
  expect(['lines', 'exact', 'tokens'].map((mode) => outputsMatch(bytes(expected), bytes(actual), mode))).toEqual(
    verdicts,
  );
});

test('a diff shows the first difference in its context', () => {
  expect(drawn('a\nb\nc\nHP: 15\ne\n', 'a\nb\nc\nHP: 13\ne\n')).toBe(
    [
      '           2 | b',
      '           3 | c',
      '- expected 4 | HP: 15',
      '+ actual   4 | HP: 13',
      '             |      ^',
      '           5 | e',
    ].join('\n'),
  );
});

test.each([
  ['1\n', '1\r\n', 'exact', '| 1\\r\\n'],
  ['#\n', '# \n', 'exact', '| #·\\n'],
  ['a b', 'a\tb', 'lines', '| a\\tb'],
  ['a b', 'a\u00A0b', 'lines', '| a\\u{A0}b'],
  ['a', 'а', 'lines', '| \\u{430}'],
  ['a', '\x1b[31ma\0', 'lines', '| \\x1B[31ma\\x00'],
  [[0xfe], [0xff], 'lines', '| \\xFF'],
  ['a', '…', 'lines', '| \\u{2026}'],
  ['1 2 3', '1\n2 4', 'tokens', '+ actual   2 | 2 4'],
])('%j against %j under %s shows %j', (expected, actual, mode, shown) =>
  expect(drawn(expected, actual, mode)).toContain(shown),
);

test('long lines are cut around their difference, and the cut is marked', () => {
  const diff = diffOutputs(
    bytes(`${'x'.repeat(990)}AB${'y'.repeat(500)}`),
    bytes(`${'x'.repeat(990)}AC${'y'.repeat(500)}`),
    'lines',
  );
  expect(describeDiff(diff)).toBe('line 1 differs at column 992');
  expect(diff.rows.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^…x+ABy+…$/),
    expect.stringMatching(/^…x+ACy+…$/),
  ]);
  expect(diff.rows.map(({ text, mark }) => text[mark])).toEqual(['B', 'C']);
});

test('a missing and an extra line are called so', () => {
  expect(describeDiff(diffOutputs(bytes('a\nb\n'), bytes('a\n'), 'lines'))).toBe(
    'line 2 of the expected output is missing',
  );
  expect(describeDiff(diffOutputs(bytes('a\n'), bytes('a\nb\n'), 'lines'))).toBe(
    'line 2 of the output is not expected',
  );
});

test('any two outputs that differ get a small diff whose sides do not look the same', () => {
  const text = fc
    .array(fc.constantFrom('a', 'é', 'e\u0301', ' ', '\t', '\r', '\n', '\\r', '·', '…', '\0', 'x'.repeat(70)), {
      maxLength: 30,
    })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, text, fc.constantFrom('lines', 'exact', 'tokens'), (start, one, other, mode) => {
      const [expected, actual] = [bytes(`.${start}${one}`), bytes(`.${start}${other}`)];
      fc.pre(!outputsMatch(expected, actual, mode));
      const { rows } = diffOutputs(expected, actual, mode);
      const side = (name) =>
        rows.filter((row) => row.side === name).map((row) => `${row.line} ${row.text}`.normalize().trimEnd());
      expect(side('expected')).not.toEqual(side('actual'));
      expect(rows.length).toBeLessThan(22);
      expect(rows.map((row) => row.text).join('')).not.toMatch(/\p{Cc}/u);
    }),
  );
});
