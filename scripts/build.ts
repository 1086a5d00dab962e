// Bundles the command into dist/. One file loads far faster than several hundred modules.
import { build, type BuildOptions } from 'esbuild';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../src/package-root';
import { buildPage } from './build/page';
import { precompiledValidators } from './build/precompiled-validators';

const forNode: BuildOptions = {
  absWorkingDir: PACKAGE_ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // jsonc-parser's CommonJS build hides its imports from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  plugins: [precompiledValidators],
  logLevel: 'warning',
};

async function main(): Promise<void> {
  await buildPage();
  await build({ ...forNode, entryPoints: ['src/cli/start.ts'], outfile: join('dist', 'cli.js') });
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
