import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { feedbackZip } from '../../src/reports/gradebooks/feedback-zip';
import { handInsOf } from '../../src/reports/gradebooks/lateness';
import { withSummary } from '../../src/reports/gradebooks/moodle-import';
import { fillGradebook, readLmsGradebook } from '../../src/reports/lms-gradebook';
import { studentsCalled } from '../../src/submissions/match';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

const DATE = '"Monday, 3 March 2025, 11:59 PM"';
const HEADER =
  'Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments';

const folder = project();
const subject = (name, score, lms = undefined, more = {}) => ({ name, score, maxScore: 10, cases: [], lms, ...more });
const moodle = (id) => ({ system: 'moodle', id });

/** What Moodle shows of a cell, and gives back in the next download. */
const decoded = (cell) => cell.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

function row(
  id,
  name,
  { status = 'Submitted for grading', group = '', grade = '', free = 'Yes', graded = '-', feedback = '' } = {},
) {
  return `Participant ${id},${name},s${id}@example.com,${status},${group},${grade},10.00,${free},${DATE},${graded},${feedback}`;
}

function bookOf(content) {
  folder.write({ 'book.csv': Array.isArray(content) ? [HEADER, ...content].join('\n') : content });
  return readLmsGradebook(folder.path('book.csv'), {});
}

function fill(content, subjects, summaryOf = undefined) {
  const book = bookOf(content);
  const { csv, warnings } = fillGradebook(book, { subjects }, summaryOf);
  const rows = parse(csv).slice(1);
  return { csv, grades: rows.map((cells) => cells[book.column]), last: rows.map((cells) => cells.at(-1)), warnings };
}

describe('teams', () => {
  test("each member gets the team's mark, and the group's id is nobody's", () => {
    const rows = [
      row(7, 'Ann Lee', { group: '2' }),
      row(8, 'Bo Ho', { group: "R&D_1's" }),
      row(9, 'Cy An', { group: '2' }),
      row(3, 'Di Bo', { group: 'Default group' }),
    ];
    const subjects = [
      subject('2', 9, moodle('8')),
      subject('RD 1s', 4, moodle('7')),
      subject('Default group', 1, moodle('')),
    ];
    expect(fill(rows, subjects)).toMatchObject({ grades: ['9', '4', '9', '1'], warnings: [] });
  });

  test('a team may have the name of a member', () => {
    const rows = [row(1, 'Ann', { group: 'Ann' }), row(2, 'Bo', { group: 'Ann' })];
    expect(fill(rows, [subject('Ann', 5, moodle('2'))]).grades).toEqual(['5', '5']);
    expect(fill(rows, [subject('Ann', 5, moodle('1'))]).grades).toEqual(['5', '5']);
  });

  test.each([
    [[row(7, 'Ann Lee')], [subject('Red', 5, moodle('7'))], 'if this is a team, the sheet needs its Group column'],
    [
      [row(1, 'Ann', { group: 'a_b' }), row(2, 'Bo', { group: 'a b' })],
      [subject('a b', 5, moodle('1'))],
      'both fit that folder',
    ],
    [
      [row(1, 'Ann', { group: 'Red' })],
      ['1', '2'].map((id) => subject(`Red (${id})`, 5, { ...moodle(id), name: 'Red' })),
      'also matches',
    ],
  ])('nothing is filled in when in doubt: %#', (rows, subjects, reason) => {
    const { grades, warnings } = fill(rows, subjects);
    expect([grades.join(''), warnings.at(-1)]).toEqual(['', expect.stringContaining(reason)]);
  });

  test("Gradescope's members are found by address, or else by name", () => {
    const members = [{ name: 'Annie', email: 'S1@example.com' }, { name: 'Bo Ho' }, { name: 'Zed' }];
    const { grades, warnings } = fill(
      [row(1, 'Ann Lee'), row(2, 'Bo Ho')],
      [subject('team', 6, { system: 'gradescope', id: '2', members })],
    );
    expect([grades, warnings]).toEqual([['6', '6'], [expect.stringContaining('no mark is filled in for Zed')]]);
  });

  test("a Canvas group's mark goes to each row that a Group column puts in it, and the upload lacks that column", () => {
    const sheet =
      'Student,ID,Group,Section,Lab (1)\nPoints Possible,,,,10\nAnn,42,Team #1,A,\nBo,43,Team 2,A,\nCy,44,Team #1,A,\n';
    const subjects = [
      subject('team1', 5, { system: 'canvas', id: '44' }),
      subject('bo', 7, { system: 'canvas', id: '43' }),
    ];
    expect(fill(sheet, subjects)).toMatchObject({
      csv: 'Student,ID,Section,Lab (1)\nPoints Possible,,,10\nAnn,42,A,5\nBo,43,A,7\nCy,44,A,5\n',
      warnings: [],
    });
  });

  test("a Canvas group's mark goes to the member in its name, and no row of a team mate can clear it", () => {
    const sheet = 'Student,ID,Section,Lab (1)\nPoints Possible,,,10\n"Doe, Jane",42,A,\nBo,43,A,\nCy,44,A,2\n';
    expect(fill(sheet, [subject('team_1', 5, { system: 'canvas', id: '42' })])).toMatchObject({
      csv: 'Student,ID,Section,Lab (1)\nPoints Possible,,,10\n"Doe, Jane",42,A,5\n',
      warnings: [
        expect.stringMatching(/team_1 may be the work of a group.*Canvas gives it to the others. Of Bo and Cy/),
      ],
    });
    const excused = fill(sheet.replace('42,A,', '42,A,EX'), [subject('team_1', 5, { system: 'canvas', id: '42' })]);
    expect(excused.warnings[0]).toContain('is excused, so the others in team_1 get no mark');
  });
});

describe('what the teacher is told', () => {
  const told = (fields, more = {}) => fill([row(1, 'Ann', fields)], [subject('Ann', 1, moodle('1'), more)]);

  test.each([
    [{}, []],
    [{ grade: '1E+00', graded: '-' }, []],
    [{ grade: '3.00', graded: DATE }, [':2: Ann had the grade 3.00, which the copy replaces with 1']],
    [{ grade: '3', graded: '"Montag, 3. März 2025, 23:59"' }, ['had the grade 3', 'Moodle will skip the rows of Ann']],
    [{ feedback: 'Hello' }, ['unless you tick "Allow updating records that have been modified more recently']],
    [{ status: 'Draft (not submitted)' }, [':2: Ann gets a mark for a draft']],
    [{ free: 'No' }, ['locked or overridden, so Moodle will skip the row']],
  ])('%j', (fields, warnings) => {
    expect(told(fields).warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
  });

  test('Moodle 5 may charge again for lateness that has cost marks', () => {
    const late = (marks) => told({}, { adjustments: [{ kind: 'late', item: 'lateness', marks }] }).warnings;
    expect([late(-1), late(0)]).toEqual([[expect.stringContaining('already taken off for Ann. Moodle 5')], []]);
  });

  test('a mark above the maximum is one that Moodle skips', () => {
    expect(told({}, { score: 11 }).warnings).toEqual([expect.stringContaining('11, which is out of range')]);
  });

  test('a student with an unmarked item is left out and listed', () => {
    expect(told({}, { unmarked: ['style'] })).toMatchObject({
      grades: [''],
      warnings: [expect.stringContaining('no mark is filled in yet for Ann')],
    });
  });

  test('a half is rounded up, although the double is just below it', () => {
    expect(told({}, { score: 1.005 }).grades).toEqual(['1.01']);
  });
});

test('Windows-1252 cells stay as they read', () => {
  const bytes = Buffer.from(
    `${HEADER}\n${row(1, '\x8aimon O\x92Neil', { feedback: '\x935\x80\x94 \x96 \xe9\x9f' })}`,
    'latin1',
  );
  expect(fill(bytes, [subject('Šimon O’Neil', 2)])).toMatchObject({ grades: ['2'], last: ['“5€” – éŸ'] });
});

describe('a translated worksheet', () => {
  const GERMAN = [
    [
      'ID',
      'Name',
      'Status',
      'Gruppe',
      'Bewertung',
      'Bestwertung',
      'Änderbar',
      'Geändert (Abgabe)',
      'Geändert (Bewertung)',
      'Feedback',
    ],
    ['Teilnehmer/in1', 'Ann', 'Abgegeben', 'Rot', '', '20.00', 'Ja', '"Montag, 3. März 2025, 23:59"', '-', ''],
    ['Teilnehmer/in2', 'Bo', 'Abgegeben', 'Rot', '', '20.00', 'Ja', '"Montag, 3. März 2025, 23:59"', '-', ''],
  ];
  const inOrder = (order) => GERMAN.map((cells) => order.map((column) => cells[column]).join()).join('\n');
  const team = [subject('Rot', 5, moodle('2'))];
  const ORDER = [...GERMAN[0].keys()];

  test('takes teams and summaries', () => {
    expect(fill(inOrder(ORDER), team, () => 'ok')).toMatchObject({
      grades: ['10', '10'],
      last: Array(2).fill('[Automatic feedback: ok; scaled from 10 marks to 20, the grade is 10]'),
    });
  });

  test('may have the dates of an override before the grade, but not those of the last changes', () => {
    const date = '"Montag, 1. März 2027, 23:59"';
    const sheet = (headings, cells) => `Kennung,Name,${headings},Kommentar\nTeilnehmer/in1,Ann,${cells},\n`;
    const ann = [subject('Ann', 5, moodle('1'))];
    const withOverride = sheet(
      'Beginn,Frist,Ende,Punkte,Höchstwert,Abgegeben,Benotet',
      `${date},${date},,,20,${date},-`,
    );
    expect(fill(withOverride, ann, () => 'ok')).toMatchObject({
      grades: ['10'],
      last: [expect.stringContaining('ok')],
    });
    expect(() => fill(sheet('Abgegeben,Benotet,Punkte,Höchstwert', `${date},-,,20`), ann)).toThrow("Moodle's order");
  });

  test('under anonymous grading, which has no names, is matched by id', () => {
    const { grades } = fill(inOrder([0, 2, 4, 5, 6, 7, 8, 9]), [subject('Teilnehmerin', 5, moodle('2'))]);
    expect(grades).toEqual(['', '10']);
  });

  test('fuzz: in any order of columns it is filled in rightly, or refused', () => {
    const swap = fc.tuple(fc.nat(9), fc.nat(9)).map(([a, b]) => ORDER.with(a, b).with(b, a));
    fc.assert(
      fc.property(fc.oneof(swap, fc.shuffledSubarray(ORDER, { minLength: 10 })), (order) => {
        let csv;
        try {
          ({ csv } = fill(inOrder(order), [subject('Ann', 5, moodle('1'))], () => 'ok'));
        } catch (error) {
          return /not in Moodle's order|--gradebook-column/.test(error.message);
        }
        const [ann] = parse(csv, { columns: true });
        return ann.Bewertung === '10' && /^$|Automatic/.test(ann.Feedback) && ann['Geändert (Bewertung)'] === '-';
      }),
    );
  });
});

describe("Moodle's feedback column", () => {
  test.each([
    ['', '[Automatic feedback: new]'],
    ['Good work', 'Good work [Automatic feedback: new]'],
    ['<p>Hi [Automatic feedback: old] see [1]</p>', '<p>Hi [Automatic feedback: new] see [1]</p>'],
    ['[Automatic feedback: old]', '[Automatic feedback: new]'],
  ])('%j becomes %j', (cell, expected) => {
    expect(withSummary(cell, 'new')).toBe(expected);
  });

  test('a summary stays text', () => {
    expect(withSummary('', '<b>&\n] a[b[0]]')).toBe(
      '[Automatic feedback: &#60;b&#62;&#38; ］ a&#91;b&#91;0&#93;&#93;]',
    );
  });

  test('fuzz: a summary with brackets is replaced after Moodle has decoded it', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom('[', ']', 'a', ' '), maxLength: 30, size: 'max' }), (first) => {
        const downloaded = `${decoded(withSummary('See [1]', first))} and [2]`;
        expect(withSummary(downloaded, 'new')).toBe('See [1] [Automatic feedback: new] and [2]');
      }),
    );
  });

  test("fuzz: a second run leaves the teacher's words and one summary", () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), fc.string(), (words, first, second) => {
        expect(withSummary(withSummary(words, first), second)).toBe(withSummary(words, second));
        expect(withSummary(words, second).startsWith(words)).toBe(true);
      }),
    );
  });
});

describeWith('php')("PHP's fgetcsv, as Moodle calls it", () => {
  const READ = String.raw`while ($row = fgetcsv(STDIN, 0, ',', '"', '\\')) $rows[] = $row; echo json_encode($rows);`;

  test("reads the worksheet whole, whatever a summary or a teacher's comment holds", () => {
    const text = fc.string({ unit: fc.constantFrom('\\', '"', ',', '\n', ' ', 'a', 'é') });
    const texts = [
      ['', String.raw`missing \" in "a\"`],
      ['C:, or C:\\', ''],
      ...fc.sample(fc.tuple(text, text), { numRuns: 400, seed: 1 }),
    ];
    const sheet = stringify([
      ['Identifier', 'Grade', 'Maximum grade', 'Feedback comments'],
      ...texts.map(([comment], id) => [`Participant ${id}`, '', '10', comment]),
    ]);
    // Every other row has no submission, and so keeps its comment alone.
    const subjects = texts.flatMap((_, id) => (id % 2 === 0 ? [subject(`s${id}`, 5, moodle(`${id}`))] : []));
    const { csv } = fill(sheet, subjects, ({ lms }) => texts[lms.id][1]);
    const rows = JSON.parse(execFileSync('php', ['-n', '-r', READ], { input: csv, encoding: 'utf8' }));
    expect(rows.slice(1).map((cells) => cells.map(decoded))).toEqual(
      texts.map(([comment, summary], id) => {
        const ours = `${comment && ' '}[Automatic feedback: ${summary.replace(/\s+/g, ' ')}]`;
        return [`Participant ${id}`, id % 2 === 0 ? '5' : '', '10', id % 2 === 0 ? comment + ours : comment];
      }),
    );
  });
});

describe('lateness', () => {
  const handIn = (status) =>
    handInsOf([subject('Ann', 1, moodle('1'))], bookOf([row(1, 'Ann', { status })])).get('Ann');

  test.each([
    ['Submitted for grading - Graded', 0],
    ['Submitted for grading - 2 days 3 hours late - Graded', 183_600],
    ['Submitted for grading - 1 min 5 secs late', 65],
    ['No submission - Assignment is overdue by: 3 days', undefined],
  ])('%s', (status, seconds) => {
    expect(handIn(status).lateSeconds).toBe(seconds);
  });

  test("Moodle's time is passed on as written, and never as an instant", () => {
    expect(handIn('Abgegeben - 2 Tage zu spät')).toEqual({ timeAsWritten: DATE.slice(1, -1) });
  });

  test('a team whose rows differ is only flagged', () => {
    const book = bookOf([
      row(1, 'Ann', { group: 'Red', status: 'Submitted - 1 day late' }),
      row(2, 'Bo', { group: 'Red' }),
    ]);
    expect(handInsOf([subject('Red', 1, moodle('9'))], book).get('Red')).toEqual({
      isFlaggedLate: true,
      timeAsWritten: expect.any(String),
    });
  });

  test('downloads give a flag or an instant', () => {
    const subjects = [
      subject('a', 1, { system: 'canvas', id: '1', late: true }),
      subject('b', 1, { system: 'gradescope', id: '1', submittedAt: '2026-04-26T17:34:00Z' }),
    ];
    expect([...handInsOf(subjects).values()]).toEqual([
      { isFlaggedLate: true },
      { submittedAt: '2026-04-26T17:34:00Z' },
    ]);
  });
});

describe('the feedback zip', () => {
  function zipped(subjects) {
    const { bytes, warnings } = feedbackZip({ subjects }, ({ name }) => `For ${name}`);
    return {
      files: Object.fromEntries(
        Object.entries(unzipSync(bytes)).map(([name, text]) => [name, String(Buffer.from(text))]),
      ),
      warnings,
    };
  }

  test("has Moodle's names, and lists who is left out", () => {
    const subjects = [
      subject('Đào (12)', 1, { ...moodle('12'), name: 'Đào' }),
      subject('Default group', 1, moodle('')),
      subject('Bo', 0, moodle('13'), { ungraded: 'two versions' }),
      subject('mail', 1),
    ];
    expect(zipped(subjects)).toEqual({
      files: { 'Đào_12_assignsubmission_file_feedback.txt': '\uFEFFFor Đào (12)' },
      warnings: ['Default group', 'Bo', 'mail'].map((name) =>
        expect.stringMatching(`^${name} .*not in the feedback zip`),
      ),
    });
  });

  test('is not made for a class from anywhere else', () => {
    expect(feedbackZip({ subjects: [subject('ann', 1)] }, String)).toBeUndefined();
  });

  test("fuzz: whatever the name, each site reads the download's ids from it", () => {
    const name = fc.string({ unit: fc.constantFrom('_', '1', '7', ' ', '.', '~', '/', 'a', 'é', '\n') });
    fc.assert(
      fc.property(name, (text) => {
        const [forMoodle] = Object.keys(zipped([subject(text, 1, moodle('12'))]).files);
        expect(forMoodle).toMatch(/^[^_/.~][^_/]*_12_assignsubmission_file_feedback\.txt$/);
        const [forCanvas] = Object.keys(
          zipped([subject(text, 1, { system: 'canvas', id: '42', attachment: '9001' })]).files,
        );
        expect(forCanvas.split('_').filter((part) => /^\d+$/.test(part))).toEqual(['42', '9001']);
      }),
    );
  });
});

test.each([
  ['Lee, Ann', ['Ann Lee']],
  ['Participant 12', ['Ann Lee']],
  ['12', ['Ann Lee']],
  ['li wei', ['Li Wei (1)', 'Li Wei (2)']],
  ['Li Wei (2)', ['Li Wei (2)']],
  ['bo@example.com', ['Bo & Cy']],
  ['Cy', ['Bo & Cy']],
  ['Ánn Lee', []],
  ['', []],
])('a teacher who writes %j means %j', (text, names) => {
  const subjects = [
    subject('Ann Lee', 1, moodle('12')),
    subject('Default group', 1, moodle('')),
    ...['1', '2'].map((id) => subject(`Li Wei (${id})`, 1, { ...moodle(id), name: 'Li Wei' })),
    subject('Bo & Cy', 1, {
      system: 'gradescope',
      id: '5',
      members: [{ name: 'Bo', email: 'bo@example.com' }, { name: 'Cy' }],
    }),
  ];
  expect(studentsCalled(text, subjects).map(({ name }) => name)).toEqual(names);
});
