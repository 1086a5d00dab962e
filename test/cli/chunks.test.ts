import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { project, ROOT } from '../support/project';

const DIST = join(ROOT, 'dist');
const chunks = readdirSync(DIST).filter((name) => name.endsWith('.js') && name !== 'cli.js');

/** The names of the files in dist/ that a command loads, less their digests. */
function loadedBy(args, files = {}) {
  const { grade, path, read } = project({
    ...files,
    'spy.js': `process.on('exit', () => require('fs').writeFileSync(__dirname + '/loaded', Object.keys(require.cache).join('\\n')));`,
  });
  expect(grade(args, { env: { NODE_OPTIONS: `--require "${path('spy.js')}"` } }).code).toBe(0);
  return read('loaded')
    .split('\n')
    .map((file) => basename(file).replace(/-\w{8}\.js$/, ''));
}

test('no chunk needs another that is still loading', () => {
  // Node warns of a name that is read from a module which has not finished loading.
  const script = 'for (const file of process.argv.slice(1)) require(`./${file}`)';
  const { status, stderr } = spawnSync(process.execPath, ['-e', script, ...chunks], { cwd: DIST, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test("the cache's keys cover every chunk, since cli.js names them all by digest, directly or through another", () => {
  const named = new Set(['cli.js']);
  for (const file of named)
    for (const [, name] of readFileSync(join(DIST, file), 'utf8')
      .replaceAll('\\\n', '')
      .matchAll(/"\.\/([\w-]+-[0-9a-f]{8}\.js)"/g))
      named.add(name);
  expect(chunks.filter((name) => !named.has(name))).toEqual(['index.js']);
});

test('the dragon simulator and its mistakes are loaded only when they are used', () => {
  const dragonChunks = (...given) => loadedBy(...given).filter((name) => /^dragon-(?:simulator|mistakes)$/.test(name));
  expect(dragonChunks(['replay', join(ROOT, 'testcases', 'combat', 'won_input.csv')])).toEqual([]);
  expect(dragonChunks(['cases', '--exec', 'cat'], { 'cases/a.in': '1\n', 'cases/a.out': '1\n' })).toEqual([]);
  expect(dragonChunks([join(ROOT, 'testcases', 'dragon', 'quest')])).toEqual(['dragon-simulator']);
});
