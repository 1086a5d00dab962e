import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '../files/json';
import { MIB, readText } from '../files/read';
import type { Results } from '../model/results';

const MAX_BYTES = 500 * MIB;

/** Reads a results.json, or the one in a report folder. */
export function readResults(path: string): Results {
  const file = existsSync(join(path, 'results.json')) ? join(path, 'results.json') : path;
  return parseJson<Results>(file, readText(file, MAX_BYTES), 'results').value;
}
