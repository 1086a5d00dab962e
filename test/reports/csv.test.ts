import { parse } from 'csv-parse/sync';
import { toCsv } from '../../src/reports/csv';

const roundTrip = (...cells) => parse(toCsv([cells]), { bom: true })[0];

test('starts with a byte order mark and ends lines with CRLF', () => {
  expect(
    toCsv([
      ['name', 'score'],
      ['Nguyễn Văn A', 9.5],
    ]),
  ).toBe('\uFEFFname,score\r\nNguyễn Văn A,9.5\r\n');
});

test('keeps commas, quotes and semicolons inside their cell', () => {
  expect(toCsv([['a,b', 'say "hi"', 'x;=1+1']])).toBe('\uFEFF"a,b","say ""hi""","x;=1+1"\r\n');
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1', '＝1'])('defuses the text %j', (text) => {
  expect(roundTrip(text)).toEqual([`'${text}`]);
});

test('leaves a negative number a number', () => {
  expect(roundTrip(-1.5, 0)).toEqual(['-1.5', '0']);
});

test('makes control characters visible', () => {
  expect(roundTrip('\t=1', 'a\r\nb', '\x1b[2J\0')).toEqual(['\\t=1', 'a\\r\\nb', '\\x1B[2J\\x00']);
});
