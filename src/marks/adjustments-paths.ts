// The files that the paths of `--adjust` stand for.
import { join, parse } from 'node:path';
import { InputError } from '../errors';
import { isFolder, realPathOf } from '../files/paths';
import { namesIn } from '../files/read';

const SHEET = /\.[ct]sv$/i;
const WORKBOOK = /\.(xlsx?|ods|numbers)$/i;
/** Hidden files, and the lock that Excel keeps beside a file that is open. */
const LITTER = /^(\.|~\$)/;

function sheetsIn(folder: string): string[] {
  const names = namesIn(folder)
    .filter((name) => !LITTER.test(name))
    .sort();
  const sheets = names.filter((name) => SHEET.test(name));
  // A workbook with no CSV beside it is a marker's decisions that would be left out. Reading it gives the error.
  const unsaved = names.filter(
    (name) => WORKBOOK.test(name) && !sheets.some((sheet) => parse(sheet).name === parse(name).name),
  );
  if (sheets.length + unsaved.length === 0) throw new InputError(folder, undefined, 'this folder holds no CSV file');
  return [...unsaved, ...sheets].map((name) => join(folder, name));
}

/** A folder stands for the CSV files directly in it. A file that is named twice counts once. */
export function adjustmentsFilesIn(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => (isFolder(path) ? sheetsIn(path) : [path]));
  return [...new Map(files.map((file) => [realPathOf(file), file])).values()];
}
