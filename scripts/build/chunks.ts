// Node parses the whole of a file that it loads. So our code is split into chunks, and each is loaded on first use.
import { transform } from 'esbuild';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type GetManualChunk, type GetModuleInfo, type Plugin, rollup } from 'rollup';
import { pathFrom } from '../../src/files/paths';
import { PACKAGE_ROOT } from '../../src/package-root';
import type { Parts } from './parts';
import { precompiledValidators } from './precompiled-validators';

const SOURCE = join(PACKAGE_ROOT, 'src');

/** Each `import()` starts a chunk. These are further chunks, for code that is imported plainly and often not used. */
const NAMED_CHUNKS: Record<string, RegExp> = {
  // Every command loads this one, so an error can be reported even when no more files can be opened.
  base: /^(?:(?!index$)[\w-]+|text\/\w+|files\/(?:read|encoding|paths)|submissions\/layouts|grading\/options|\.\.\/package\.json)$/,
  'dragon-mistakes': /^games\/dragon\/variants\/[\w-]*mistakes$/,
  'dragon-simulator': /^games\/dragon\/(?!(?:grid|task|variants\/mistake)$)/,
  'text-differences': /^checkers\/(?:text\/(?!rules$)|pattern$)/,
  kattis: /^suite\/kattis\/(?!data$)/,
};

/** The code that solves a built-in assignment, or knows its mistakes, or generates its cases. No students' kit has it. */
const ANSWERS =
  /^games\/(?!dragon\/(?:grid|task|variants\/mistake)$)|^assignments\/dragon\/(?:generation\/|(?:row|facts|prediction|fairness|inputs|simulation|starter)$)/;

/** Such as `games/dragon/grid`. */
const moduleName = (file: string): string => pathFrom(SOURCE, file).replace(/\.ts$/, '');

/** Some modules, with all that they import plainly, directly or not. */
function reachedFrom(names: string[], infoOf: GetModuleInfo): Set<string> {
  const files = new Set(names.map((name) => join(SOURCE, `${name}.ts`)));
  for (const file of files) for (const imported of infoOf(file)!.importedIds) files.add(imported);
  return files;
}

/** What every run of some cases needs is one chunk. Rollup would make thirty, and each file takes time to find. */
function chunkNamer(): GetManualChunk {
  let inCommand: Set<string> | undefined, inRun: Set<string> | undefined;
  return (file, { getModuleInfo }) => {
    inCommand ??= reachedFrom(['cli/start'], getModuleInfo);
    inRun ??= reachedFrom(['cli/actions/grade', 'assignments/custom/assignment', 'reports/terminal'], getModuleInfo);
    const named = Object.keys(NAMED_CHUNKS).find((name) => NAMED_CHUNKS[name]!.test(moduleName(file)));
    return named ?? (inRun.has(file) && !inCommand.has(file) ? 'grading' : undefined);
  };
}

const typescript: Plugin = {
  name: 'typescript',
  resolveId(path, importer) {
    const file = importer === undefined ? path : resolve(dirname(importer), path);
    return [`${file}.ts`, file].find(existsSync);
  },
  async transform(source, file) {
    const loader = file.endsWith('.json') ? 'json' : 'ts';
    return (await transform(source, { loader, format: 'esm', target: 'node20', sourcefile: file })).code;
  },
};

/** Rollup writes an imported name as `chunk.name`, so a stand-in for `chunk` can load it when a name is first read. */
const loadOnFirstUse: Plugin = {
  name: 'load-on-first-use',
  renderChunk: (code) =>
    code.replace(
      /^var ([\w$]+) = (require\('[^']+'\));$/gm,
      'var $1 = new Proxy({}, { get: (_, $$name) => ($1 = $2)[$$name] });',
    ),
};

const listAnswers: Plugin = {
  name: 'list-answers',
  generateBundle(_, files) {
    const names = Object.values(files).flatMap((file) =>
      file.type === 'chunk' && file.moduleIds.some((id) => ANSWERS.test(moduleName(id))) ? file.fileName : [],
    );
    this.emitFile({ type: 'asset', fileName: 'answers.json', source: JSON.stringify(names) });
  },
};

const minify: Plugin = {
  name: 'minify',
  async generateBundle(_, files) {
    for (const file of Object.values(files))
      if (file.type === 'chunk')
        file.code = (await transform(file.code, { minifyWhitespace: true, lineLimit: 200 })).code;
  },
};

/**
 * Writes cli.js, index.js and their chunks. A chunk's name holds a digest of it and of all that it may load, so cli.js
 * changes whenever any of the command's code does.
 */
export async function buildChunks(folder: string, parts: Parts): Promise<void> {
  const bundle = await rollup({
    input: { cli: join(SOURCE, 'cli', 'start.ts'), index: join(SOURCE, 'index.ts') },
    plugins: [parts.plugin, precompiledValidators, typescript, loadOnFirstUse, minify, listAnswers],
    makeAbsoluteExternalsRelative: false,
    treeshake: { moduleSideEffects: false },
    onwarn({ code, message }) {
      // A circle does harm only if it is followed while loading, and test/cli/chunks.test.ts checks that none is.
      if (!code?.startsWith('CIRCULAR_')) throw new Error(message);
    },
  });
  await bundle.write({
    dir: folder,
    format: 'cjs',
    interop: 'esModule',
    dynamicImportInCjs: false,
    hoistTransitiveImports: false,
    externalLiveBindings: false,
    hashCharacters: 'hex',
    chunkFileNames: ({ name, facadeModuleId }) =>
      `${facadeModuleId && !(name in NAMED_CHUNKS) ? moduleName(facadeModuleId).replaceAll('/', '-') : name}-[hash].js`,
    manualChunks: chunkNamer(),
    onlyExplicitManualChunks: true,
  });
}
