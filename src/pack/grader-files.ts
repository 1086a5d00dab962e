// A copy of `grade` that runs with Node alone.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { version } from '../../package.json';
import { UserError } from '../errors';
import { type ProgramFile, textFile } from '../model/program';
import { PACKAGE_ROOT } from '../package-root';
import { LANGUAGES } from '../syntax/languages';
import { grammarOf } from '../syntax/parse';
import { pathsBelow } from './files';

const PARSER = '@vscode/tree-sitter-wasm';
/** The library and its types, which the command does not load. */
const LIBRARY = /^dist\/(?:index\.js$|types\/)/;

/** The parser is not in the bundle. It has grammars for many languages that we do not read. */
function parserFiles(): ProgramFile[] {
  const root = dirname(dirname(require.resolve(PARSER)));
  const grammars = [...new Set(LANGUAGES.map(grammarOf))].map((name) => `wasm/tree-sitter-${name}.wasm`);
  return ['package.json', 'LICENSE', 'wasm/tree-sitter.js', 'wasm/tree-sitter.wasm', ...grammars].map((path) => ({
    path: `node_modules/${PARSER}/${path}`,
    content: readFileSync(join(root, path)),
  }));
}

export function graderFiles(): ProgramFile[] {
  if (!existsSync(join(PACKAGE_ROOT, 'dist'))) throw new UserError('grade is not built yet; run "npm run build"');
  const own = ['bin', 'dist', 'native'].flatMap((folder) => pathsBelow(PACKAGE_ROOT, `${folder}/`));
  return [
    // Without it, a package.json further up could make Node read these files as ES modules.
    textFile('package.json', `${JSON.stringify({ private: true, version, type: 'commonjs' })}\n`),
    ...own
      .filter((path) => !LIBRARY.test(path))
      .map((path) => ({ path, content: readFileSync(join(PACKAGE_ROOT, path)) })),
    ...parserFiles(),
  ];
}

/** Without the chunks that solve a built-in assignment, which the build lists, or the pages, which replay the games. */
export function studentsGraderFiles(): ProgramFile[] {
  const files = graderFiles();
  const answers = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'dist', 'answers.json'), 'utf8')) as string[];
  return files.filter(({ path }) => !path.endsWith('.html') && !answers.some((name) => path === `dist/${name}`));
}
