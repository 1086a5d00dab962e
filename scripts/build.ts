// Bundles the command, the library and the report page into dist/. One file loads far faster than hundreds of modules.
import { build, type BuildOptions } from 'esbuild';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../src/package-root';
import { storeBytecode } from './build/bytecode';
import { lazyChildProcess } from './build/lazy-child-process';
import { licencesOf } from './build/licences';
import { buildPages } from './build/page';
import { precompiledValidators } from './build/precompiled-validators';

const DIST = join(PACKAGE_ROOT, 'dist');

const forNode = {
  absWorkingDir: PACKAGE_ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20',
  supported: { 'dynamic-import': false },
  plugins: [precompiledValidators],
  logLevel: 'warning',
} satisfies BuildOptions;

async function main(): Promise<void> {
  // V8 checks only the length of the source that bytecode was made from.
  for (const name of existsSync(DIST) ? readdirSync(DIST) : [])
    if (name.endsWith('.bytecode')) rmSync(join(DIST, name));
  await buildPages();
  await build({ ...forNode, entryPoints: ['src/index.ts'], outfile: 'dist/index.js', packages: 'external' });
  const { metafile } = await build({
    ...forNode,
    entryPoints: ['src/cli/start.ts'],
    outfile: 'dist/cli.js',
    // jsonc-parser's CommonJS build hides its imports from bundlers.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // It finds its WebAssembly files beside itself.
    external: ['@vscode/tree-sitter-wasm'],
    banner: { js: '(function (require, __dirname) {' },
    footer: { js: '})' },
    plugins: [precompiledValidators, lazyChildProcess],
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
  });
  writeFileSync(join(DIST, 'LICENCES.txt'), licencesOf(metafile));
  storeBytecode();
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
