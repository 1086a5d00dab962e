import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { findSubmissions } from '../../src/submissions/class';
import { project } from '../support/project';
import { FIELD, outcomesAt, patched, tgz, under, work, zip } from './support';

const classOf = (files) => findSubmissions(project(files).root);
const outcomesOf = (files) => outcomesAt(project(files).root);
const onLinux = process.platform === 'linux' ? test : test.skip;

const LAYOUTS = {
  folders: { ...work('ann/', 'A'), ...work('bo/hw/code/', 'B') },
  "students' zips": { 'ann.zip': zip(work('', 'A')), 'bo.ZIP': zip({ 'in.zip': zip(work('hw/', 'B')) }) },
  'Moodle folders': {
    ...work('ann_11_assignsubmission_file/', 'A'),
    'bo_12_assignsubmission_file_/hw.zip': zip(work('', 'B')),
    'bo_12_assignsubmission_onlinetext_/onlinetext.html': 'see the zip',
  },
  'flat Moodle': {
    ...work('ann_11_assignsubmission_file_', 'A'),
    'bo_12_assignsubmission_file_hw.zip': zip(work('', 'B')),
  },
  Canvas: {
    'ann_11_901_dragon.h': 'A',
    'ann_11_902_dragon-1.cpp': 'A',
    'bo_LATE_12_903_hw-2.zip': zip(work('', 'B')),
  },
};

describe.each(Object.entries(LAYOUTS))('%s', (_, files) => {
  const litter = { '__MACOSX/ann/._dragon.cpp': 'x', '.DS_Store': 'x', '.git/HEAD': 'x' };
  test.each([
    ['as they are', { ...under('in/', files), ...under('in/', litter) }, 'in'],
    ['in wrapper folders', under('in/course/lab 1/', files), 'in'],
    ['zipped', { 'in.zip': zip({ ...files, ...litter }) }, 'in.zip'],
    ['zipped in a wrapper', { 'in.zip': zip({ ...under('lab/', files), ...litter }, { level: 0 }) }, 'in.zip'],
    ['in a tar', { 'in.tar.gz': tgz(under('./', { ...files, ...litter })) }, 'in.tar.gz'],
    ['zipped in a folder', { 'in/download.zip': zip(files), 'in/grades.csv': 'x' }, 'in'],
  ])('%s', async (_, layout, path) => {
    expect(await outcomesAt(project(layout).path(path))).toEqual({ ann: 'A', bo: 'B' });
  });
});

describe('names', () => {
  test('any name is kept, in an order that no locale changes', async () => {
    const names = ['$(x)', 'ann', "Ann O'Neil", 'Nguyễn Văn A', 'Zoe', 'Émile', '李雷'];
    const files = Object.assign({}, ...names.toReversed().map((name) => work(`${name.normalize('NFD')}/`)));
    for (const path of [project(files).root, project({ 'a.zip': zip(files) }).path('a.zip')]) {
      expect((await findSubmissions(path)).submissions.map(({ name }) => name)).toEqual(names);
    }
  });

  test('a zip need not say that its names are UTF-8', async () => {
    const bytes = patched(zip({ 'Đào/a.cpp': '', 'bo/a.cpp': '' }), 'Đào/a.cpp', FIELD.flags, 0);
    expect(Object.keys(await outcomesAt(project({ 'a.zip': bytes }).path('a.zip')))).toEqual(['bo', 'Đào']);
  });

  onLinux('a folder whose name is not UTF-8 is read', async () => {
    const { root } = project();
    const folder = Buffer.from(`${root}/Ren\xe9/`, 'latin1');
    mkdirSync(folder);
    for (const file of ['dragon.h', 'dragon.cpp']) writeFileSync(Buffer.concat([folder, Buffer.from(file)]), 'R');
    expect(await outcomesAt(root)).toEqual({ René: 'R' });
  });

  test('namesakes are told apart by id, or by their file', async () => {
    const files = {
      ...work('Li Wei_1_assignsubmission_file/', '1'),
      ...work('Li Wei_2_assignsubmission_file/', '2'),
      ...work('bo/', '3'),
      'bo.zip': zip(work('', '4')),
    };
    expect(await outcomesOf(files)).toEqual({ 'Li Wei (1)': '1', 'Li Wei (2)': '2', bo: '3', 'bo.zip': '4' });
  });

  test('a download gives each id, and who was late', async () => {
    const { submissions } = await classOf(LAYOUTS.Canvas);
    expect(submissions.map(({ lms }) => lms)).toEqual([
      { system: 'canvas', id: '11', attachment: '901' },
      { system: 'canvas', id: '12', late: true, attachment: '903' },
    ]);
  });

  test.each([
    ['lab_1_2_ann', 'lab_1_2_bo'],
    ['ann_2025_1_lab', 'bo_2025_2_lab'],
  ])('%s.zip and %s.zip are not taken for a Canvas download', async (first, second) => {
    const files = { [`${first}.zip`]: zip(work('', 'A')), [`${second}.zip`]: zip(work('', 'B')) };
    expect(await outcomesOf(files)).toEqual({ [first]: 'A', [second]: 'B' });
  });
});

describe('a class of one', () => {
  test.each([
    [work('ann/')],
    [work('ann/hw/')],
    [{ 'ann/include/dragon.h': 'code', 'ann/src/dragon.cpp': 'code' }],
    [{ ...work('ann/'), ...work('ann/old/', 'old'), 'ann/cases/a.txt': '', 'ann/run_1_2_a.txt': '' }],
    [{ 'ann.zip': zip(work('hw/')) }],
    [work('lab/ann_1_assignsubmission_file/')],
  ])('is not taken for a wrapper: %#', async (files) => {
    expect(await outcomesOf(files)).toEqual({ ann: 'code' });
  });

  test('is not named after the folder that was zipped', async () => {
    expect(await outcomesAt(project({ 'lab.zip': zip(work('lab/ann/')) }).path('lab.zip'))).toEqual({ ann: 'code' });
  });
});

describe('nobody drops out', () => {
  test('each student who cannot be graded has a reason', async () => {
    const bytes = zip({
      ...work('Right_1_assignsubmission_file/'),
      'Empty_2_assignsubmission_file/': '',
      'Text_3_assignsubmission_onlinetext/onlinetext.html': 'sorry',
      'Corrupt_4_assignsubmission_file/hw.zip': zip(work('')).subarray(0, 90),
      'Locked_5_assignsubmission_file/hw.zip': patched(zip(work('')), 'dragon.cpp', FIELD.flags, 1),
      'Rar_6_assignsubmission_file/hw.rar': 'Rar!',
      'Rar_6_assignsubmission_file/report.pdf': '%PDF',
      'Escape_7_assignsubmission_file/../Right_1_assignsubmission_file/dragon.cpp': 'evil',
      'link_8_link.html': 'a link',
      'by-mail.7z': '7z',
    });
    expect(await outcomesAt(project({ 'a.zip': bytes }).path('a.zip'))).toEqual({
      Right: 'code',
      Empty: 'missing: no dragon.h or dragon.cpp: no files were handed in',
      Text: 'UserError: only online text or a link was handed in, and no file',
      Corrupt: 'UserError: hw.zip cannot be read: it is damaged, cut short or not a zip file',
      Locked: 'ambiguous: hw.zip/dragon.cpp cannot be read: it is protected by a password',
      Rar: expect.stringMatching(/^ambiguous: no dragon.h or dragon.cpp was found, but hw.rar cannot be read/),
      Escape: 'UserError: dragon.cpp cannot be read: its path leads outside the archive',
      link: 'UserError: only online text or a link was handed in, and no file',
      'by-mail': 'UserError: by-mail.7z cannot be read: only zip and tar archives are opened, so unpack it by hand',
    });
  });

  test('a stray file gives a warning, in a wrapper too', async () => {
    const { warnings } = await classOf({ 'marks.csv': '', ...under('lab/', { ...LAYOUTS.Canvas, 'dragon.cpp': '' }) });
    expect(warnings).toEqual([
      'marks.csv is left out: it belongs to no student',
      'lab/dragon.cpp is left out: it belongs to no student',
    ]);
  });

  test('a student called test does not turn a wrapped class into one project', async () => {
    const files = under('lab/', { ...work('ann/'), ...work('bo/'), ...work('cy/'), ...work('test/') });
    expect(Object.keys(await outcomesOf(files))).toEqual(['ann', 'bo', 'cy', 'test']);
  });

  test('links are reported and never followed', async () => {
    const { path } = project({ ...work('in/ann/', 'A'), 'in/bo/dragon.h': '', ...work('in/cy/', 'C') });
    symlinkSync('../ann/dragon.cpp', path('in/bo/dragon.cpp'));
    symlinkSync('.', path('in/cy/loop'));
    symlinkSync('ann', path('in/di'));
    symlinkSync('in', path('typed'));
    const refusal = 'cannot be read: it is a symbolic link, and links are not followed';
    expect(await outcomesAt(path('typed'))).toEqual({
      ann: 'A',
      bo: `ambiguous: dragon.cpp ${refusal}`,
      cy: 'C',
      di: `UserError: di ${refusal}`,
    });
  });

  test.each([
    [{}, '.', /no students: .* found nothing/],
    [work(''), '.', /found only dragon.cpp and dragon.h. For one student, use --submission/],
    [{}, 'gone', /gone: cannot be read: no such file or folder/],
    [{ 'a.zip': 'text' }, 'a.zip', /a.zip: cannot be read: it is damaged/],
    [{ 'a.rar': 'Rar!' }, 'a.rar', /a.rar: expected a folder, or a .zip, .tar or .tar.gz file/],
  ])('no class at all is an error: %#', async (files, path, message) => {
    await expect(findSubmissions(project(files).path(path))).rejects.toThrow(message);
  });
});

(existsSync('/proc/self/fd') ? test : test.skip)('a zipped class of 300 leaves no file open', async () => {
  const students = Array.from({ length: 300 }, (_, i) => [`s${i}_${i + 1}_9_hw.zip`, zip(work('', `code ${i}`))]);
  const path = project({ 'a.zip': zip(Object.fromEntries(students)) }).path('a.zip');
  const before = readdirSync('/proc/self/fd').length;
  expect(await outcomesAt(path)).toEqual(Object.fromEntries(students.map((_, i) => [`s${i}`, `code ${i}`])));
  expect(readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(before);
});
