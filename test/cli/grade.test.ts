import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findSchemaFault } from '../../src/schemas/check';
import { QUEST, QUEST_OUTPUT, ROSTER, ROSTER_LINES, TWO_CASES } from '../support/dragon';
import { environment, GRADE, project, ROOT } from '../support/project';
import { describeWith } from '../support/tools';

const manyCases = (count, output) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      [`cases/g${at % 60}/c${at}_input.txt`, ROSTER],
      [`cases/g${at % 60}/c${at}_output.txt`, output],
    ]).flat(),
  );

test('the shipped cases pass, are worth 10 marks, and give results that fit their schema', () => {
  const { grade, results } = project();
  const { code, stdout, stderr } = grade([join(ROOT, 'testcases')]);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/Score: 10\/10\n\d+ passed, 0 failed\n$/);
  expect(new Set(results().suite.map(({ id }) => id.split('/')[0]))).toEqual(
    new Set(['combat', 'dragon', 'platformer']),
  );
  expect(findSchemaFault('results', results())).toBeUndefined();
});

test('a wrong expected file gives a diff and exit 1', () => {
  const { grade } = project({ ...TWO_CASES, 'cases/quest_output.txt': QUEST_OUTPUT.replace('HP: 10', 'HP: 18') });
  const { code, stdout } = grade(['cases']);
  expect(code).toBe(1);
  expect(stdout).toContain('FAIL quest  wrong-output: line 2 differs at column 16');
  expect(stdout).toContain('- expected 2 | Remaining HP: 18\n    + actual   2 | Remaining HP: 10');
  expect(stdout).toContain('1 passed, 1 failed');
});

test('a broken case gives exit 2, even beside a failure', () => {
  const { grade } = project({
    ...TWO_CASES,
    'cases/roster_output.txt': 'no',
    'cases/quest_input.txt': QUEST.replace('5 6 6', '5 6'),
  });
  const { code, stdout } = grade(['cases']);
  expect(code).toBe(2);
  expect(stdout).toContain('cases/quest_input.txt:1: row has 9 numbers, expected 10');
});

test('a log that diverges fails, and --update does not bless it', () => {
  const { grade, read, write, results } = project();
  grade(['play', 'combat', '--seed', '1', '--record', 'cases/a_input.csv'], { input: 'attack\n'.repeat(6) });
  expect(grade(['cases', '--update']).code).toBe(0);
  const transcript = read('cases/a_output.txt');
  write({ 'cases/a_input.csv': read('cases/a_input.csv').replace('3,attack', '3,heal') });
  expect(grade(['cases', '--update']).code).toBe(1);
  expect(results().subjects[0].cases[0].message).toMatch(/turn 3/);
  expect(read('cases/a_output.txt')).toBe(transcript);
});

test.each([
  [[''], 'a path is empty'],
  [['empty'], 'no cases in empty'],
  [['cases/nowhere'], 'no such file or folder'],
  [['simulat'], 'not one of the commands simulate'],
  [['cases', '--filter', 'zebra'], 'no id among 2 cases matches "zebra"'],
  [['cases', '--filter', ''], 'It is empty'],
  [['cases', '--submission', ''], 'It is empty'],
  [['cases', '--submission', 'nowhere'], 'no such file'],
  [['cases', '--exec', 'no-such-program-here'], 'was not found'],
  [['cases', '--exec', "cat '"], 'no partner'],
  [['cases', '--jobs', '0'], 'from 1 to'],
  [['cases', '--shard', '3/2'], 'Expected I/N'],
  [['cases', '--shard', '3/3'], 'this shard is empty'],
  [['cases', '--compare', 'fuzzy'], 'Allowed choices'],
  [['cases', '--class', 'empty', '--update'], 'cannot be used with'],
  [['cases', '--gradebook', 'x.csv'], 'is for the results of --class'],
  [['other'], 'every case was skipped'],
  [['--json'], 'name a folder of cases'],
  [[], 'Usage:'],
])('grade %j is never green', (args, message) => {
  const { code, stderr } = project({ ...TWO_CASES, 'empty/readme': '', 'other/a.in': '', 'other/a.out': '' }).grade(
    args,
  );
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('--json prints what results.json holds, and nothing else', () => {
  const { grade, read } = project({ ...TWO_CASES, 'cases/lost_output.txt': '' });
  const { stdout, stderr } = grade(['cases', '--json', '--report-dir', 'out/deep']);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(read('out/deep/results.json')));
  expect(JSON.parse(stdout)).toMatchObject({ version: 1, subjects: [{ name: 'simulator', score: 2, maxScore: 2 }] });
  expect(stderr).toContain('warning: cases/lost_output.txt');
});

test('--update lists and writes what is missing or wrong, and touches nothing else', () => {
  const { grade, read, path, has } = project({
    ...TWO_CASES,
    'cases/roster_output.txt': 'File read successfully.\r\n',
    'cases/quest_output.txt': 'stale',
    'cases/input/new_input.txt': ROSTER,
    'cases/bad_input.txt': 'nonsense',
    'cases/frozen/suite.json': { frozen: true },
    'cases/frozen/old_input.txt': ROSTER,
    'cases/frozen/old_output.txt': 'kept',
  });
  const untouched = statSync(path('cases/roster_output.txt')).mtimeMs;
  const { code, stdout } = grade(['cases', '--update']);
  expect(stdout).toMatch(
    /^updated cases\/quest_output.txt\ncreated cases\/output\/new_output.txt\n2 expected files written\n/,
  );
  expect([
    code,
    read('cases/quest_output.txt'),
    read('cases/frozen/old_output.txt'),
    has('cases/bad_output.txt'),
  ]).toEqual([2, QUEST_OUTPUT, 'kept', false]);
  expect(statSync(path('cases/roster_output.txt')).mtimeMs).toBe(untouched);
});

test('thousands of failures still give a short table and small reports', () => {
  const { grade, results, read } = project(manyCases(3100, 'wrong'));
  const { stdout } = grade(['cases']);
  expect(stdout.split('\n').length).toBeLessThan(120);
  expect(stdout).toContain('35 more groups');
  expect(stdout).toContain('0 passed, 3100 failed');
  expect(results().subjects[0].cases.filter(({ diff }) => diff)).toHaveLength(1000);
  expect(read('reports/summary.md').length).toBeLessThan(50_000);
});

test('a reader that leaves early causes no stack trace, and the exit code stands', () => {
  const { root } = project(manyCases(600, 'wrong'));
  const script = '"$0" "$1" cases --verbose | head -1; exit ${PIPESTATUS[0]}';
  const { status, stderr } = spawnSync('bash', ['-c', script, process.execPath, GRADE], {
    cwd: root,
    env: environment(),
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, '']);
});

test('colour is for terminals, and NO_COLOR beats everything', () => {
  const { grade } = project(TWO_CASES);
  expect(grade(['cases']).stdout).not.toContain('\x1b');
  expect(grade(['cases'], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[32m');
  expect(grade(['cases'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout).not.toContain('\x1b');
});

describeWith('python3')('the progress bar', () => {
  const args = ['cases', '--jobs', '1', '--exec', 'sleep 0.5'];

  test('is drawn on a terminal, and nowhere else', () => {
    const { root, grade } = project(TWO_CASES);
    const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, GRADE, ...args];
    expect(
      spawnSync('python3', onTerminal, { cwd: root, env: environment({ TERM: 'xterm' }), encoding: 'utf8' }).stdout,
    ).toMatch(/\[#+-+\] 1\/2/);
    expect(grade(args).stderr).not.toContain('1/2');
  });
});

describe('grade simulate', () => {
  test('prints the output alone, or after the map and the steps', () => {
    const { grade } = project({ 'q.txt': QUEST });
    expect(grade(['simulate', 'q.txt'])).toEqual({ code: 0, stdout: QUEST_OUTPUT, stderr: '' });
    const { stdout } = grade(['simulate', 'q.txt', '--trace']);
    expect(stdout).toContain('0 | WH| D | D |');
    expect(stdout).toContain('2 | 0 | D | K | D | 0 |');
    expect(stdout).toContain('T Time Illusion Dragon at (9,9), value 7');
    expect(stdout).toMatch(/\n +2 +\(0,1\) +5 +7 +10 +beats a dragon \(6\)\n/);
    expect(stdout.endsWith(QUEST_OUTPUT)).toBe(true);
  });

  test('says on stderr which line and item caused a code', () => {
    const { grade } = project({ 'r.txt': `\n${ROSTER_LINES.with(5, '["Ingrid", "B  o"]').join('\n')}` });
    expect(grade(['simulate', 'r.txt'])).toEqual({
      code: 0,
      stdout: 'Error code: 901\n',
      stderr: 'r.txt:7: code 901: two spaces in a row in item 2 ("B  o")\n',
    });
  });

  test('refuses a missing file', () => {
    expect(project().grade(['simulate', 'x.txt'])).toEqual({
      code: 2,
      stdout: '',
      stderr: 'error: x.txt: cannot be read: no such file or folder\n',
    });
  });
});

test('grade init writes a suite that passes, and replaces nothing', () => {
  const { grade, path } = project();
  expect(grade(['init', 'course']).code).toBe(0);
  expect(grade(['course/testcases'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Score: 10/10') });
  expect(existsSync(path('course/.github/workflows/grade.yml'))).toBe(true);
  expect(grade(['init', 'course'])).toMatchObject({ code: 2, stderr: expect.stringContaining('nothing was written') });
});
