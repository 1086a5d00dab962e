import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { QUEST_OUTPUT, TWO_CASES } from '../support/dragon';
import { environment, GRADE, project } from '../support/project';
import { describeWith } from '../support/tools';

/** Loaded before the command: its Nth write of a file gets half way, and then the process is killed. */
const KILLER = `
const fs = require('node:fs');
const write = fs.writeFileSync;
let left = Number(process.env.KILL_AT);
fs.writeFileSync = (file, content, options) => {
  if (--left > 0) return write(file, content, options);
  write(file, content.slice(0, content.length / 2), options);
  process.kill(process.pid, 'SIGKILL');
};`;

function killedAt(write, { grade, path }, args, env = {}) {
  return grade(args, { env: { NODE_OPTIONS: `--require ${path('killer.js')}`, KILL_AT: String(write), ...env } }).code;
}

test('a kill in any write of --update or of the reports leaves each file old or new', () => {
  const reports = ['results.json', 'results.csv', 'junit.xml', 'summary.md', 'index.html'].map(
    (name) => `reports/${name}`,
  );
  const old = Object.fromEntries(['cases/quest_output.txt', ...reports].map((name) => [name, 'old']));
  const folder = project({ ...TWO_CASES, ...old, 'killer.js': KILLER });
  folder.grade(['cases', '--update']);
  const fresh = Object.keys(old).map(folder.read);
  expect(fresh[0]).toBe(QUEST_OUTPUT);
  for (let write = 1; write <= fresh.length; write++) {
    folder.write({ ...old, 'reports/UNFINISHED.txt': '' });
    expect(killedAt(write, folder, ['cases', '--update'])).toBeNull();
    const states = Object.keys(old).map((name, at) => (folder.read(name) === fresh[at] ? 'new' : folder.read(name)));
    expect(states.sort()).toEqual([...Array(write - 1).fill('new'), ...Array(fresh.length - write + 1).fill('old')]);
  }
  expect(folder.grade(['cases'])).toMatchObject({ code: 0, stderr: '' });
});

test.each([1, 2, 3])('a kill in write %i of a first run leaves a cache that gives the right marks', (write) => {
  const folder = project({
    'cases/a.in': 'a',
    'cases/a.out': 'a',
    'mine/go.sh': 'cat',
    'killer.js': KILLER,
    'tmp/.keep': '',
  });
  const args = ['cases', '--submission', 'mine', '--exec', 'sh go.sh', '--no-sandbox'];
  const env = { GRADE_CACHE_DIR: folder.path('cache'), TMPDIR: folder.path('tmp') };
  expect(killedAt(write, folder, args, env)).toBeNull();
  expect(folder.grade(args, { env }).code).toBe(0);
});

test('with an unwritable report folder the results are still shown, and the exit code is 2', () => {
  const { code, stdout, stderr } = project({ ...TWO_CASES, reports: 'a file' }).grade(['cases']);
  expect([code, stdout, stderr]).toEqual([
    2,
    expect.stringContaining('2 passed'),
    expect.stringMatching(/^error: reports\/results.json: cannot be written: .*\nerror: 4 other reports.*\n$/),
  ]);
});

test('one report that cannot be written does not stop the others', () => {
  const { grade, path, has } = project(TWO_CASES);
  mkdirSync(path('reports/results.csv'), { recursive: true });
  expect([grade(['cases']).code, has('reports/junit.xml')]).toEqual([2, true]);
});

test('a thousand cases need only a few file handles', () => {
  const files = Array.from({ length: 1000 }, (_, at) => [
    [`cases/${at}.in`, '1'],
    [`cases/${at}.out`, '1'],
  ]).flat();
  const { root } = project(Object.fromEntries(files));
  const args = [
    '-c',
    'ulimit -n 80; exec "$@"',
    'sh',
    process.execPath,
    GRADE,
    'cases',
    '--exec',
    'cat',
    '--jobs',
    '2',
  ];
  expect(spawnSync('sh', args, { cwd: root, env: environment() }).status).toBe(0);
});

describeWith('bubblewrap')('on a full disk', () => {
  test('the error says so, and no half-written file is left', () => {
    const { root, path } = project({ ...TWO_CASES, 'small/.keep': '' });
    const script = '"$0" "$1" cases --report-dir small; code=$?; cp -a small kept; exit $code';
    const args = [
      '--dev-bind',
      '/',
      '/',
      '--size',
      '32768',
      '--tmpfs',
      path('small'),
      'sh',
      '-c',
      script,
      process.execPath,
      GRADE,
    ];
    const { status, stderr } = spawnSync('bwrap', args, { cwd: root, env: environment(), encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, 'error: small/index.html: cannot be written: the disk is full\n']);
    expect(readdirSync(path('kept')).sort()).toEqual(['junit.xml', 'results.csv', 'results.json', 'summary.md']);
  });
});
