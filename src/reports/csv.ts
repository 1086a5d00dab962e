import { stringify } from 'csv-stringify/sync';
import { visible } from '../text/visible';

/** Spreadsheets skip leading blanks, and some take the full-width signs for the plain ones. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

function asPlainText(text: string): string {
  const shown = visible(text);
  return FORMULA_START.test(shown) ? `'${shown}` : shown;
}

/** Nothing in it needs quoting or defusing. */
const isPlain = (cell: string | number): boolean => typeof cell === 'number' || /^(?:\w[\w ./-]*)?$/.test(cell);

function quotedLines(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? String(cell) : asPlainText(cell))));
  // Where the list separator is a semicolon, an unquoted one would start a new cell, which could be a formula.
  return stringify(cells, { record_delimiter: 'windows', quoted_match: ';' });
}

/** A table that is safe to open in a spreadsheet. The byte order mark makes Excel read it as UTF-8. */
export function toCsv(rows: (string | number)[][]): string {
  // The library takes as long over a row as the simulator does over a case, so plain rows go round it.
  const others = rows.filter((row) => !row.every(isPlain));
  const otherLines = quotedLines(others).split('\r\n');
  let next = 0;
  return `\uFEFF${rows.map((row) => `${row === others[next] ? otherLines[next++] : row.join()}\r\n`).join('')}`;
}
