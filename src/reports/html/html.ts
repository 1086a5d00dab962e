import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reasonOf, UserError } from '../../errors';
import type { Results } from '../../model/results';
import { PACKAGE_ROOT } from '../../package-root';
import { pack } from './pack';
import { DATA_MARK, TEMPLATE_FILE } from './packed';

function readTemplate(): string {
  const file = join(PACKAGE_ROOT, TEMPLATE_FILE);
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new UserError(`${file}: ${reasonOf(error)}; "npm run build" makes it`);
  }
}

/** One page that works offline. It holds the results and a script, and is drawn in the browser. */
export function* htmlReport(results: Results): Generator<string> {
  const template = readTemplate();
  const dataStart = template.lastIndexOf(DATA_MARK);
  yield template.slice(0, dataStart);
  yield* pack(results);
  yield template.slice(dataStart + DATA_MARK.length);
}
