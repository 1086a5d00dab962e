import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { temporaryFolder } from '../../src/files/temporary';
import { PACKAGE_ROOT } from '../../src/package-root';

/** Gives bin/load.js the bytecode of the paths whose start-up matters: grading and replaying. */
export function storeBytecode(): void {
  const scratch = temporaryFolder();
  for (const args of [
    ['testcases/dragon', '--report-dir', scratch.path],
    ['replay', 'test/fixtures/v1/logs/platformer.csv'],
  ]) {
    spawnSync(process.execPath, [join(__dirname, 'warm-up.js'), ...args], {
      cwd: PACKAGE_ROOT,
      env: { ...process.env, GITHUB_ACTIONS: '' },
    });
  }
  scratch.remove();
}
