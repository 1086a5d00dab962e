import { readdirSync, statSync } from 'node:fs';
import { project } from '../support/project';

const CLASS = ['cases', '--class', 'class', '--no-sandbox'];
const SHEET = 'Student,ID,Section,Lab (7)\nPoints Possible,,,20\nAnn,11,A,\nBo,12,A,\nCy,13,A,\n';

function course() {
  const folder = project({
    'cases/suite.json': { run: 'sh go.sh', rubric: { style: 2 } },
    'cases/a.in': '1\n',
    'cases/a.out': '1\n',
    'cases/b.in': '2\n',
    'cases/b.out': '2\n',
    'class/Ann/go.sh': 'cat',
    'class/Bo/go.sh': 'echo 1',
    'sheet.csv': SHEET,
    'mine.csv': 'student,item,value,reason\nAnn,style,2,\nBo,style,1,terse\n',
  });
  const contentsOf = (reports) =>
    Object.fromEntries(
      readdirSync(folder.path(reports), { recursive: true })
        .filter((name) => statSync(folder.path(`${reports}/${name}`)).isFile())
        .map((name) => [name, folder.read(`${reports}/${name}`)]),
    );
  const gradeClass = (...more) => folder.grade([...CLASS, '--gradebook', 'sheet.csv', '--adjust', 'mine.csv', ...more]);
  return { ...folder, contentsOf, gradeClass };
}

test('regrading one student, or adding one, leaves the reports that grading the class would', () => {
  const { grade, gradeClass, write, contentsOf, read } = course();
  gradeClass();
  write({ 'class/Bo/go.sh': 'cat # mended' });
  expect(grade([...CLASS, '--student', 'bo'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Bo: 2/4 → 3/4'),
  });
  expect(read('reports/gradebook-filled.csv')).toContain('Ann,11,A,20\nBo,12,A,15\n');
  write({ 'class/Abe/go.sh': 'echo 2' });
  grade([...CLASS, '--student', 'Abe']);
  gradeClass('--report-dir', 'whole');
  expect(contentsOf('reports')).toEqual(contentsOf('whole'));
});

test('a refusal, and a look at one case, leave the reports alone', () => {
  const { grade, gradeClass, write, contentsOf, has } = course();
  const regrade = (...more) => grade([...CLASS, '--student', 'Bo', ...more]);
  expect(regrade()).toMatchObject({ code: 2, stderr: expect.stringContaining('grade the whole class first') });
  expect(has('reports')).toBe(false);
  gradeClass();
  const before = contentsOf('reports');
  expect(regrade('--case', 'b').stdout).toContain('FAIL b  wrong-output');
  expect(regrade('--case', 'b', '--gradebook', 'sheet.csv').stderr).toContain('needs whole marks');
  write({ 'cases/b.out': '1\n' });
  expect(regrade()).toMatchObject({ code: 2, stderr: expect.stringContaining('an expected output, a setting or') });
  expect(contentsOf('reports')).toEqual(before);
});

test('merge adjusts as one run does, and refuses shards of only some cases or of a run that stopped', () => {
  const { grade, gradeClass, contentsOf, write } = course();
  const shard = (...more) =>
    [1, 2].map((at) => grade([...CLASS, '--shard', `${at}/2`, '--report-dir', `s${at}`, ...more]));
  const merge = () => grade(['merge', 's1', 's2', '--gradebook', 'sheet.csv', '--adjust', 'mine.csv']);
  shard();
  expect(merge().code).toBe(0);
  gradeClass('--report-dir', 'whole');
  expect(contentsOf('reports')).toEqual(contentsOf('whole'));
  shard('--filter', 'a');
  expect(merge()).toMatchObject({ code: 2, stderr: expect.stringContaining('needs whole marks') });
  expect(contentsOf('reports')).not.toHaveProperty(['gradebook-filled.csv']);
  write({ 's2/UNFINISHED.txt': '' });
  expect(merge().stderr).toContain('s2: the last run of this shard did not finish');
});

test("a suite.json that cannot be read is the fault that is told, and not its rubric's items", () => {
  const { gradeClass, write } = course();
  write({ 'cases/suite.json': '{ "rubric": { "style": 2 }, }' });
  const { code, stdout, stderr } = gradeClass();
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining('suite.json:1')]);
});

test('a gradebook that is filled from cases named one by one comes with a warning', () => {
  const { grade, gradeClass } = course();
  const named = grade(['cases/a.in', ...CLASS.slice(1), '--gradebook', 'sheet.csv', '--adjust', 'mine.csv']);
  expect(named.stderr).toContain('come from only 1 case');
  expect(gradeClass().stderr).not.toContain('come from only');
});
