import { openSubmission } from '../../src/submissions/open';
import { selectNamedFiles, selectProject } from '../../src/submissions/select';
import { project } from '../support/project';
import { outcome, select, submissionOf, work, zip } from './support';

describe('openSubmission', () => {
  test('refuses a missing or empty path at once', () => {
    expect(() => openSubmission(project().path('gone'))).toThrow('gone: cannot be read: no such file or folder');
    expect(() => openSubmission('')).toThrow('empty');
  });

  test('is named after the folder or the zip', () => {
    const { path } = project({ ...work('ann/'), 'bo.zip': zip(work('')) });
    expect([`${path('ann')}/.`, path('bo.zip')].map((each) => openSubmission(each).name)).toEqual(['ann', 'bo']);
  });

  test('leaves out version control, dependencies and litter', async () => {
    const litter = { ...work('.git/'), ...work('node_modules/a/'), '._dragon.h': '', 'a/Thumbs.db': '' };
    const { files } = await submissionOf({ ...work(''), ...litter }).list();
    expect(files.map(({ path }) => path)).toEqual(['a/', 'dragon.cpp', 'dragon.h']);
  });
});

describe('selectNamedFiles', () => {
  test('has nothing to say of files with the right names', async () => {
    expect((await select(submissionOf({ ...work(''), 'main.cpp': '' }))).notes).toEqual([]);
  });

  test.each(['Dragon.CPP', 'dragon-1.cpp', 'dragon (1).cpp', 'dragon(2)-1.cpp', 'hw/src/dragon.cpp'])(
    'takes %s, with a note',
    async (path) => {
      const { files, notes } = await select(submissionOf({ 'dragon.h': '', [path]: '' }));
      expect(files.map((file) => file.path)).toEqual(['dragon.h', 'dragon.cpp']);
      expect(notes).toEqual([`took ${path} as dragon.cpp`]);
    },
  );

  test('a wanted name may end in a number', async () => {
    const { files } = await submissionOf({ 'lab-1-2.c': 'one', 'lab-2.c': 'two', 'lab-12.c': 'twelve' }).list();
    expect(String(await (await selectNamedFiles(files, ['lab-1.c'])).files[0].read())).toBe('one');
  });

  test('identical copies are no rivals', async () => {
    expect(await outcome(submissionOf({ ...work('v1/'), ...work('v2/'), 'v2/dragon-1.cpp': 'code' }))).toBe('code');
  });

  test('a complete set wins over a backup below it', async () => {
    const submission = submissionOf({ ...work('', 'new'), ...work('backup/', 'old') });
    expect(await outcome(submission)).toBe('new');
    expect((await select(submission)).notes).toEqual([expect.stringContaining('passed over backup/dragon.h and')]);
  });

  test.each([
    [{ ...work('v1/', '1'), ...work('v2/', '2') }, 'v1/dragon.h and v2/dragon.h'],
    [{ ...work(''), 'dragon-1.cpp': 'other' }, 'dragon.cpp and dragon-1.cpp'],
    [{ ...work('old/', '1'), ...work('final/src/', '2') }, 'old/dragon.h and final/src/dragon.h'],
    [{ 'dragon.cpp': 'mine', ...work('starter/') }, 'dragon.cpp and starter/dragon.cpp'],
  ])('does not guess between rivals: %#', async (files, rivals) => {
    expect(await select(submissionOf(files))).toEqual({ kind: 'ambiguous', reason: expect.stringContaining(rivals) });
  });

  test('says what it found instead, near misses first', async () => {
    expect(await outcome(submissionOf({ 'a.pdf': '', 'dragon.h': '', 'dragon.cpp.txt': '' }))).toBe(
      'missing: no dragon.cpp; found dragon.cpp.txt, dragon.h and a.pdf',
    );
  });

  test('a damaged zip beside the files is only a note', async () => {
    const { kind, notes } = await select(submissionOf({ ...work(''), 'old.zip': 'junk' }));
    expect([kind, notes]).toEqual(['found', [expect.stringContaining('old.zip cannot be read')]]);
  });
});

describe('selectProject', () => {
  const selected = async (files) => selectProject((await submissionOf(files).list()).files);

  test.each([
    [{ 'a/b/main.py': '', 'a/b/lib/x.py': '' }, ['lib/x.py', 'main.py']],
    [{ 'hw.zip': zip({ 'hw/main.py': '' }), 'report.pdf': '' }, ['main.py']],
    [{ 'hw/src/main.c': '' }, ['src/main.c']],
    [{ 'app/main.py': '', 'requirements.txt': '' }, ['app/main.py', 'requirements.txt']],
    [{ 'main.py': '', 'old.rar': '' }, ['main.py']],
  ])('strips only what wraps the project: %#', async (files, paths) => {
    expect((await selected(files)).files.map(({ path }) => path)).toEqual(paths);
  });

  test('no files are missing files', async () => {
    expect(await selected({})).toEqual({ kind: 'missing', reason: 'no files were handed in' });
  });

  test.each([
    [{ 'hw.zip': zip({ 'main.c': '', '../util.c': '' }) }, 'util.c cannot be read'],
    [{ 'hw.rar': '', 'report.pdf': '' }, 'hw.rar cannot be read'],
    [{ 'hw.zip': zip({ 'a.py': '1', './a.py': '2' }) }, 'more than one file or folder is named hw.zip/a.py'],
    [{ 'hw.zip': zip({ a: '1', 'a/b.py': '2' }) }, 'more than one file or folder is named hw.zip/a'],
  ])('asks for a person: %#', async (files, reason) => {
    expect(await selected(files)).toEqual({ kind: 'ambiguous', reason: expect.stringContaining(reason) });
  });
});
