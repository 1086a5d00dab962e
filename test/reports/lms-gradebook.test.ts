import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { InputError } from '../../src/errors';
import { fillGradebook, readLmsGradebook } from '../../src/reports/lms-gradebook';
import { project } from '../support/project';

const MOODLE = `Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ann O'Neil,Submitted,,100.00,-,"two
lines, ""quoted"""
Participant 12,Nguyễn Văn A,Submitted,,100.00,-,=1+1
`;

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,20.00,(read only)
"Doe, Jane",11,007,jd,A,,
"Roe, Bo",12,008,br,A,,
`;

/** Canvas's upload lacks the last column, which is not the one that is filled, and the students with no mark. */
const uploadOf = (text) =>
  text.startsWith('Student') ? text.replace(/,[^,\n]*$/gm, '').replace(/^".*,\n/gm, '') : text;

const folder = project();
const subject = (name, score, more = {}) => ({ name, score, maxScore: 10, cases: [], ...more });
const from = (system, id) => ({ lms: { system, id } });

function fill(content, subjects = [], column = undefined) {
  folder.write({ 'book.csv': content });
  const { csv, warnings } = fillGradebook(readLmsGradebook(folder.path('book.csv'), { column }), { subjects });
  return { csv, warnings: warnings.map((warning) => warning.replace(folder.path('book.csv'), '')) };
}

const canvasMarks = (csv) => Object.fromEntries(parse(csv, { from: 4 }).map((row) => [row[1], row[5]]));

describe('Moodle', () => {
  const pair = [subject('Ann', 9.555, from('moodle', '11')), subject('A', 0, from('moodle', '12'))];
  const filled = MOODLE.replace(',,100', ',95.55,100').replace(',,100', ',0,100');

  test('marks are matched by id and scaled, and nothing else changes', () => {
    expect(fill(MOODLE, pair).csv).toBe(filled);
  });

  test.each([
    ['CRLF and a byte order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['tabs', (text) => stringify(parse(text), { delimiter: '\t' })],
    ['a title and empty rows', (text) => `Lab 1\n\n${text},,,,,,\n`],
    ['columns in another order', (text) => stringify(parse(text).map((row) => row.toReversed()))],
    ['headings in capitals', (text) => text.replace(/.*/, (header) => header.toUpperCase())],
  ])('a file saved with %s keeps that form', (_, save) => {
    expect(fill(save(MOODLE), pair).csv).toBe(save(filled));
  });

  test('UTF-16 becomes UTF-8', () => {
    expect(fill(Buffer.from(`\uFEFF${MOODLE}`, 'utf16le'), pair).csv).toBe(`\uFEFF${filled}`);
  });

  test.each([
    'ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in11;Ann;Abgegeben;MARK;20,00\n',
    '标识符;全名;状态;成绩;最高成绩\n参与者11;Ann;已提交;MARK;20,00\n',
  ])('a translated worksheet is known by its shape: %#', (text) => {
    expect(fill(text.replace('MARK', ''), pair).csv).toBe(text.replace('MARK', '19,11'));
  });

  test('a translated worksheet whose shape is unclear needs the column', () => {
    const text = 'ID,Name,Bewerter,Bewertung,Bestwertung\nTeilnehmer/in11,Ann,,20,20\n';
    expect(() => fill(text)).toThrow('give --gradebook-column one of "Bewerter", "Bewertung", "Bestwertung"');
    expect(fill(text, pair, 'bewertung').csv).toContain('Ann,,19.11,20');
  });
});

describe('Canvas', () => {
  const jane = subject('doejane', 7.25, from('canvas', '11'));
  const twoLabs = CANVAS.replace('Current Score', 'Lab 2 (502)').replace('(read only)', '50');

  test('marks are scaled to Points Possible, and whoever is left over is listed', () => {
    expect(fill(CANVAS, [jane, subject('cy', 1, from('canvas', '13'))])).toEqual({
      csv: uploadOf(CANVAS.replace('jd,A,', 'jd,A,14.5')),
      warnings: [
        ':5: Roe, Bo has no submission, so the row is unchanged',
        ': no mark is filled in for cy: no row has that name or the id 13',
      ],
    });
  });

  test.each([
    ['Student,ID,Section', 'Notes', 'Points Possible'],
    ['Teilnehmer,ID,Abschnitt', 'Quiz 0', 'Mögliche Punkte'],
  ])('the upload has only the columns %s and the one that is filled', (student, other, points) => {
    const text = `${student},${other},Quiz (7),Lab (8),Exam (9),Total
${points},,,${other === 'Notes' ? '' : 2},5,20,50,(read only)
"Doe, Jane",11,A,1,3,,40,80
`;
    expect(fill(text, [jane], '8').csv).toBe(`${student},Lab (8)\n${points},,,20\n"Doe, Jane",11,A,14.5\n`);
  });

  test('excused and ungraded students are left out, so that their old cells undo nothing', () => {
    const text = CANVAS.replace('jd,A,', 'jd,A,EX').replace('br,A,', 'br,A,3');
    expect(fill(text, [jane, subject('Bo Roe', 0, { ungraded: 'two versions' })])).toEqual({
      csv: uploadOf(CANVAS),
      warnings: [':5: Roe, Bo was not graded, so the row is unchanged: two versions'],
    });
  });

  test('replacing a grade, or having no maximum, is told', () => {
    const { csv, warnings } = fill('Student,ID,Section,Lab (1)\nJane Doe,11,A,3\n', [jane]);
    expect(csv).toContain('Jane Doe,11,A,7.25');
    expect(warnings).toEqual([
      ':2: Jane Doe had the grade 3, which the copy replaces with 7.25',
      ': it gives no maximum grade, so the marks are not scaled',
    ]);
  });

  test('semicolons go with decimal commas', () => {
    const text = 'Student;ID;Section;Lab (1)\nMögliche Punkte;;;1.001,00\nDoe, Jane;11;A;\n';
    expect(fill(text, [subject('Jane Doe', 5)]).csv).toContain('11;A;500,5');
  });

  test('a row of totals is no student, and a maximum may be written as spreadsheets write it', () => {
    const text = `${CANVAS.replace('20.00', '2.00E+01')}Total,,,,,0,\n`;
    const { csv, warnings } = fill(text, [jane, subject('Bo Roe', 10)]);
    expect([canvasMarks(csv), warnings]).toEqual([{ 11: '14.5', 12: '20', '': '0' }, []]);
  });

  test('with several assignments, the choices are listed', () => {
    expect(() => fill(twoLabs)).toThrow(
      ':1: cannot tell which column to fill; give --gradebook-column one of "Lab 1 (501)", "Lab 2 (502)"',
    );
  });

  test.each(['Lab 2 (502)', 'lab 2', '502'])('%s names a column', (column) => {
    expect(fill(twoLabs, [jane], column).csv).toContain('jd,A,36.25\n');
  });

  test.each(['ID', 'Current Score', 'Lab 9'])('%s cannot be filled', (column) => {
    expect(() => fill(CANVAS, [jane], column)).toThrow(`no column for a grade is named "${column}"`);
  });
});

describe('matching by name', () => {
  test.each(['Jane Doe', 'doe_jane', 'DOE, JANE'])('%s is Doe, Jane', (name) => {
    expect(canvasMarks(fill(CANVAS, [subject(name, 5)]).csv)).toEqual({ 11: '10' });
  });

  test("another system's id is not used", () => {
    expect(canvasMarks(fill(CANVAS, [subject('Bo Roe', 5, from('moodle', '11'))]).csv)).toEqual({ 12: '10' });
  });

  test('an id wins over a name', () => {
    const subjects = [subject('Jane Doe', 1), subject('doejane', 5, from('canvas', '11'))];
    expect(canvasMarks(fill(CANVAS, subjects).csv)).toEqual({ 11: '10' });
  });

  test.each([
    [CANVAS.replace('Roe, Bo', 'Doe, Jane'), [subject('Jane Doe', 5)], 'lines 4 and 5 both have that name'],
    [CANVAS, [subject('Jane Doe', 5), subject('doejane', 6)], 'another submission also matches line 4'],
    [CANVAS, [subject('doejane', 5, from('canvas', '99'))], 'line 4 has that name, but the id 11 and not 99'],
    [MOODLE, [subject('Nguyen Van A', 5)], 'no row has that name'],
  ])('nothing is filled in when in doubt: %#', (text, subjects, reason) => {
    const { csv, warnings } = fill(text, subjects);
    expect(csv).toBe(uploadOf(text));
    expect(warnings.join('\n')).toContain(reason);
  });
});

test.each([
  ['', ':1: expected the header of a Moodle'],
  ['name,mark\nann,3\n', ':1: expected the header of a Moodle'],
  ['PK\x03\x04', 'save it as CSV'],
  ['Identifier,Full name,Grade\n', 'no students'],
  ['Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,Good\n', ':1: this assignment is graded on a scale'],
  [MOODLE.replace('Participant 12', 'Participant 11'), ':4: the id 11 is on line 2 too'],
  [MOODLE.replace('100.00', 'ten'), ':2: the maximum grade "ten" is not a number'],
  [MOODLE.replace('=1+1', '"oops'), ':4: a quote is opened and never closed'],
  [CANVAS.replace('20.00', '"1,000"'), ':3: the maximum grade "1,000" could be 1 or 1000'],
  [CANVAS.replace(',12,', ',1.2E+11,'), ':5: the ID "1.2E+11" is not a whole number'],
  [`${CANVAS}Poe, Cy,13,009,cp,A,1,1\n`, ':6: row has 8 cells, expected 7'],
])('a bad file is refused with its line and cause: %#', (content, message) => {
  expect(() => fill(content)).toThrow(message);
});

test('a mangled file gives a copy or a located error, and never a mark on the wrong row', () => {
  const insert = fc.constantFrom('', ',', ';', '"', '\n', '\r', ' ', '\t', 'x');
  const mangled = fc
    .tuple(fc.constantFrom(MOODLE, CANVAS), fc.nat(220), fc.nat(5), insert)
    .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
  const subjects = ['moodle', 'canvas'].map((system) => subject('x', 3.7, from(system, '11')));
  fc.assert(
    fc.property(mangled, (text) => {
      try {
        const marked = fill(text, subjects)
          .csv.split('\n')
          .filter((line) => /37|7\.4|3\.7/.test(line));
        return marked.every((line) => !/Văn A,Submitted,37|br,A,7/.test(line));
      } catch (error) {
        return error instanceof InputError;
      }
    }),
  );
});
