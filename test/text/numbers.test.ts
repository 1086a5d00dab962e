import fc from 'fast-check';
import { parseNumber } from '../../src/text/numbers';
import { formatMark } from '../../src/text/words';

test.each([
  ['1E+00', 1],
  ['2,5e-1', 0.25],
  [' −3 ', -3],
  ['+.5', 0.5],
  ['７', 7],
])('%j is %d', (text, number) => {
  expect(parseNumber(text)).toBe(number);
});

test.each(['', '-', '1,000.5', '0x10', 'Infinity', '1e999', '1 2'])('%j is no number', (text) => {
  expect(parseNumber(text)).toBeUndefined();
});

test('fuzz: a number reads back from each form that a spreadsheet gives it', () => {
  fc.assert(
    fc.property(fc.integer(), (hundredths) => {
      const number = hundredths / 100;
      const forms = [String(number), number.toFixed(2).replace('.', ','), number.toExponential().toUpperCase()];
      expect(forms.map(parseNumber)).toEqual([number, number, number]);
    }),
  );
});

test.each([
  [1.005, '1.01'],
  [8.345, '8.35'],
  [-1.005, '-1.01'],
  [2 / 3, '0.67'],
  [-0.001, '0'],
  [1.0049, '1'],
])('the mark %d is written %s', (mark, text) => {
  expect(formatMark(mark)).toBe(text);
});
