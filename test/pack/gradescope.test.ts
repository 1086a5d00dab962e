import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../src/errors';
import { openSuite } from '../../src/grading/plan';
import { latenessOf } from '../../src/marks/lateness';
import { readTiming } from '../../src/pack/gradescope/metadata';
import { needsOf } from '../../src/pack/packages';
import { findSchemaFault } from '../../src/schemas/check';
import { environment, project, ROOT } from '../support/project';
import { describeWith, missingTools } from '../support/tools';

const RIGHT = 'print(sum(map(int, input().split())))\n';
const NO_NEGATIVES = 'print(abs(sum(map(int, input().split()))))\n';
const DUE = '2027-03-13T20:59:00.000000-08:00';
const CASES = {
  small: { input: '1 2\n', output: '3\n' },
  zebra: { input: '-40 2\n', output: '-38\n', hidden: true },
};
const COURSE = {
  'course/suite.json': {
    root: true,
    solution: 'key/sum.py',
    rubric: { style: 2 },
    late: { due: '2027-03-13T23:59', zone: 'America/New_York', perDay: '10%' },
    marks: { "Bo's lab": 8, next: 5 },
  },
  'course/key/sum.py': RIGHT,
  "course/Bo's lab/suite.json": { cases: CASES },
  "course/Bo's lab/class/ann/sum.py": RIGHT,
  "course/Bo's lab/reports/gradebook.csv": 'student,score',
  "course/Bo's lab/notes.txt": 'to do',
  'course/next/exam.in': 'not for this lab',
};
const pack = (folder, cases, ...more) =>
  folder.grade(['pack', cases, '--for', 'gradescope', '--out', 'a.zip', ...more]);

describeWith('gcc', 'python3')('a packed autograder', () => {
  let zip, packed, container;

  beforeAll(() => {
    const course = project(COURSE);
    packed = pack(course, "course/Bo's lab");
    zip = unzipSync(readFileSync(course.path('a.zip')), { filter: ({ name }) => name !== 'node.gz' });
    rmSync(course.path('course'), { recursive: true });
    const files = Object.entries(zip).filter(([name]) => !name.endsWith('/'));
    container = project(Object.fromEntries(files.map(([name, bytes]) => [`source/${name}`, bytes])));
    // Gradescope's containers allow no namespaces.
    container.write({ 'bin/bwrap': '#!/bin/sh\nexit 1\n', 'source/suite/next/.keep': '' });
    chmodSync(container.path('bin/bwrap'), 0o755);
    symlinkSync(process.execPath, container.path('bin/node'));
  });

  function run(...args) {
    // The image has the system's Python. One in root's home folder would be closed to the user nobody.
    const PATH = `${container.path('bin')}:/usr/bin:${process.env.PATH}`;
    const env = environment({ AUTOGRADER: container.root, PATH });
    return spawnSync('bash', [container.path('source/run_autograder'), ...args], { env, encoding: 'utf8' });
  }

  function upload(files, { at = DUE, own = [DUE] } = {}) {
    for (const name of ['submission', 'results']) rmSync(container.path(name), { recursive: true, force: true });
    container.write({
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`submission/${name}`, text])),
      'submission_metadata.json': {
        created_at: at,
        assignment: { due_date: DUE },
        users: own.map((due) => ({ assignment: { due_date: due } })),
      },
    });
    const { status, stderr } = run();
    const results = JSON.parse(container.read('results/results.json'));
    expect([status, findSchemaFault('gradescope', results)]).toEqual([0, undefined]);
    const shown = JSON.stringify([results.output, results.tests.filter((each) => each.visibility === 'visible')]);
    return { ...results, shown, stderr };
  }

  test('holds what the suite inherits, and nothing else of the course', () => {
    expect(packed.code).toBe(0);
    expect(packed.stdout).toContain("set the autograder's points to 8.");
    expect(
      Object.keys(zip)
        .filter((name) => name.startsWith('suite/'))
        .sort(),
    ).toEqual(["Bo's lab/", "Bo's lab/suite.json", 'key/sum.py', 'next/', 'suite.json'].map((name) => `suite/${name}`));
    expect(spawnSync('bash', ['-n', container.path('source/setup.sh')]).status).toBe(0);
    expect(container.read('source/setup.sh')).toMatch(/^packages=\(.* python3\)$/m);
  });

  test('shows the same to two students who differ only on a hidden case', () => {
    const [right, wrong] = [RIGHT, NO_NEGATIVES].map((code) => upload({ 'sum.py': code }));
    expect([right.score, wrong.score]).toEqual([8, 4]);
    expect(wrong.shown).toBe(right.shown);
    expect(wrong.shown).not.toMatch(/zebra|Only some/);
  });

  // A day costs a tenth of the cases' 8 marks and the rubric's 2.
  test.each([
    ['in the last minute', '2027-03-13T20:59:59.9-08:00', [DUE], 8],
    ['a minute late', '2027-03-13T21:00:00.1-08:00', [DUE], 7],
    ['three days late', '2027-03-16T12:00:00-07:00', [DUE], 5],
    ['within an extension', '2027-03-16T12:00:00-07:00', ['2027-03-16T20:59:00-07:00'], 8],
    ["a day past a team mate's extension", '2027-03-16T12:00:00-07:00', [DUE, '2027-03-15T20:59:00-07:00'], 7],
  ])('marks an upload that came %s', (_, at, own, score) => {
    expect(upload({ 'sum.py': RIGHT }, { at, own }).score).toBe(score);
  });

  test('does not show that lateness had no hidden marks left to take', () => {
    const at = '2027-03-16T12:00:00-07:00';
    const [some, none] = [-38, 38].map((sum) => upload({ 'sum.py': `print(${sum} if "-" in input() else 0)` }, { at }));
    expect([some.score, none.score]).toEqual([1, 0]);
    expect(none.shown).toBe(some.shown);
    expect(none.output).toContain('lateness (2 days 15 hours 1 minute late, counted as 3 days)');
  });

  test("keeps a student's program from the solution and the results, and from root's rights", () => {
    const paths = ['source/suite/key/sum.py', 'submission_metadata.json', 'results/results.json'].map(container.path);
    const code = `import os
def can_read(path):
    try: return bool(open(path))
    except OSError: return False
print(os.getuid() == 0, *map(can_read, ${JSON.stringify(['/etc/passwd', ...paths])}))`;
    const isGuarded = process.getuid() === 0 || missingTools(['landlock']).length === 0;
    expect(upload({ 'sum.py': code }).output).toContain(`| False True${(isGuarded ? ' False' : ' True').repeat(3)}`);
  });

  test('tells a student why an upload could not be graded', () => {
    const { output, tests } = upload({ 'work.zip': 'junk' });
    expect(output).toMatch(/^NOT GRADED[^]*work\.zip cannot be read/);
    expect(tests).toMatchObject([{ name: 'Not graded', status: 'failed' }]);
  });

  test('does not guess when an upload came', () => {
    const { output, stderr } = upload({ 'sum.py': RIGHT }, { at: 'Monday' });
    expect(output).toMatch(/^NOT GRADED/);
    expect(stderr).toContain('submission_metadata.json: created_at is not a time');
  });

  test.each([
    ['a solution that fails', 'key/sum.py', NO_NEGATIVES],
    ['a broken case', "Bo's lab/suite.json", { cases: { ...CASES, zebra: { input: '1 1\n', hidden: true } } }],
  ])('leaves the details of %s to the staff, and stops the build for it', (_, name, content) => {
    const path = `source/suite/${name}`;
    const before = container.read(path);
    expect(run('--check').status).toBe(0);
    container.write({ [path]: content });
    const { output, shown, stderr } = upload({ 'sum.py': RIGHT });
    const check = run('--check');
    container.write({ [path]: before });
    expect(output).toMatch(/^NOT GRADED[^]*tell the course's staff/);
    expect([shown.includes('zebra'), stderr.includes('zebra'), check.status]).toEqual([false, true, 2]);
  });
});

describeWith('python3')('a part of a Kattis package', () => {
  test('is packed with the settings that hide its cases', () => {
    const course = project({
      'sum/problem.yaml': 'name: Sum',
      'sum/.timelimit': '3',
      'sum/data/secret/1.in': '1 2\n',
      'sum/data/secret/1.ans': '3\n',
      'sum/submissions/accepted/sum.py': RIGHT,
    });
    expect(pack(course, 'sum/data').stdout).toContain('1 case (1 hidden)');
  });
});

test('an extension that ends before the due time costs nothing more', () => {
  const extension = { value: { instant: Date.parse('2027-03-10T12:00Z') } };
  const handIn = { submittedAt: '2027-03-13T13:00:00Z' };
  expect(latenessOf({ due: '2027-03-13T12:00Z', perDay: 1 }, { extension }, handIn, 10).cost).toBe(1);
});

describeWith('python3')('pack writes no zip for', () => {
  test.each([
    ['a solution that fails', () => ({ 'course/key/sum.py': NO_NEGATIVES }), [], 'the solution fails 1 case'],
    [
      'a program that is named by its full path',
      ({ path }) => ({ 'course/suite.json': { root: true, solution: path('course/key/sum.py') } }),
      [],
      'sum.py is named by its full path',
    ],
    ['a package that is no name', () => ({}), ['--install', 'a; b'], 'is not the name of a language or of a Debian'],
  ])('%s', (_, change, flags, message) => {
    const course = project(COURSE);
    course.write(change(course));
    const { code, stderr } = pack(course, "course/Bo's lab", ...flags);
    expect([code, stderr, course.has('a.zip')]).toEqual([2, expect.stringContaining(message), false]);
  });
});

test('fuzz: metadata of any shape gives a time, or an error that names the file', () => {
  const { write, path } = project();
  const or = (usual) => fc.oneof(usual, fc.jsonValue());
  const time = or(fc.constant(DUE));
  const assignment = or(fc.record({ due_date: time }));
  const metadata = or(fc.record({ created_at: time, assignment, users: or(fc.array(or(fc.record({ assignment })))) }));
  fc.assert(
    fc.property(metadata, (value) => {
      write({ 'm.json': JSON.stringify(value) });
      let timing;
      try {
        timing = readTiming(path('m.json'));
      } catch (error) {
        return error instanceof InputError;
      }
      return timing.handIn.submittedAt === '2027-03-14T04:59:00.000Z';
    }),
  );
});

describe('the image installs', () => {
  const TOOLS = ['g++', 'default-jdk-headless', 'python3', 'python3-pytest', 'junit5', 'libgtest-dev', 'ruby'];
  function toolsFor(cases, extra = []) {
    const { packages } = needsOf(openSuite({ paths: [cases], submission: 'upload' }), extra);
    return TOOLS.filter((name) => packages.includes(name));
  }

  test.each([
    ['testcases', ['g++']],
    ['examples/word-count/cases', ['python3']],
    ['examples/pytest', ['python3', 'python3-pytest']],
    ['examples/junit', ['default-jdk-headless', 'junit5']],
    ['examples/googletest', ['g++', 'libgtest-dev']],
  ])('what %s needs', (cases, tools) => expect(toolsFor(join(ROOT, cases))).toEqual(tools));

  test.each([
    ['every language if the suite shows none', {}, [], ['g++', 'default-jdk-headless', 'python3']],
    ["a checker's language too", { submit: 'Main.java', checker: 'check.py' }, [], ['default-jdk-headless', 'python3']],
    ['what is asked for', { run: 'ruby sum.rb' }, ['ruby', 'java'], ['default-jdk-headless', 'ruby']],
  ])('%s', (_, settings, extra, tools) => {
    const { root } = project({ 'suite.json': { root: true, ...settings, cases: CASES }, 'check.py': '' });
    expect(toolsFor(root, extra)).toEqual(tools);
  });
});
