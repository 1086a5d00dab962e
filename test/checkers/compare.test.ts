import fc from 'fast-check';
import { judgeText, normalForm, outputsMatch, significantLines } from '../../src/checkers/compare';

const bytes = (content) => Buffer.from(content);
const judged = (expected, actual, comparison) => judgeText(bytes(expected), bytes(actual), comparison);
const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 2000) };
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));

function matches(expected, actual, comparison) {
  const isMatch = outputsMatch(bytes(expected), bytes(actual), comparison);
  expect(judged(expected, actual, comparison).verdict).toBe(isMatch ? 'pass' : 'wrong-output');
  return isMatch;
}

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

describe.each(['lines', 'tokens', 'exact'])('under %s', (mode) => {
  test.each([
    ['3.14159', '3.1416', 1e-4, true],
    ['3.14159', '3.142', 1e-4, false],
    ['1000000', '1000000.5', 1e-6, true],
    ['0', '0.0000005', 1e-6, true],
    ['1.0', '1.1', 0.1, true],
    ['0.14', '0.15', 0.01, true],
    ['0.14', '0.1500000000000000001', 0.01, false],
    ['1000', '1e3', 0, true],
    ['0.5', '+.5E+00', 0, true],
    ['0.00', '-0.00', 0, true],
    ['1', '-1', 0.5, false],
    ['3.0 x', '3. x', 0, true],
    ['It is 3.', 'It is 3.0.', 0, true],
    ['It is 3.', 'It is 3', 0, false],
    ['1.0', 'nan', 1e9, false],
    ['1.0', 'inf', 1e9, false],
    ['inf', '1e308', 0.5, false],
    ['inf', '1e999', 0.5, false],
    ['nan', '-NaN', 0, true],
    ['inf', 'Infinity', 0, true],
    ['inf', '-inf', 0, false],
    ['info', 'INFo', 0, false],
    ['9007199254740992', '9007199254740993', 0, false],
    [`1${'0'.repeat(400)}`, `2${'0'.repeat(400)}`, 1e-6, false],
    [`1${'0'.repeat(400)}`, '1e400', 1e-6, true],
    ['x=(1.50,-2.25), 45.0%', 'x=(1.5,-2.2500001), 45%', 1e-6, true],
    ['x=1.5,', 'x=1.5;', 1e-6, false],
    ['2.50cm', '2.5cm', 0, true],
    ['16', '0x10', 1e-6, false],
    ['row1', 'row1.0', 1e-6, false],
    ['1.2.3', '1.20.3', 1e-6, false],
    ['10:05', '10:5', 1e-6, false],
    ['0', '', 1, false],
  ])('%j against %j within %d: %j', (expected, actual, tolerance, isMatch) =>
    expect(matches(expected, actual, { mode, tolerance })).toBe(isMatch),
  );

  test.each([
    ['Yes', 'yES', true],
    ['Đà Nẵng', 'đÀ NẴNG', true],
    ['straße', 'STRASSE', true],
    ['ΟΔΟΣ', 'οδος', true],
    ['Nẵng', 'Nang', false],
    ['ß', 's', false],
    ['ı', 'i', false],
    ['[', '{', false],
    [[0xc9], [0xe9], false],
  ])('%j against %j in any letter case: %j', (expected, actual, isMatch) =>
    expect(matches(expected, actual, { mode, ignoreCase: true })).toBe(isMatch),
  );
});

test('a tolerance can be absolute alone, or relative alone', () => {
  const verdicts = (comparison) => [matches('1000', '1001', comparison), matches('0', '0.001', comparison)];
  expect(verdicts({ absoluteTolerance: 0.01 })).toEqual([false, true]);
  expect(verdicts({ relativeTolerance: 0.01 })).toEqual([true, false]);
  expect(matches('12345678901234567890', '12345678901234567891', { absoluteTolerance: 0.5 })).toBe(false);
});

test('as Kattis, a number is a whole word and only ASCII has a case', () => {
  const kattis = { mode: 'tokens', tolerance: 0.1, ignoreCase: true, asKattis: true };
  const pairs = [
    ['007 A', '7. a'],
    ['(1.0)', '(1)'],
    ['É', 'é'],
  ];
  expect(pairs.map(([expected, actual]) => matches(expected, actual, kattis))).toEqual([true, false, false]);
});

describe('only', () => {
  const median = { only: '-?\\d+ is the median' };
  test.each([
    ['Enter > 4 is the median\n', 'Numbers, please: 4 is the median. Bye', median, true],
    ['Enter > 4 is the median\n', 'Enter > -4 is the median\n', median, false],
    ['Enter > 4 is the median\n', '4 is the median\n4 is the median\n', median, false],
    ['Enter > 4 is the median\n', '', median, false],
    ['4 is the median', '4 IS THE Median', { ...median, ignoreCase: true }, true],
    ['é min=3', '3 is least', { only: 'min=(\\d+)|(\\d+) is least' }, true],
    ['1,23', '12,3', { only: '(\\d+),(\\d+)' }, false],
    ['none', 'nothing', { only: '(\\d+) found|no\\w+' }, false],
    ['3.5', '4.5', { only: '-?\\d+(\\.\\d+)?' }, false],
    ['a(3)', 'b(3)', { only: '[(a-z]+(\\d)\\)' }, true],
    ['Area: 3.14', 'A = 3.141', { only: '[\\d.]+', tolerance: 0.01 }, true],
    ['Sum: 7\n', 'Total 7 \r\n', { only: '\\d+$' }, true],
    ['', 'Ready\n', { only: 'error.*' }, true],
    ['', 'error 1\n', { only: 'error.*' }, false],
  ])('%j against %j under %j: %j', (expected, actual, comparison, isMatch) =>
    expect(matches(expected, actual, comparison)).toBe(isMatch),
  );

  test.each(['', 'No median\n'])('a pattern that misses the expected output breaks the case, for %j too', (actual) => {
    expect(judged('No median\n', actual, median)).toMatchObject({ verdict: 'broken-case', credit: 0 });
    expect(outputsMatch(bytes('No median\n'), bytes(actual), median)).toBe(actual !== '');
  });

  test('a pattern that would backtrack for ever comes to an answer', () => {
    expect(matches('aab', 'a'.repeat(20_000), { only: '(?:a+)+b' })).toBe(false);
  });
});

test('wrong outputs have equal digests just when they are the same answer', () => {
  const digests = (comparison, ...outputs) => outputs.map((each) => judged('= 1', each, comparison).outputDigest);
  const shape = (list) => list.map((digest) => digest && list.indexOf(digest));
  const long = '7 '.repeat(50_000);
  expect(shape(digests('tokens', '2 3', '2\n3\n', '23', ' \n', `${long}1`, `${long}2`))).toEqual([
    0,
    0,
    2,
    undefined,
    4,
    5,
  ]);
  expect(shape(digests({ only: '\\d' }, 'a 2', 'b 2', 'a 3', 'a', '1 2'))).toEqual([0, 0, 2, undefined, 4]);
});

test('a digest is the one that stored results have', () => {
  // The SHA-256 of "4:", then the bytes of "é", a line end and "2", each byte as a character in UTF-8.
  expect(judged('1', 'é \r\n2\n', 'lines').outputDigest).toBe('516c0545f5d06c31');
});

test('fuzz: the modes agree with splitting the text', () => {
  const text = textOf('a', 'b', ' ', '\t', '\r', '\n', '\f');
  const split = {
    lines: (output) => significantLines(output).join('\n'),
    tokens: (output) => output.trim().split(/\s+/).join(' '),
    exact: (output) => output,
  };
  const property = fc.property(text, text, fc.constantFrom('lines', 'tokens', 'exact'), (one, other, mode) => {
    expect(normalForm(bytes(one), mode)).toBe(split[mode](one));
    expect(matches(one, other, mode)).toBe(split[mode](one) === split[mode](other));
  });
  fc.assert(property, FUZZ);
});

test('fuzz: under any options, two outputs match or get a diff', () => {
  const text = textOf('1', '0', '.', '-', 'e', 'E', '999', 'nan', 'inf', 'ß', 'S', 'é', ' ', '\n');
  const options = fc.record(
    {
      mode: fc.constantFrom('lines', 'tokens', 'exact'),
      tolerance: fc.constantFrom(0, 1e-7, 0.1),
      ignoreCase: fc.boolean(),
      asKattis: fc.boolean(),
      only: fc.constantFrom('\\S+', '(\\d)(.*)', '(?s).+'),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(text, text, options, (one, other, comparison) => {
    if (!matches(`1 ${one}`, `1 ${other}`, comparison))
      expect(judged(`1 ${one}`, `1 ${other}`, comparison).diff.rows.some(({ side }) => side !== 'both')).toBe(true);
  });
  fc.assert(property, FUZZ);
});
