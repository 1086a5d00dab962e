// Measures grade beside its peers. Usage: npm run bench [-- ROW...]
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../src/errors';
import { temporaryFolder } from '../src/files/temporary';
import { exec, longReplay, replay, scale, simulator, testcases } from './rows/cases';
import { cpp, cppAlike, dragon, java, python, regrade } from './rows/classes';
import { largeClass, output } from './rows/memory';
import { review } from './rows/review';
import { similar } from './rows/similar';
import { unitTests } from './rows/unit-tests';
import { printHeadings } from './table';

const ROWS: Record<string, () => void | Promise<void>> = {
  testcases,
  replay,
  'c++-alike': cppAlike,
  'c++': cpp,
  java,
  python,
  dragon,
  regrade,
  simulator,
  exec,
  'long-replay': longReplay,
  output,
  'large-class': largeClass,
  scale,
  review,
  similar,
  'unit-tests': unitTests,
};

function report(error: unknown, heading: string): void {
  console.error(`${heading}:`, error instanceof UserError ? error.message : error);
  process.exitCode = 1;
}

async function main(): Promise<void> {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
  const unknown = chosen.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown) throw new UserError(`there is no row ${unknown}; choose from ${Object.keys(ROWS).join(', ')}`);
  const scratch = temporaryFolder();
  process.chdir(scratch.path);
  process.env.GRADE_CACHE_DIR = join(scratch.path, 'cache');
  // It slows the start of every Node process alike, which would flatter a comparison with bare Node.
  delete process.env.NODE_EXTRA_CA_CERTS;
  console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}`);
  printHeadings('Work', 'grade', 'Peer', 'Figure', 'Target', '');
  for (const name of chosen) {
    try {
      await ROWS[name]!();
    } catch (error) {
      report(error, `${name} was not measured`);
    }
  }
}

main().catch((error: unknown) => report(error, 'error'));
