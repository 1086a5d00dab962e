import { parse } from 'csv-parse/sync';
import { strToU8, zipSync } from 'fflate';
import { join } from 'node:path';
import { findSchemaFault } from '../../src/schemas/check';
import { inFolder, mapOf } from '../support/dragon';
import { EXAMPLE_SLIPS } from '../support/edited-solutions';
import { project, ROOT } from '../support/project';
import { keyCase, keySolution } from '../support/submissions';
import { describeWith } from '../support/tools';

const RIGHT = keySolution();
const WRONG = keySolution('x = y = 2;');
const classOf = (students) =>
  Object.assign({}, ...Object.entries(students).map(([name, files]) => inFolder(`class/${name}`, files)));

describeWith('g++', 'bubblewrap')('a class', () => {
  test('the example class gets exactly the verdicts that it should', () => {
    const { grade, results, read } = project();
    expect(grade([join(ROOT, 'testcases'), '--class', join(ROOT, 'examples', 'class')]).code).toBe(0);
    expect(findSchemaFault('results', results())).toBeUndefined();
    const students = Object.fromEntries(results().subjects.map((subject) => [subject.name, subject]));
    const verdicts = (name, group = '') =>
      [
        ...new Set(
          students[name].cases.filter(({ id }) => id.startsWith(`dragon/${group}`)).map(({ verdict }) => verdict),
        ),
      ].sort();
    const all = Object.fromEntries(Object.keys(students).map((name) => [name, verdicts(name)]));
    expect(all).toEqual({
      'does-not-compile': ['build-error'],
      'forbidden-include': ['rule-violation'],
      'no-source': ['build-error'],
      'quest-slips': ['pass', 'wrong-output'],
      right: ['pass'],
      'roster-slips': ['pass', 'wrong-output'],
      starter: ['wrong-output'],
      unruly: ['crash', 'memory-limit', 'output-limit', 'pass', 'time-limit', 'wrong-output'],
    });
    expect(
      ['strongest', 'compatibility', 'buddies', 'challenge', 'fighter', 'key', 'quest'].map((group) =>
        verdicts('unruly', group).join(),
      ),
    ).toEqual(['crash', 'crash', 'crash', 'memory-limit', 'output-limit', 'time-limit,wrong-output', 'wrong-output']);
    for (const [name, slips] of Object.entries(EXAMPLE_SLIPS)) {
      const failed = students[name].cases.filter(({ verdict }) => verdict === 'wrong-output');
      expect(new Set(failed.flatMap(({ mistakes }) => mistakes))).toEqual(new Set(slips));
    }
    expect([students.right.score, students.right.maxScore]).toEqual([10, 10]);
    expect(read('reports/feedback/quest-slips.txt')).toContain('The highest peak is taken, not the last');
    expect(read('reports/gradebook.csv')).toMatch(/does-not-compile,.*error: /);
  });

  test('folder names are only names, and nobody drops out', () => {
    const names = ['$(x)', '=1+1', "Ann O'Neil", 'Nguyễn Văn A'];
    const rivals = { ...inFolder('v1', RIGHT), ...inFolder('v2', WRONG) };
    const { grade, read, has } = project({
      ...keyCase('key'),
      ...classOf({ ...Object.fromEntries(names.map((name) => [name, RIGHT])), empty: { 'a.pdf': '' }, twice: rivals }),
    });
    const { code, stdout } = grade(['cases', '--class', 'class']);
    expect([code, stdout]).toEqual([2, expect.stringMatching(/NOT GRADED twice: .*v1.*v2/)]);
    const marks = parse(read('reports/gradebook.csv'), { bom: true, columns: true }).map((row) => [
      Object.values(row)[0],
      row.score,
    ]);
    expect(Object.fromEntries(marks)).toEqual({
      '$(x)': '1',
      "'=1+1": '1',
      "Ann O'Neil": '1',
      'Nguyễn Văn A': '1',
      empty: '0',
      twice: '',
    });
    expect(names.filter((name) => !has(`reports/feedback/${name}.txt`))).toEqual([]);
  });

  test('a Canvas zip fills in a copy of the Canvas export', () => {
    const entries = Object.entries({ onestudent_11: RIGHT, twostudent_LATE_12: WRONG }).flatMap(([who, files]) =>
      Object.entries(files).map(([name, text], at) => [
        `${who}_90${at}_${name.replace('.cpp', '-1.cpp')}`,
        strToU8(text),
      ]),
    );
    const { grade, read } = project({
      ...keyCase('key'),
      'download.zip': zipSync(Object.fromEntries(entries)),
      'export.csv': 'Student,ID,Section,Lab (7)\nPoints Possible,,,20\nOne,11,A,\nTwo,12,A,\nThree,13,A,\n',
    });
    const { code, stderr } = grade(['cases', '--class', 'download.zip', '--gradebook', 'export.csv']);
    expect([code, stderr]).toEqual([0, expect.stringContaining('Three')]);
    expect(
      parse(read('reports/gradebook-filled.csv'), { bom: true })
        .slice(2)
        .map((row) => row[3] && Number(row[3])),
    ).toEqual([20, 0]);
  });

  test('what students are given holds nothing of a hidden case but its marks', () => {
    const hidden = {
      'cases/zebra_input.json': {
        task: 'findKeyLocation',
        map: mapOf({ '9,9': 187 }),
        hidden: true,
        note: 'zebra note',
      },
      'cases/zebra_output.txt': '(8,8)\n',
    };
    const nosy = keySolution('cout << map[9][9]; cerr << map[9][9]; exit(map[9][9]);');
    const { grade, read } = project({ ...keyCase('key'), ...hidden, ...classOf({ nosy, plain: RIGHT }) });
    grade(['cases', '--class', 'class']);
    for (const file of [
      'feedback/nosy.txt',
      'feedback/plain.txt',
      'gradescope/nosy/results.json',
      'gradescope/plain/results.json',
    ]) {
      expect(read(`reports/${file}`)).not.toMatch(/zebra|187|8,8/);
    }
    expect(read('reports/feedback/plain.txt')).toContain('Hidden cases: 0 of 1 case passed');
    const gradescope = JSON.parse(read('reports/gradescope/plain/results.json'));
    expect(findSchemaFault('gradescope', gradescope)).toBeUndefined();
    expect(gradescope).toMatchObject({
      score: 1,
      tests: [
        { name: 'key', status: 'passed' },
        { max_score: 1, status: 'failed', visibility: 'after_published' },
      ],
    });
  });

  test('a case on which most agree with each other is flagged, and --baseline shows what mending it changed', () => {
    const { grade, results, write } = project({
      ...keyCase('fine'),
      ...keyCase('typo'),
      'cases/typo_output.txt': '(2,2)\n',
      ...classOf({ a: RIGHT, b: RIGHT, c: WRONG }),
    });
    expect(grade(['cases', '--class', 'class']).stdout).toContain('CHECK typo: 2 of 3 students agree');
    expect(results().insight).toEqual({
      passRates: [
        { id: 'fine', passed: 2, graded: 3 },
        { id: 'typo', passed: 1, graded: 3 },
      ],
      sharedMistakes: [
        expect.objectContaining({
          title: expect.stringContaining('the expected file is probably wrong'),
          students: ['a', 'b'],
        }),
      ],
      sharedOutputs: [{ cases: ['typo'], students: ['a', 'b'] }],
      suspectCases: [{ id: 'typo', agreeing: 2, graded: 3 }],
    });
    write(keyCase('typo'));
    const { stdout } = grade(['cases', '--class', 'class', '--baseline', 'reports/results.json']);
    expect(stdout).toContain('a: 1/2 → 2/2; now passes typo');
    expect(stdout).toContain('c: 1/2 → 0/2; no longer passes typo');
    expect(grade(['cases', '--class', 'class', '--baseline', 'reports']).stdout).toContain(
      'Changed since the baseline: nothing',
    );
  });

  test('a tool that the machine lacks stops the run, and costs nobody marks', () => {
    const { grade, has } = project({
      'cases/suite.json': { run: 'no-such-language main.x' },
      'cases/a.in': '',
      'cases/a.out': '',
      ...classOf({ a: { 'main.x': '' }, b: { 'main.x': '' } }),
    });
    expect(grade(['cases', '--class', 'class'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"no-such-language" was not found'),
    });
    expect(has('reports')).toBe(false);
  });
});

describeWith(
  'g++',
  'bubblewrap',
  'python3',
)('another assignment', () => {
  test('is built and run by its own commands', () => {
    const example = join(ROOT, 'examples', 'word-count');
    const { grade, results } = project();
    expect(grade([join(example, 'cases'), '--class', join(example, 'class')]).code).toBe(0);
    expect(results().subjects.map(({ name, score }) => [name, score])).toEqual([
      ['counts-spaces', 4],
      ['right', 6],
    ]);
  });
});
