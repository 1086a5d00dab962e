import fc from 'fast-check';
import { stringify } from 'yaml';
import { findSubmissions } from '../../src/submissions/class';
import { project } from '../support/project';
import { outcomesAt, tgz, under, work, zip } from './support';

const classOf = (files, options = {}) => findSubmissions(project(files).root, options);
const namesIn = async (files, options = {}) => (await classOf(files, options)).submissions.map(({ name }) => name);
const each = (paths, content = 'code') => Object.fromEntries(paths.map((path) => [path, content]));
const zips = (names) => each(names, zip(work('')));
const REPORTS = each(['results.json', 'results.csv', 'junit.xml', 'summary.md', 'index.html', 'feedback/ann.txt']);

describe('the layout line', () => {
  test.each([
    [each(['ann/a.py', 'bo/a.py']), 'a folder or archive for each student; 2 students'],
    [each(['ann.py', 'bo.c', 'cy.java']), 'a file for each student; 3 students'],
    [each(['ann_1_901_a.py']), 'a Canvas download; 1 student'],
    [
      each(['L1/Ann_1_assignsubmission_file/a.py', 'L2/Bo_2_assignsubmission_file/a.py', 'cy/a.py']),
      'a Moodle download and a folder or archive for each student, in 2 sections (L1 and L2); 3 students',
    ],
  ])('%#', async (files, line) => {
    expect((await classOf(files)).layoutLine).toBe(`Layout: ${line}`);
  });
});

describe('names that only look like Canvas', () => {
  test.each([
    [['lab_1_2011230_ann', 'lab_1_2011231_bo', 'lab_1_2011232_cy']],
    [['lab_1_2011230_ann', 'lab_2_2011231_bo']],
    [['Lab1_cy', 'lab_1_2011230_ann', 'lab_1_2011231_bo']],
  ])('%j are a student each', async (names) => {
    expect(await namesIn(zips(names.map((name) => `${name}.zip`)))).toEqual(expect.arrayContaining(names));
  });

  test('students who each uploaded two zips stay whole', async () => {
    expect(await namesIn(zips(['ann_1_7_a.zip', 'ann_1_8_b.zip', 'bo_2_9_a.zip', 'bo_2_10_b.zip']))).toEqual([
      'ann',
      'bo',
    ]);
  });

  test("a student's own numbered files do not make a section", async () => {
    const files = each(['ann/leeann_42_9001_a.py', 'bo/q_1_2_a.py', 'bo/q_1_3_b.py', 'bo/q_1_4_c.py', 'cy/a.py']);
    expect(await namesIn(files)).toEqual(['ann', 'bo', 'cy']);
  });
});

describe("Canvas's groups", () => {
  test.each([
    [
      ['team_1_42_9001_a.py', 'team_2_43_9002_a.py'],
      ['team_1 42', 'team_2 43'],
    ],
    [
      ['red_1_42_9001_a.py', 'blue_2_43_9002_a.py'],
      ['blue_2 43', 'red_1 42'],
    ],
    [
      ['lab_101_LATE_4200_9001_a.py', 'leeann_4300_9002_a.py'],
      ['lab_101 4200', 'leeann 4300'],
    ],
    [
      ['leeann_4200_9001_2011230_a.py', 'hobo_4300_9002_2011231_a.py'],
      ['hobo 4300', 'leeann 4200'],
    ],
    [
      ['leeann_42_9001_2011230_a.py', 'hobo_43_9002_a.py'],
      ['hobo 43', 'leeann 42'],
    ],
    [
      ['team_1_42_9001_a.py', 'team_1_42_9002_b.h', 'team_2_43_text.html'],
      ['team_1 42', 'team_2 43'],
    ],
  ])('%j', async (names, owners) => {
    const { submissions } = await classOf(each(names));
    expect(submissions.map(({ name, lms }) => `${name} ${lms.id}`)).toEqual(owners);
  });
});

describe('a doubtful layout stops, and --layout settles it', () => {
  test.each([
    [each(['lab_1_2011230_ann.py', 'lab_1_2011231_bo.py']), 'files', ['lab_1_2011230_ann', 'lab_1_2011231_bo']],
    [each(['lab_1_2011230_ann.py', 'lab_1_2011231_bo.py']), 'canvas', ['lab']],
    [each(['mon/ann/a.py', 'mon/bo/a.py', 'tue/cy/a.py', 'tue/di/a.py']), 'sections', ['ann', 'bo', 'cy', 'di']],
    [each(['ann/v1/a.py', 'ann/v2/a.py', 'bo/old/a.py', 'bo/new/a.py']), 'folders', ['ann', 'bo']],
    [each(['L01/ann.py', 'L01/bo.py', 'L02/cy.py', 'L02/di.py']), 'sections', ['ann', 'bo', 'cy', 'di']],
    [each(['lab/ann/a.py', 'lab/bo/a.py', 'lab/x.py', 'lab/y.py']), 'folders', ['ann', 'bo']],
    [each(['lab/ann.py', 'lab/bo.py', 'lab/cy.py']), 'files', ['ann', 'bo', 'cy']],
    [each(['lab/ann.py', 'lab/bo.py', 'lab/cy.py']), 'folders', ['lab']],
    [each(['a_x.py', 'a_y.py', 'b_x.py', 'b_y.py']), 'files', ['a_x', 'a_y', 'b_x', 'b_y']],
    [
      each([...'abcdefghijklmnopqrst'].map((name, at) => `day${at % 2}/${name}.py`)),
      'sections',
      [...'abcdefghijklmnopqrst'],
    ],
    [each(['main.py', 'util.py']), 'files', ['main', 'util']],
    [each(['src/a.c', 'include/a.h']), 'folders', ['include', 'src']],
    [each(['ann.py', 'bo.py', 'cy/a.py']), 'files', ['ann', 'bo', 'cy']],
  ])('%#', async (files, layout, names) => {
    await expect(classOf(files)).rejects.toThrow(new RegExp(`cannot tell whose work is whose.*--layout ${layout}`));
    expect(await namesIn(files, { layout })).toEqual(names);
  });

  test.each(['moodle', 'canvas', 'gradescope', 'files'])(
    '--layout %s is refused for a class that has no such names',
    async (layout) => {
      await expect(classOf(each(['ann/a.py', 'bo/a.py']), { layout })).rejects.toThrow('no students: expected a');
    },
  );
});

test.each([
  [['src/main/java/app/Main.java', 'src/main/java/util/Sum.java', 'build.gradle.kts']],
  [['src/main/java/Main.java', 'src/main/resources/setup.sql']],
  [['src/main/java/Main.java', 'src/test/java/Main.java']],
  [['pom.xml', 'src/main/java/Main.java', 'target/classes/Main.java']],
])("a class of one, in Maven's layout, is one student: %j", async (paths) => {
  expect(await namesIn(under('ann/', each(paths)))).toEqual(['ann']);
  expect(await namesIn({ 'ann.zip': zip(each(paths)) })).toEqual(['ann']);
});

describe('sections', () => {
  test('that are named as such need no flag, and tell namesakes apart', async () => {
    const files = each(['L01/ann/a.py', 'L01/bo/a.py', 'L02/ann/a.py', 'L02/di/a.py']);
    expect(await namesIn(files)).toEqual(['ann (L01)', 'ann (L02)', 'bo', 'di']);
  });

  test('a folder of late work is not one student', async () => {
    expect(await namesIn(each(['ann/a.py', 'bo/a.py', 'late/cy/a.py', 'late/di/a.py']))).toEqual([
      'ann',
      'bo',
      'cy',
      'di',
    ]);
  });

  test("students' folders for each question are no sections", async () => {
    expect(await namesIn(each(['ann/q1/a.py', 'ann/q2/a.py', 'bo/q1/a.py', 'bo/q2/a.py']))).toEqual(['ann', 'bo']);
  });

  test('a student in two downloads is one student, with no mark if the work differs', async () => {
    const download = (text) => ({
      ...work('Ann_1_assignsubmission_file/', 'A'),
      ...work('Bo_2_assignsubmission_file/', text),
    });
    expect(await outcomesAt(project({ 'a.zip': zip(download('1')), ...under('b/', download('2')) }).root)).toEqual({
      Ann: 'A',
      Bo: 'UserError: the work in a.zip/ and b/ differs; keep the one that counts',
    });
  });
});

describe('what is no student', () => {
  test('source and archives are strays, and documents only warnings', async () => {
    const files = each(['lab/ann/a.py', 'lab/bo/a.py', 'lab/cy.py', 'lab/notes.pdf', 'marks.csv']);
    const { submissions, strays, warnings } = await classOf(files);
    expect([submissions.length, strays, warnings.length]).toEqual([2, ['lab/cy.py'], 3]);
  });

  test('a script beside a wrapped download does not make it one project', async () => {
    const download = zip(each(['Ann_1_assignsubmission_file/a.py', 'Bo_2_assignsubmission_file/a.py']));
    const { submissions, strays } = await classOf({ 'lab/run.sh': '', 'lab/all.zip': download });
    expect([submissions.map(({ name }) => name), strays]).toEqual([['Ann', 'Bo'], ['lab/run.sh']]);
  });

  test.each(['', 'reports/', 'old run/', 'ann/reports/'])('our reports in "%s"', async (folder) => {
    const found = await classOf({ ...each(['ann/a.py', 'bo/a.py']), ...under(folder, REPORTS) });
    expect([found.submissions.map(({ name }) => name), found.warnings]).toEqual([['ann', 'bo'], []]);
    expect((await found.submissions[0].list()).files.map(({ path }) => path)).toEqual(['a.py']);
  });

  test('the reports of an interrupted run, and of grade similar', async () => {
    const files = each([
      'ann/a.py',
      'bo/a.py',
      'cut/.grade-manifest.json',
      'cut/feedback/a.txt',
      'pairs/similarity.html',
    ]);
    expect(await namesIn(files)).toEqual(['ann', 'bo']);
  });

  test('a student who has reports beside the source is kept', async () => {
    expect(await namesIn({ ...each(['ann/a.py', 'bo/a.py']), ...under('ann/', REPORTS) })).toEqual(['ann', 'bo']);
  });

  test('ignored paths, and folders that hold nothing else', async () => {
    const { root, path } = project(each(['ann/a.py', 'bo/a.py', 'hw/cases/a.in', 'solution.py']));
    const found = await findSubmissions(root, { ignore: [path('hw/cases'), path('solution.py'), path('gone'), root] });
    expect([found.submissions.map(({ name }) => name), found.strays]).toEqual([['ann', 'bo'], []]);
  });
});

describe('a Gradescope export', () => {
  const METADATA = `---
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: 0042
    :email: ann@example.com
  - :name: !binary |-
      xJDDoG8=
    :sid:
  :created_at: 2026-04-26 17:34:00.861687000 Z
  :results:
    output: |-
      :submitters: "
  :history:
  - :submitters:
    - :name: Somebody Else
submission_12:
  :submitters:
  - :name: 'No'
  :created_at: 2026-04-26 17:34:00
`;
  const exported = (metadata) => under('export/', { 'submission_metadata.yml': metadata, ...work('submission_11/') });

  test.each([
    ['as it is', METADATA],
    ['with CRLF and a byte order mark', `\uFEFF${METADATA.replaceAll('\n', '\r\n')}`],
  ])('gives names, members and times, %s', async (_, metadata) => {
    const { submissions, warnings } = await classOf(exported(metadata));
    const members = [{ name: 'Ann Lee', id: '0042', email: 'ann@example.com' }, { name: 'Đào' }];
    expect(submissions.map(({ name, lms }) => [name, lms])).toEqual([
      ['Ann Lee & Đào', { system: 'gradescope', id: '11', members, submittedAt: '2026-04-26T17:34:00Z' }],
      ['No', { system: 'gradescope', id: '12', members: [{ name: 'No' }] }],
    ]);
    expect(warnings).toEqual([]);
    await expect(submissions[1].list()).rejects.toThrow('submission_12 is not in the export');
  });

  test.each([
    [METADATA.replace('submission_12', 'submission_11'), 'submission_metadata.yml:17: Map keys must be unique'],
    ['', 'submission_metadata.yml:1: expected an entry for each submission'],
    ['submission_11: 3\n', '"submission_11" has no list of :submitters:'],
  ])('bad metadata is refused: %#', async (metadata, message) => {
    await expect(classOf(exported(metadata))).rejects.toThrow(message);
  });

  test('fuzz: mangled metadata gives students or an error that names the file', async () => {
    const { root, write } = project(exported(''));
    const added = fc.constantFrom('', ':', '\n', ' ', '-', '"', '*a', '&a ', '[', '\t', '!');
    await fc.assert(
      fc.asyncProperty(fc.nat(METADATA.length), fc.nat(9), added, async (at, cut, text) => {
        write(exported(METADATA.slice(0, at) + text + METADATA.slice(at + cut)));
        const result = await findSubmissions(root).then(({ layoutLine }) => layoutLine, String);
        expect(result).toMatch(/^Layout: a Gradescope export|submission_metadata\.yml/);
      }),
    );
  });
});

describe('every layout gives each student back', () => {
  const ODD = [
    "O'Neil",
    'Nguyễn',
    '李雷',
    '$(x)',
    'test',
    'bin',
    'lib',
    'src',
    'reports',
    'late',
    '7',
    '42',
    'a.b',
    '-r',
    '=1',
    'ann',
  ];
  const name = fc.array(fc.constantFrom(...ODD), { minLength: 1, maxLength: 3 }).map((words) => words.join(' '));
  // Two plain names, since a class of nothing but src, lib and bin is rightly doubted.
  const names = fc.uniqueArray(name, { minLength: 1, maxLength: 5 }).map((odd) => ['Jo Poe', 'Al Roe', ...odd]);
  const forCanvas = (text) => `x${text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')}`;
  const moodle = (text, at) => `${text}_${at + 1}_assignsubmission_file`;

  /** The files of student `at`, whose work is that number. */
  const BUILDERS = {
    folders: (text, at) => ({ [`${text}/sum.py`]: at }),
    archives: (text, at) =>
      at % 2 ? { [`${text}.zip`]: zip({ 'hw/sum.py': at }) } : { [`${text}.tgz`]: tgz({ 'sum.py': at }) },
    'numbered zips': (text, at) => ({ [`lab_1_201123${at}_${text}.zip`]: zip({ 'sum.py': at }) }),
    files: (text, at) => ({ [`${text}.py`]: at }),
    Moodle: (text, at) => ({ [`${moodle(text, +at)}/sum.py`]: at }),
    'flat Moodle': (text, at) => ({ [`${moodle(text, +at)}_sum.py`]: at }),
    'Moodle sections': (text, at) => ({ [`day ${at % 2}/${moodle(text, +at)}_/sum.py`]: at }),
    Canvas: (text, at) => ({ [`${forCanvas(text)}${at}${at % 2 ? '_LATE' : ''}_40${at}_900${at}_sum-2.py`]: at }),
    'Canvas groups': (text, at) => ({ [`${forCanvas(text)}_${+at + 1}_40${at}_900${at}_sum.py`]: at }),
    Gradescope: (_, at) => ({ [`submission_${at}/sum.py`]: at }),
  };
  const NAMED = {
    'numbered zips': (text, at) => `lab_1_201123${at}_${text}`,
    Canvas: (text, at) => `${forCanvas(text)}${at}`,
    'Canvas groups': (text, at) => `${forCanvas(text)}_${at + 1}`,
  };
  const PACKINGS = {
    folder: (files) => under('in/', files),
    zip: (files) => ({ 'in.zip': zip(files) }),
    'wrapped zip': (files) => ({ 'in.zip': zip(under('in/', { ...files, 'notes.pdf': '' })) }),
    'wrapped tar': (files) => ({ 'in.tgz': tgz(under('in/', files)) }),
    'zip in a folder': (files) => ({ 'in/download.zip': zip(files), 'in/grades.csv': '' }),
    'second run': (files) => under('in/', { ...files, ...under('out/', REPORTS) }),
  };

  test.each(Object.keys(BUILDERS))('%s', async (layout) => {
    const packings = Object.keys(PACKINGS).filter((packing) => layout !== 'files' || packing !== 'zip in a folder');
    const property = fc.asyncProperty(names, fc.constantFrom(...packings), async (people, packing) => {
      const files = Object.assign({}, ...people.map((text, at) => BUILDERS[layout](text, String(at))));
      if (layout === 'Gradescope') {
        const records = people.map((text, at) => [`submission_${at}`, { ':submitters': [{ ':name': text }] }]);
        files['submission_metadata.yml'] = stringify(Object.fromEntries(records));
      }
      const packed = PACKINGS[packing](files);
      const { submissions, strays } = await findSubmissions(project(packed).path(Object.keys(packed)[0].split('/')[0]));
      const found = {};
      for (const submission of submissions) {
        found[submission.name] = await Promise.all(
          (await submission.list()).files.map(async (file) => String(await file.read())),
        );
      }
      expect(found).toEqual(
        Object.fromEntries(people.map((text, at) => [NAMED[layout]?.(text, at) ?? text, [String(at)]])),
      );
      expect(strays).toEqual([]);
    });
    await fc.assert(property, { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 8) });
  });
});
