// Bundles the command, the library and the pages into dist/.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from '../src/files/read';
import { PACKAGE_ROOT } from '../src/package-root';
import { buildChunks } from './build/chunks';
import { licencesOf } from './build/licences';
import { buildPages } from './build/page';
import { Parts } from './build/parts';

const DIST = join(PACKAGE_ROOT, 'dist');

async function main(): Promise<void> {
  // The types are tsc's, and take too long to write at every build.
  for (const name of namesIn(DIST)) if (name !== 'types') rmSync(join(DIST, name), { recursive: true });
  const parts = new Parts();
  await Promise.all([buildPages(), buildChunks(DIST, parts)]);
  writeFileSync(join(DIST, 'LICENCES.txt'), licencesOf(...parts.metafiles));
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
