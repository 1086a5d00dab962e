// The peer for start-up: grade as it was at an earlier commit, which started from stored bytecode.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../src/errors';
import { PACKAGE_ROOT } from '../src/package-root';
import type { Contender } from './measure';

export const EARLIER = 'a2b9155';

/** Builds it from this repository's history, with today's packages, so that it needs no network. */
function buildEarlier(): void {
  const archive = spawnSync('git', ['archive', '--output', resolve('earlier.tar'), EARLIER], { cwd: PACKAGE_ROOT });
  if (archive.status !== 0) {
    throw new UserError(
      `git cannot find commit ${EARLIER}, which is this row's peer. Run the bench in a full clone; "git fetch --unshallow" completes a shallow one`,
    );
  }
  mkdirSync(EARLIER);
  execFileSync('tar', ['-xf', 'earlier.tar', '-C', EARLIER]);
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(EARLIER, 'node_modules'));
  execFileSync('npm', ['run', 'build'], { cwd: EARLIER });
}

export function earlierRun(check: Contender['check'], ...args: string[]): Contender {
  if (!existsSync(EARLIER)) buildEarlier();
  return { argv: [process.execPath, join(EARLIER, 'bin', 'grade.js'), ...args], check };
}
