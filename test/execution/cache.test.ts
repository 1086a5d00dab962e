import { chmodSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder } from '../support/dragon';
import { eventually, startGrade } from '../support/processes';
import { project } from '../support/project';
import { keyCase, keySolution } from '../support/submissions';
import { describeWith } from '../support/tools';

/** A student whose build and every run add a line to a log. That takes --no-sandbox. */
function loggingProject() {
  const folder = project({ 'cases/a.in': 'a', 'cases/a.out': 'a', 'cases/b.in': 'b', 'cases/b.out': 'b', log: '' });
  const log = folder.path('log');
  const settings = { build: `echo build >>${log}`, run: 'sh go.sh' };
  folder.write({
    'cases/suite.json': settings,
    'mine/go.sh': `read x; echo $x >>${log}; [ $x != slow ] || [ -e ${log}.fast ] || sleep 30; echo $x`,
  });
  const args = ['cases', '--submission', 'mine', '--no-sandbox', '--jobs', '1'];
  const env = { GRADE_CACHE_DIR: folder.path('cache') };
  const regrade = (...more) => {
    folder.write({ log: '' });
    const run = folder.grade([...args, ...more], { env });
    return { ...run, ran: folder.read('log').split('\n').filter(Boolean) };
  };
  return { ...folder, settings, args, env, regrade };
}

test('a regrade repeats only what changed', () => {
  const { regrade, write, read, settings } = loggingProject();
  expect(regrade().ran).toEqual(['build', 'a', 'b']);
  expect(regrade()).toMatchObject({ code: 0, ran: [] });
  write({ 'cases/a.out': 'other' });
  expect(regrade()).toMatchObject({ code: 1, ran: [] });
  write({ 'cases/b.in': 'c' });
  expect(regrade().ran).toEqual(['c']);
  expect(regrade('--time-limit', '3').ran).toEqual(['a', 'c']);
  expect(regrade('--memory-limit', '99').ran).toEqual(['a', 'c']);
  write({ 'mine/go.sh': `${read('mine/go.sh')} ` });
  expect(regrade().ran).toEqual(['build', 'a', 'c']);
  write({ 'cases/suite.json': { ...settings, build: `${settings.build}; true` } });
  expect(regrade().ran).toEqual(['build', 'a', 'c']);
  expect(regrade('--no-cache').ran).toEqual(['build', 'a', 'c']);
});

test('--no-cache keeps nothing', () => {
  const { regrade, has } = loggingProject();
  expect([regrade('--no-cache').code, has('cache')]).toEqual([0, false]);
});

test('an interrupted run goes on from where it was', async () => {
  const { regrade, write, read, root, args, env } = loggingProject();
  write({ 'cases/c.in': 'slow', 'cases/c.out': 'slow' });
  const { child, ended } = startGrade(root, [...args, '--time-limit', '30'], env);
  await eventually(() => read('log').includes('slow'));
  child.kill('SIGINT');
  await ended;
  write({ 'log.fast': '' });
  expect(regrade('--time-limit', '30')).toMatchObject({ code: 0, ran: ['slow'] });
});

test('a damaged cache is never served', () => {
  const { regrade, path } = loggingProject();
  regrade();
  for (const name of readdirSync(path('cache'), { recursive: true }))
    if (/runs|build/.test(name)) truncateSync(join(path('cache'), name), 60);
  expect(regrade()).toMatchObject({ code: 0, ran: ['build', 'a', 'b'] });
});

test('a cache that cannot be written is warned of, and the run goes on', () => {
  const { grade, args, path } = loggingProject();
  expect(grade(args, { env: { GRADE_CACHE_DIR: path('log/cache') } })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('going on without it'),
  });
});

describeWith('g++')('with a compiler', () => {
  test('other flags, and another compiler of the same name, build again', () => {
    const { grade, write, path } = project({ ...keyCase('key'), ...inFolder('mine', keySolution('x = y = ANSWER;')) });
    const codeWith = (CXX) => grade(['cases', '--submission', 'mine'], { env: { CXX } }).code;
    expect([codeWith('g++ -DANSWER=1'), codeWith('g++ -DANSWER=2')]).toEqual([0, 1]);
    const wrapped = (answer) => {
      write({ cxx: `#!/bin/sh\nexec g++ -DANSWER=${answer} "$@"\n` });
      chmodSync(path('cxx'), 0o755);
      return codeWith(path('cxx'));
    };
    expect([wrapped(1), wrapped(2)]).toEqual([0, 1]);
  });

  test('two runs that start together on one empty cache both end well', async () => {
    const { root, path, read } = project({ ...keyCase('key'), ...inFolder('mine', keySolution()) });
    const runs = ['one', 'two'].map((name) =>
      startGrade(root, ['cases', '--submission', 'mine', '--report-dir', name], { GRADE_CACHE_DIR: path('cache') }),
    );
    expect(await Promise.all(runs.map(({ ended }) => ended))).toEqual([0, 0]);
    expect(read('one/results.json')).toBe(read('two/results.json'));
    expect(readdirSync(path('cache'), { recursive: true }).filter((name) => /\.\w{6}$|\.tmp$/.test(name))).toEqual([]);
  });
});
