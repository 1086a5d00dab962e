import { execFileSync } from 'node:child_process';
import { linkSync } from 'node:fs';
import fc from 'fast-check';
import { LIMITS } from '../../src/submissions/limits';
import { openSubmission } from '../../src/submissions/open';
import { project } from '../support/project';
import { outcome, tar, tgz, work, zip } from './support';

const opened = (bytes, name = 'hw.tar.gz') => openSubmission(project({ [name]: bytes }).path(name));

afterEach(() => jest.restoreAllMocks());

test.each([
  ['hw.tar', '-cf'],
  ['hw.tgz', '-czf'],
  ['HW.TAR.GZ', '-czf'],
])("%s from the system's tar is read, with long names and hard links", async (name, flags) => {
  const folder = `${'Nguyễn '.repeat(20)}x`;
  const { path } = project({ [`in/${folder}/a.txt`]: 'linked', [`in/${folder}/dragon.h`]: '' });
  linkSync(path(`in/${folder}/a.txt`), path(`in/${folder}/dragon.cpp`));
  execFileSync('tar', [
    flags,
    path(name),
    '-C',
    path('in'),
    `${folder}/a.txt`,
    `${folder}/dragon.cpp`,
    `${folder}/dragon.h`,
  ]);
  expect(await outcome(openSubmission(path(name)))).toBe('linked');
});

test('tars and zips nest in each other', async () => {
  expect(await outcome(opened(tgz({ 'a.zip': zip({ 'b.tar': tar(work('')) }) })))).toBe('code');
});

test.each([
  ['../x', {}, 'its path leads outside the archive'],
  ['/etc/x', {}, 'its path leads outside the archive'],
  ['x', { type: 'SymbolicLink', linkpath: 'dragon.h' }, 'it is a symbolic link'],
  ['x', { type: 'Link', linkpath: '../other' }, 'it is a symbolic link'],
  ['x', { type: 'FIFO' }, 'it is not a regular file'],
])('the entry %s %j is refused', async (path, fields, reason) => {
  const { files, notes } = await opened(tgz({ ...work(''), [path]: fields })).list();
  expect(notes).toEqual([expect.stringContaining(reason)]);
  expect(files.map((file) => file.path)).toEqual(['dragon.cpp', 'dragon.h', 'x']);
});

test.each([
  ['text', Buffer.from('hello')],
  ['nothing', Buffer.alloc(0)],
  ['a cut gzip', tgz(work('')).subarray(0, -9)],
  ['a tar cut between two files', tar(work('')).subarray(0, 1024)],
])('%s is damaged, and no empty submission', async (_, bytes) => {
  expect(await outcome(opened(bytes))).toBe(
    'UserError: hw.tar.gz cannot be read: it is damaged, cut short or not a tar file',
  );
});

test.each([
  ['submissionEntries', 1, 'it holds more than 1 files and folders'],
  ['scannedBytes', 5, 'of unpacking, so unpack it by hand'],
  ['fileBytes', 3, 'it is larger than the limit'],
  ['folderDepth', 1, 'more than 1 folders deep'],
  ['pathLength', 9, 'its path is longer than 9 characters'],
])('%s of %d holds', async (limit, value, reason) => {
  jest.replaceProperty(LIMITS, limit, value);
  expect(await outcome(opened(tgz(work('a/'))))).toContain(reason);
});

test('what does not fit in memory takes one more pass, and not one for each file', async () => {
  const contents = Array.from({ length: 20 }, (_, at) => `text ${at}`.padEnd(10));
  jest.replaceProperty(LIMITS, 'unpackedBytes', 30);
  jest.replaceProperty(LIMITS, 'scannedBytes', 2 * 200);
  const { files } = await opened(tgz(Object.fromEntries(contents.map((text, at) => [`${at + 10}.c`, text])))).list();
  expect((await Promise.all(files.map((file) => file.read()))).map(String)).toEqual(contents);
});

test('fuzz: a damaged .tar.gz gives the true content or a reason', async () => {
  const bytes = tgz({ ...work('hw/', 'int N;'), 'a.txt': 'a' });
  const { path, write } = project();
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, value) => {
      write({ 'hw.tgz': Buffer.from(bytes).fill(value, at, at + 1) });
      expect(await outcome(openSubmission(path('hw.tgz')))).toMatch(/^(int N;$|UserError: )/);
    }),
  );
});
