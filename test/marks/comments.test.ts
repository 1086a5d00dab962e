import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { grade as gradeInProcess } from '../../src';
import { parseAdjustments } from '../../src/marks/adjustments-file';
import { checksumOf } from '../../src/marks/comments';
import { mark } from '../../src/pipeline/mark';
import { feedbackText } from '../../src/reports/feedback';
import { gradescopeJson } from '../../src/reports/gradescope';
import { findSchemaFault } from '../../src/schemas/check';
import { project } from '../support/project';
import { classRun } from '../support/results';

const HEAD = 'student,item,value,reason,file,line,source,checksum\n';
const CODE = 'int n = 3;\n\treturn n;\n';
const CASES = { a: { maxScore: 6 }, 'sums/big': { verdict: 'crash', maxScore: 2 } };

const rowsIn = (text, file = 'a.csv') => parseAdjustments(file, Buffer.from(HEAD + text)).rows;
const stored = (results) => JSON.parse(JSON.stringify(results));

function marked(text, { cases = CASES, fields = {}, code = CODE, other = '' } = {}) {
  const judged = classRun({ Ann: [cases, fields] }, { marking: { rubric: { style: 4 } } });
  const sourcesOf = () => ({ files: [{ path: 'lab/main.c', size: code.length, text: code }] });
  const adjustments = { rows: [...rowsIn(text), ...rowsIn(other, 'b.csv')] };
  const { results, warnings } = mark(judged, { adjustments, sourcesOf });
  expect(findSchemaFault('results', stored(results))).toBeUndefined();
  // Marking stored results again, as `review` and `--student` do, must give the same bytes.
  expect(JSON.stringify(mark(stored(results), { adjustments, sourcesOf }).results)).toBe(JSON.stringify(results));
  const [ann] = results.subjects;
  return { ann, results, warnings, feedback: feedbackText(results, ann) };
}

describe('a deduction', () => {
  test.each([
    ['Ann,style,-0.5,magic,main.c,1\nAnn,style,4\nAnn,Style,-0.5,magic,main.c,2', { score: 9, maxScore: 12 }],
    ['Ann,style,1\nAnn,style,-3,a mess', { score: 6, maxScore: 12 }],
    ['Ann,style,-1,a mess', { score: 6, maxScore: 8, unmarked: ['style'] }],
  ])('comes off its item, down to 0, and does not mark it: %j', (rows, expected) => {
    expect(marked(rows).ann).toMatchObject(expected);
  });

  test('that two markers both have counts once', () => {
    const { ann, warnings } = marked('Ann,style,4\nAnn,style,-1,long,main.c,1', {
      other: 'Ann,style,-1,long,main.c,1',
    });
    expect([ann.score, warnings]).toEqual([9, [expect.stringContaining('b.csv:2: a.csv:3 has the same row')]]);
  });
});

// The cases give 6 of 8, and style is out of 4.
test.each([
  ['Ann,style,4\nAnn,style,-1,long\nAnn,style,-1,long', 'Ann,style,-1,long', 8],
  ['Ann,style,4\nAnn,total,-1,late\nAnn,total,-1,late', 'Ann,total,-1,late', 8],
  ['Ann,style,4\nAnn,total,-1,magic,main.c,1', 'Ann,total,-1,magic,main.c,2', 8],
  ['Ann,style,4\nAnn,bonus,3,extra', 'Ann,total,-1,no name', 12],
  ['Ann,style,4\nAnn,bonus,3,extra\nAnn,total,-1,no name', 'Ann,bonus,3,extra', 12],
  ['Ann,style,4\nAnn,bonus,3,extra\nAnn,total,-1,no name', '', 11],
])('the files %j and %j give %d in either order', (one, two, score) => {
  expect([marked(one, { other: two }).ann.score, marked(two, { other: one }).ann.score]).toEqual([score, score]);
});

describe("a case's marks", () => {
  test("replace what it gave, in the total and in Gradescope's list", () => {
    const { ann, results, feedback } = marked('Ann,Case sums/big,1.5,on appeal\nAnn,case a,5\nAnn,style,0');
    expect([ann.score, ann.cases.map(({ score }) => score)]).toEqual([6.5, [6, 0]]);
    expect(feedback).toContain('case sums/big: +1.5 (set to 1.5; on appeal)');
    expect(JSON.parse(gradescopeJson(results, ann)).tests.map(({ score }) => score)).toEqual([5, 1.5]);
  });

  test('do not name a hidden case', () => {
    const { ann, feedback } = marked('Ann,case zebra,1', {
      cases: { zebra: { verdict: 'crash', info: { hidden: true } } },
    });
    expect([ann.score, feedback.includes('zebra')]).toEqual([1, false]);
  });

  test('give a mark to a student who was waiting only for them', () => {
    const waiting = {
      cases: { a: {}, b: { verdict: 'not-graded' }, c: { verdict: 'not-graded' } },
      fields: { ungraded: 'look' },
    };
    expect(marked('Ann,case b,1\nAnn,style,4', waiting).ann.ungraded).toBe('look');
    const { ann, results } = marked('Ann,case b,1\nAnn,case c,0.5\nAnn,style,4', waiting);
    expect([ann.ungraded, ann.score, ann.maxScore]).toEqual([undefined, 6.5, 7]);
    expect(mark(stored(results)).results.subjects[0].ungraded).toBe('look');
  });

  test('do not escape the cost of a broken rule', () => {
    const adjustments = [{ kind: 'rule', item: 'source rule', marks: -7 }];
    const fields = { score: 0, fromCases: { score: 6, maxScore: 8 }, adjustments };
    expect(marked('Ann,case sums/big,2', { fields }).ann.score).toBe(1);
  });
});

test.each([
  ['Ann,case sums/bog,1', 'the suite has no case "sums/bog"'],
  ['Ann,case sums/big,3', 'above the most for the case "sums/big", which is 2'],
  ['Ann,case a,-1', 'cannot be below 0'],
  ['Ann,comment,-1,untidy', 'a comment has no value'],
  ['Ann,comment,,why,main.c,top', 'the line "top" is not a whole number'],
  ['Ann,comment,,why,,3', 'a line, but no file'],
  ['Ann,style,4,good, but long', 'needs quotes'],
])('%j is refused, with its line', (row, reason) => {
  expect(() => marked(row)).toThrow(new RegExp(`^a.csv:2: .*${reason}`));
});

test("an older file's own columns named file and line do not stop its marks", () => {
  expect(marked('Ann,style,3,tidy,main.c,12-14\nAnn,total,-1,late form,,7').ann.score).toBe(8);
  expect(() => marked('Ann,style,-1,magic,main.c,12-14')).toThrow('the line "12-14" is not a whole number');
});

test.each([
  [CODE, undefined],
  ['int n = 4;\n\treturn n;\n', 'file'],
  [`// new\n${CODE}`, 'line'],
  ['int n = 3;\n', 'gone'],
])('a comment stays as it was made when the code becomes %j', (code, changed) => {
  const { ann, feedback, warnings } = marked(`Ann,comment,,why n?,lab/main.c,2,return n;,${checksumOf(CODE)}`, {
    code,
  });
  expect(ann.comments[0].changed).toBe(changed);
  expect(feedback).toContain('lab/main.c:2: why n?\n        2 | return n;\n');
  expect([feedback.includes('changed since'), warnings.length]).toEqual(changed ? [true, 1] : [false, 0]);
});

test('every kind of feedback has a comment that was typed by hand, and a later change is noticed', async () => {
  const script = 'class/Bo Ho_13_assignsubmission_file/go.sh';
  const { grade, read, write, path } = project({
    'cases/suite.json': { run: 'sh go.sh' },
    'cases/a.in': '1\n',
    'cases/a.out': '1\n',
    [script]: '# echo\ncat /dev/stdin\n',
    'sheet.csv': 'Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 13,Bo Ho,,10.00,\n',
    'mine.csv': 'student,item,value,reason,file,line\nBo Ho,comment,,cat alone does this,go.sh,2\n',
  });
  const run = ['cases', '--class', 'class', '--no-sandbox', '--gradebook', 'sheet.csv', '--adjust', 'mine.csv'];
  const feedback = () => [
    read('reports/feedback/Bo Ho.txt'),
    read('reports/gradescope/Bo Ho/results.json'),
    read('reports/gradebook-filled.csv'),
    strFromU8(Object.values(unzipSync(readFileSync(path('reports/feedback-upload.zip'))))[0]),
  ];
  expect(grade(run).code).toBe(0);
  for (const text of feedback()) expect(text).toMatch(/go\.sh:2: cat alone does this[^]*cat \/dev\/stdin/);
  const options = {
    paths: [path('cases')],
    class: path('class'),
    adjust: path('mine.csv'),
    sandbox: false,
    cache: false,
  };
  expect((await gradeInProcess(options)).subjects[0].comments[0].source).toBe('cat /dev/stdin');

  write({ [script]: 'cat\nexit 0\n' });
  expect(grade([...run, '--student', 'Bo Ho']).stderr).toContain("mine.csv:2: Bo Ho's go.sh:2 has changed");
  for (const text of feedback()) expect(text).toMatch(/cat \/dev\/stdin[^]*This line has changed since/);
});
