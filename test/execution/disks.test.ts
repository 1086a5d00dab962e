import { spawnSync } from 'node:child_process';
import { environment, GRADE, project } from '../support/project';
import { describeWith } from '../support/tools';

const SUITE = {
  'cases/suite.json': { build: 'cp go.sh go && chmod +x go', run: './go' },
  'cases/a.in': '',
  'cases/a.out': 'ok\n',
  'mine/go.sh': '#!/bin/sh\necho ok',
  'disk/.keep': '',
};
const NAMESPACES = process.getuid() === 0 ? ['--mount'] : ['--mount', '--map-root-user'];

/** Grades with a variable that names a small disk of the test's own, which only this run can see. */
function gradeOn(mountOptions, variable, files = {}) {
  const { root, path, has } = project({ ...SUITE, ...files });
  const script = `mount -t tmpfs -o ${mountOptions} none disk && exec "$@"`;
  const command = [process.execPath, GRADE, 'cases', '--submission', 'mine', '--no-sandbox'];
  const options = { cwd: root, env: environment({ [variable]: path('disk') }), encoding: 'utf8' };
  const { status, stderr } = spawnSync('unshare', [...NAMESPACES, 'sh', '-c', script, 'sh', ...command], options);
  return { status, stderr, hasMarks: has('reports/results.json') };
}

describeWith('g++', 'bubblewrap')('on a disk that is', () => {
  test.each([
    ['noexec', 'noexec'],
    ['ro', 'read-only'],
    ['size=4k', 'full'],
  ])('%s, a temporary folder stops the run and a cache does not', (options, reason) => {
    const stderr = expect.stringMatching(new RegExp(`${reason}.*TMPDIR`));
    expect(gradeOn(options, 'TMPDIR')).toEqual({ status: 2, stderr, hasMarks: false });
    expect(gradeOn(options, 'GRADE_CACHE_DIR')).toMatchObject({
      status: 0,
      stderr: expect.not.stringMatching(/limits are off|bubblewrap/),
    });
  });

  test('too small for what a program may write, its failure is not a mark', () => {
    const files = { 'mine/go.sh': '#!/bin/sh\nhead -c 50000000 /dev/zero >big && echo ok' };
    expect(gradeOn('size=40m', 'TMPDIR', files)).toEqual({
      status: 2,
      stderr: expect.stringContaining('is full'),
      hasMarks: false,
    });
  });
});

test('a user with no home folder has no cache, and no error', () => {
  jest.isolateModules(() => {
    jest.doMock('node:os', () => ({
      ...jest.requireActual('node:os'),
      homedir: () => {
        throw new Error('uv_os_homedir returned ENOENT');
      },
    }));
    jest.replaceProperty(process, 'env', {});
    expect(jest.requireActual('../../src/execution/cache').defaultCacheFolder()).toBeUndefined();
    jest.restoreAllMocks();
  });
});
