// The layout of a log's text: comment lines, one header row, and rows of cells.
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../errors';

/** The longest log has two million rows; this leaves room for an empty line after each. */
const MAX_LINES = 4_100_000;
const MAX_LINE_LENGTH = 20_000;

/** CR CR LF is one line end. The look-behind keeps a long run of CRs from being read again at each of them. */
const LINE_END = /(?<!\r)\r*\n|\r/;
const DELIMITER = /[,;\t|]/;
/** A line that starts with #, unless with a spreadsheet's error value such as #N/A or #REF!. */
const COMMENT = /^\s*#(?!N\/A\b|[A-Z/0]+[!?]\s*[,;\t|])/;

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

export function splitLines(file: string, text: string): string[] {
  const lines = text.replace(/^\uFEFF/, '').split(text.includes('\r') ? LINE_END : '\n', MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new InputError(file, undefined, `the log has more than ${MAX_LINES} lines`);
  const long = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (long >= 0) throw new InputError(file, long + 1, `damaged log: the line is over ${MAX_LINE_LENGTH} characters`);
  return lines;
}

export function isHeaderRow(line: string): boolean {
  const names = line.split(DELIMITER).map((cell) => cell.replaceAll('"', '').trim().toLowerCase());
  return !isComment(line) && names.includes('input') && (names.includes('turn') || names.includes('tick'));
}

/** A line as its author wrote it, before a spreadsheet quoted it, cut it into cells and padded it. */
export function withoutCells(line: string): string {
  return line.replace(/["\s,;|]+/g, ' ').trim();
}

/**
 * Gives `visit` the cells of each line from the header row on, less any empty ones at the end.
 * Cells are trimmed, and a comment comes as one.
 */
export function readCells(
  file: string,
  lines: readonly string[],
  headerIndex: number,
  visit: (cells: string[], line: number) => void,
): void {
  const delimiter = DELIMITER.exec(lines[headerIndex]!)![0];
  // A quotation mark in a comment opens no cell.
  const table = lines.slice(headerIndex).map((line) => (isComment(line) ? `#${withoutCells(line).slice(1)}` : line));
  let line = headerIndex + 1;
  const take = (cells: string[], breaks: number): undefined => {
    while (cells.at(-1) === '') cells.pop();
    visit(cells, line);
    line += 1 + breaks;
  };
  // A recorded log has no quotes, and csv-parse would take longer than its replay.
  if (!table.some((text) => text.includes('"'))) {
    for (const text of table) take(splitCells(text, delimiter), 0);
    return;
  }
  const on_record = (cells: string[]): undefined => take(cells, cells.join('').split('\n').length - 1);
  try {
    parse(table.join('\n'), { delimiter, record_delimiter: '\n', relax_column_count: true, trim: true, on_record });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(file, line, 'damaged log: a quotation mark is out of place or never closed');
  }
}

function splitCells(line: string, delimiter: string): string[] {
  const cells: string[] = [];
  for (let start = 0; start < line.length;) {
    const found = line.indexOf(delimiter, start);
    const stop = found < 0 ? line.length : found;
    cells.push(line.slice(start, stop).trim());
    start = stop + 1;
  }
  return cells;
}
