// Each package and validator that our code imports is bundled into a file of its own in dist/parts.
import { build, type Metafile } from 'esbuild';
import { basename, join } from 'node:path';
import type { Plugin } from 'rollup';
import { PACKAGE_ROOT } from '../../src/package-root';
import { validatorSource } from './precompiled-validators';

const FOLDER = 'parts';
/** tree-sitter looks for its WebAssembly files beside its own module. */
const IS_LEFT_OUT = /^(?:node:|@vscode\/tree-sitter-wasm$)/;

/** A CommonJS package is its own default export. */
const packageSource = (name: string): string =>
  `const all = require('${name}'); module.exports = 'default' in all ? all : { ...all, default: all };`;

export class Parts {
  /** What went into each part. */
  readonly metafiles: Metafile[] = [];
  private readonly files = new Map<string, Promise<string>>();

  readonly plugin: Plugin = {
    name: 'parts',
    resolveId: async (name, importer) => {
      if (importer === undefined || name.startsWith('.')) return undefined;
      if (IS_LEFT_OUT.test(name)) return { id: name, external: true };
      if (!this.files.has(name)) this.files.set(name, this.build(name));
      return { id: await this.files.get(name)!, external: true };
    },
  };

  /** Returns the part's path from dist/. Its name holds a digest of its content. */
  private async build(name: string): Promise<string> {
    const { metafile } = await build({
      absWorkingDir: PACKAGE_ROOT,
      stdin: { contents: validatorSource(name) ?? packageSource(name), resolveDir: PACKAGE_ROOT },
      bundle: true,
      platform: 'node',
      target: 'node20',
      supported: { 'dynamic-import': false },
      // jsonc-parser's CommonJS build hides its imports from bundlers.
      alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
      minify: true,
      lineLimit: 200,
      outdir: join('dist', FOLDER),
      entryNames: `${name.replace(/\W+/g, '-').replace(/^-/, '')}-[hash]`,
      metafile: true,
      logLevel: 'warning',
    });
    this.metafiles.push(metafile);
    return `./${FOLDER}/${basename(Object.keys(metafile.outputs)[0]!)}`;
  }
}
