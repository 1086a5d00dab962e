// Reads a CSV file, and writes it back with the same delimiter, line ends and byte order mark.
import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { InputError } from '../errors';
import { quote } from '../text/visible';
import { decodeText, toUtf8 } from './encoding';
import { MIB, readBytes } from './read';

export interface SheetRow {
  line: number;
  cells: string[];
}

export interface Sheet {
  file: string;
  rows: SheetRow[];
  delimiter: string;
  lineEnd: string;
  hasBom: boolean;
}

const MAX_BYTES = 32 * MIB;
const DELIMITERS = [',', ';', '\t', '|'];
const LINE_END = /\r\n|\r|\n/g;
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

export const cellAt = (row: SheetRow, column: number | undefined): string =>
  column === undefined ? '' : (row.cells[column]?.trim() ?? '');

/** Normalises a heading or a label for comparison. */
export const plain = (text: string): string => text.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

export const findColumn = (header: SheetRow, ...names: string[]): number | undefined => {
  const column = header.cells.findIndex((cell) => names.includes(plain(cell)));
  return column < 0 ? undefined : column;
};

/** The position of each of these columns that the sheet has. Throws if it has one twice. */
export function columnsNamed({ file }: Sheet, header: SheetRow, names: readonly string[]): (number | undefined)[] {
  const twice = names.find((name) => header.cells.filter((cell) => plain(cell) === name).length > 1);
  if (twice) throw new InputError(file, header.line, `there are two columns named "${twice}"`);
  return names.map((name) => findColumn(header, name));
}

/** The non-empty rows below the header. Throws if a row is wider than the header, as its cells are then misaligned. */
export function rowsBelow(sheet: Sheet, header: SheetRow): SheetRow[] {
  const heading = header.cells.map(plain).join();
  const rows = sheet.rows.filter(
    ({ line, cells }) => line > header.line && cells.join('').trim() !== '' && cells.map(plain).join() !== heading,
  );
  const wide = rows.find(({ cells }) => cells.slice(header.cells.length).join('').trim() !== '');
  if (wide) {
    const counts = `row has ${wide.cells.length} cells, expected ${header.cells.length}`;
    throw new InputError(sheet.file, wide.line, `${counts}; a cell that holds ${quote(sheet.delimiter)} needs quotes`);
  }
  return rows;
}

/** The rows up to the first fault in quoting, and that fault. */
function parseRows(file: string, text: string, delimiter: string): { rows: SheetRow[]; fault?: InputError } {
  const rows: SheetRow[] = [];
  let line = 1;
  const keep = (cells: string[]): void => {
    rows.push({ line, cells });
    line += 1 + (cells.join().match(LINE_END)?.length ?? 0);
  };
  const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };
  try {
    parse(text, options).forEach(keep);
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // `on_record` would make every file slower to read, so the rows before a fault are read again.
    if (Number(error.records) > 0) parse(text, { ...options, to: Number(error.records) }).forEach(keep);
    const reason = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is opened and never closed' : error.message;
    return { rows, fault: new InputError(file, line, reason) };
  }
}

export const readSheetBytes = (file: string): Buffer => readBytes(file, MAX_BYTES);

/** Tries each delimiter until `understand` returns a value for the rows. */
export function readSheet<T>(
  file: string,
  understand: (sheet: Sheet) => T | undefined,
  bytes = readSheetBytes(file),
): T | undefined {
  if (WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4))) {
    throw new InputError(file, undefined, 'this is a workbook or a zip; download or save it as CSV');
  }
  const text = decodeText(bytes);
  const style = { lineEnd: text.match(LINE_END)?.[0] ?? '\r\n', hasBom: toUtf8(bytes) !== bytes };
  let firstFault: InputError | undefined;
  for (const delimiter of DELIMITERS.filter((each) => text.includes(each))) {
    const { rows, fault } = parseRows(file, text, delimiter);
    firstFault ??= fault;
    const understood = fault ? undefined : understand({ file, rows, delimiter, ...style });
    if (understood) return understood;
  }
  if (firstFault) throw firstFault;
  return undefined;
}

export interface CellEdit {
  row: SheetRow;
  column: number;
  value: string;
}

/**
 * The sheet's text, with new values in some cells. Other cells are not escaped or trimmed: the LMS reads them back.
 * `rewrite` has the last word on each row.
 */
export function sheetWith(sheet: Sheet, edits: CellEdit[], rewrite: (cells: string[]) => string[]): string {
  const cellsByRow = new Map(sheet.rows.map((row) => [row, [...row.cells]]));
  for (const { row, column, value } of edits) cellsByRow.get(row)![column] = value;
  const records = [...cellsByRow.values()].map((cells) => rewrite(Array.from(cells, (cell) => cell ?? '')));
  const { delimiter, lineEnd, hasBom } = sheet;
  return stringify(records, { delimiter, record_delimiter: lineEnd, bom: hasBom, quoted_match: /[\r\n]/ });
}
