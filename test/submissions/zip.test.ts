import fc from 'fast-check';
import { LIMITS } from '../../src/submissions/limits';
import { openSubmission } from '../../src/submissions/open';
import { project } from '../support/project';
import { FIELD, outcome, patched, work, zip } from './support';

const opened = (bytes) => openSubmission(project({ 'hw.zip': bytes }).path('hw.zip'));
const outcomeOf = (bytes) => outcome(opened(bytes));
const plain = zip(work('', 'int N;'.repeat(1000)));

test.each(['../x', 'a/../../x', '/etc/x', 'C:\\x', '..\\x', '..'])('the entry %s is refused', async (path) => {
  const { files, notes } = await opened(zip({ ...work(''), [path]: 'evil' })).list();
  expect(notes).toEqual([expect.stringContaining('its path leads outside the archive')]);
  for (const file of files) expect(file.path).not.toMatch(/\.\.|^\/|:/);
  await expect(files.find((file) => file.unreadable).read()).rejects.toThrow('leads outside');
});

test('backslashes separate folders, as PowerShell writes them', async () => {
  const { files } = await opened(zip({ 'hw\\a.cpp': '', './b.cpp': '' })).list();
  expect(files.map(({ path }) => path)).toEqual(['b.cpp', 'hw/a.cpp']);
});

test('an executable stays one', async () => {
  const { files } = await opened(
    patched(zip({ data: '', 'run.sh': '' }), 'run.sh', FIELD.attributes, 0o100755 * 2 ** 16),
  ).list();
  expect(files.map(({ executable }) => executable)).toEqual([false, true]);
});

test.each([
  ['a link', FIELD.attributes, 0o120777 * 2 ** 16, 'it is a symbolic link'],
  ['another packing method', FIELD.method, 14, 'it is packed by method 14'],
  ['a wrong checksum', FIELD.crc, 1, 'its data in the zip is damaged'],
  ['a size that is too small', FIELD.size, 100, 'its data in the zip is damaged'],
  ['a size that is too large', FIELD.size, 10_000, 'its data in the zip is damaged'],
  ['a size past the limit', FIELD.size, 2 ** 31, 'it is larger than the limit of 32 MiB'],
])('an entry with %s is not read', async (_, field, value, reason) => {
  expect(await outcomeOf(patched(plain, 'dragon.cpp', field, value))).toContain(`dragon.cpp cannot be read: ${reason}`);
});

test('a huge file that nobody needs does no harm', async () => {
  expect(await outcomeOf(patched(zip({ ...work(''), 'demo.mp4': '' }), 'demo.mp4', FIELD.size, 2 ** 31))).toBe('code');
});

test('zips nest three deep and no more', async () => {
  const wrap = (bytes) => zip({ 'in.zip': bytes });
  expect(await outcomeOf(wrap(wrap(zip(work('')))))).toBe('code');
  expect(await outcomeOf(wrap(wrap(wrap(zip(work(''))))))).toContain('archives are nested more than 3 deep');
});

describe('with lower limits', () => {
  afterEach(() => jest.restoreAllMocks());

  test.each([
    ['submissionEntries', 1, plain, 'hw.zip cannot be read: it holds more than 1 files and folders'],
    ['submissionEntries', 3, zip(work('a/b/c/d/')), 'hw.zip cannot be read: it holds more than 3'],
    ['submissionEntries', 5, zip({ 'a.zip': plain, 'b.zip': plain }), 'the submission holds more than 5'],
    ['innerArchiveBytes', 10, zip({ 'a.zip': plain }), 'a.zip cannot be read: it is larger than the limit'],
    ['unpackedBytes', 10, zip({ 'a.zip': plain }), 'the archives inside archives come to more than'],
    ['submissionBytes', 7000, zip({ 'a.zip': plain, 'b.zip': plain }), 'the files come to more than'],
    ['folderDepth', 2, zip(work('a/b/c/')), 'more than 2 folders deep'],
    ['pathLength', 9, plain, 'its path is longer than 9 characters'],
  ])('%s of %d holds', async (limit, value, bytes, reason) => {
    jest.replaceProperty(LIMITS, limit, value);
    expect(await outcomeOf(bytes)).toContain(reason);
  });
});

test('a damaged zip gives the true content or a reason, never other content', async () => {
  const bytes = zip({ ...work('hw/', 'int N;'), 'old.zip': zip({ 'a.txt': 'a' }) });
  const { path, write } = project();
  const damage = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of changes) copy[at] = value;
      write({ 'hw.zip': copy });
      expect(await outcome(openSubmission(path('hw.zip')))).toMatch(/^(int N;$|missing: |ambiguous: |UserError: )/);
    }),
  );
});
