// In these suites, all that students must not see has the word PRIVY in it or in its name.
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { parse } from 'yaml';
import { MISTAKES } from '../../src/games/dragon/variants/mistakes';
import { filesIn, findIn, PACK, studentWith } from '../support/kits';
import { eventually } from '../support/processes';
import { environment, project, ROOT } from '../support/project';
import { describeWith } from '../support/tools';

const SECRET = /PRIVY\w*/g;
const DOUBLE = 'print(2 * int(input()))\n';

/** Packs, and checks that no secret is in the kit. */
function packed(files, args = []) {
  const course = project(files);
  const run = course.grade([...PACK, ...args]);
  expect([run.code, run.code && run.stderr]).toEqual([0, 0]);
  expect(findIn(course.path('kit'), SECRET)).toEqual([]);
  return { ...course, ...run, kit: course.path('kit') };
}

describeWith('python3')('a kit', () => {
  const SMALL = {
    'cases/suite.json': { solution: 'right.py', cases: { big: { input: '50\n', output: '100\n', hidden: true } } },
    'cases/right.py': DOUBLE,
    'cases/group/one.in': '1\n',
    'cases/group/one.out': '2\n',
  };

  test('holds the visible cases with what they inherit and their marks, and nothing else', () => {
    const program = (body) => `import sys
if sys.argv[1:] == ['-x']: print('usage', file=sys.stderr); sys.exit(2)
elif sys.argv[1:]: open('out.txt', 'w').write(open(sys.argv[1]).read().upper())
else: ${body}\n`;
    const { kit, stdout } = packed({
      'suite.json': { compare: { tolerance: 0.1 }, solution: 'key/PRIVY_name.py' },
      'key/PRIVY_name.py': `# PRIVY_solution\n${program("print(2 * int(input('? ')))")}`,
      'cases/suite.json': {
        marks: { plain: 6, other: 4, PRIVY_group: 5 },
        generator: 'make.py',
        validator: 'valid.py',
        mistakes: { PRIVY_mistake: { program: 'wrong.py', says: 'PRIVY_says' } },
        rules: { forbid: [{ construct: 'while', message: 'no while', costs: 0.5 }] },
        rubric: { PRIVY_item: 1 },
      },
      'cases/make.py': 'print(1) # PRIVY_generator',
      'cases/valid.py': '# PRIVY_validator',
      'cases/wrong.py': 'print(0) # PRIVY_wrong',
      'cases/notes.txt': 'PRIVY_note',
      'cases/plain/suite.json': {
        cases: {
          near: { points: 2, note: 'close enough' },
          PRIVY_file: { hidden: true, note: 'PRIVY_why' },
          PRIVY_inline: { input: '4\n', output: '? 8\n', hidden: true, run: 'env PRIVY_run=1 python3 main.py' },
        },
      },
      'cases/plain/near.in': '1\n',
      'cases/plain/near.out': '? 2.05\n',
      'cases/plain/near.out.bak': 'PRIVY_backup',
      'cases/plain/PRIVY_file.in': '3\nPRIVY_input\n',
      'cases/plain/PRIVY_file.out': '? 6\n',
      'cases/other/suite.json': {
        cases: {
          usage: { args: ['-x'], exit: 2, output: '', stderr: 'usage\n' },
          file: { args: ['in.txt'], files: { 'in.txt': 'é\n' }, writes: { 'out.txt': 'É\n' } },
          talk: { dialogue: [{ expect: '[?]' }, { send: '4' }, { expect: '8' }], points: 2 },
        },
      },
      'cases/PRIVY_group/suite.json': { hidden: true, args: ['PRIVY_argument'] },
      'cases/PRIVY_group/a.in': '',
      'cases/PRIVY_group/a.out': 'PRIVY_output',
    });
    const MARKS = 'This kit holds 4 cases, for 7 of the 15 marks. Marks that depend on cases that it does not hold: 8.';
    expect(stdout).toContain(MARKS);
    expect(stdout).toContain('PRIVY_name.py gets 7/7');

    const student = studentWith(kit, { 'mine/a.py': `while 0: pass\n${program("print(3 * int(input('? ')))")}` });
    expect(student.marks('mine')).toEqual({
      'plain/near': '0/3',
      'other/usage': '1/1',
      'other/file': '1/1',
      'other/talk': '0/2',
    });
    const { code, stdout: said } = student.check(['mine']);
    expect(code).toBe(1);
    for (const part of [MARKS, 'Score: 1.5/7', 'checks: close enough', 'node kit/check.js mine --case plain/near'])
      expect(said).toContain(part);
    expect(student.read('kit/README.md')).toContain(MARKS);
    expect(student.has('reports')).toBe(false);
  });

  test('says that students will see a checker, and leaves out what only lies beside it', () => {
    const { kit, stdout } = packed({
      ...SMALL,
      'cases/suite.json': { solution: 'right.py', checker: 'judge', generator: 'judge/make.py' },
      'cases/judge/main.py': "import sys\nsys.exit(42 if input() in open('allowed.txt').read().split() else 43)\n",
      'cases/judge/allowed.txt': '2 two',
      'cases/judge/todo.md': 'PRIVY_note',
      'cases/judge/make.py': 'print(1) # PRIVY_generator',
    });
    expect(stdout).toContain('Students will see the checker: cases/judge/allowed.txt and cases/judge/main.py');
    const student = studentWith(kit, { 'a.py': 'print("two")', 'b.py': 'print("three")' });
    expect([student.marks('a.py'), student.marks('b.py')]).toEqual([{ 'group/one': '1/1' }, { 'group/one': '0/1' }]);
  });

  test("names every file and folder that it takes, and follows no link to a hidden case's output", () => {
    const course = project({
      ...SMALL,
      'cases/suite.json': { files: 'given' },
      'cases/more/suite.json': { hidden: true },
      'cases/more/a.in': '1\n',
      'cases/more/a.out': 'PRIVY_output\n',
      ...Object.fromEntries([...'abcdefghijklmn'].map((name) => [`cases/given/${name}.txt`, name])),
    });
    symlinkSync('../more/a.out', course.path('cases/given/link.txt'));
    expect(course.grade(PACK).stdout).toMatch(/The cases are from cases\/group\.\n.* and cases\/given\/n\.txt\n/);
    expect(findIn(course.path('kit'), SECRET)).toEqual([]);
  });

  test('has no checker that only hidden cases need', () => {
    const { stdout } = packed({
      ...SMALL,
      'cases/more/suite.json': { hidden: true, checker: 'judge.py', cases: { a: { input: '1\n' } } },
      'cases/more/judge.py': 'exit(42 if input() == "2" else 43) # PRIVY_checker',
    });
    expect(stdout).not.toContain('will see');
  });

  test('is refused if its checker holds a copy of the solution', () => {
    const { grade, has } = project({
      ...SMALL,
      'cases/suite.json': { solution: 'right.py', checker: 'judge' },
      'cases/judge/main.py': 'exit(42 if input() == "2" else 43)',
      'cases/judge/model.py': DOUBLE.replace('\n', '\r\n'),
    });
    expect(grade(PACK)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('judge/model.py, which is the same'),
    });
    expect(has('kit')).toBe(false);
  });

  test('has the visible calls, and of the solution only the headings that they name', () => {
    const { kit } = packed({
      'cases/suite.json': {
        solution: 'right.py',
        cases: {
          twice: { call: 'twice(LIMIT)', output: '6\n' },
          other: { call: 'PRIVY_function(1)', output: '1\n', hidden: true },
        },
      },
      'cases/right.py':
        'LIMIT = len("PRIVY_value") - 8\ndef twice(number): return number * 2 # PRIVY_body\ndef PRIVY_function(x): return x\n',
    });
    const student = studentWith(kit, {
      'a.py': 'LIMIT = 3\ndef twice(n): return n + n',
      'b.py': 'LIMIT = 3\ndef twise(n): pass',
    });
    expect(student.marks('a.py')).toEqual({ twice: '1/1' });
    expect(student.check(['b.py']).stdout).toContain('The assignment asks for `def twice(number)`.');
  });

  test('is made from a Kattis package, whose marks all depend on its secret cases', () => {
    const { kit, stdout } = packed({
      'cases/problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 2}\n',
      'cases/data/sample/1.in': '1\n',
      'cases/data/sample/1.ans': '2\n',
      'cases/data/sample/1.files/bytes': Buffer.from([255, 0, 254]),
      'cases/data/secret/1.in': '2\nPRIVY_input',
      'cases/data/secret/1.ans': '4\n',
      'cases/data/secret/1.hint': 'PRIVY_hint',
      'cases/output_validator/judge.py':
        'import sys\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)',
      'cases/include/python3/given.py': 'TWO = 2\n',
      'cases/submissions/accepted/a.py': `${DOUBLE}# PRIVY_solution`,
      'cases/submissions/wrong_answer/b.py': '# PRIVY_wrong',
      'cases/generators/g.py': '# PRIVY_generator',
    });
    expect(stdout).toContain('for 1 of the 2 marks. Marks that depend on cases that it does not hold: 2, since 1 of');
    const student = studentWith(kit, {
      'a.py': "import given\nprint(given.TWO * (open('bytes', 'rb').read() == b'\\xff\\0\\xfe'))",
    });
    expect(student.marks('a.py')).toEqual({ 'data/sample/1': '1/1' });
  });

  test('has the game logs that a command replays, and not our own replayer', () => {
    const log = (name) => readFileSync(`${ROOT}/testcases/combat/${name}`, 'utf8');
    const { kit } = packed({
      'cases/suite.json': { assignment: 'logs', run: 'python3 main.py {input}' },
      'cases/won_input.csv': log('won_input.csv'),
      'cases/won_output.txt': log('won_output.txt'),
    });
    const student = studentWith(kit, {
      'a/main.py': `print(${JSON.stringify(log('won_output.txt'))})`,
      'b/main.py': 'print(1)',
    });
    expect([student.marks('a'), student.marks('b')]).toEqual([{ won: '1/1' }, { won: '0/1' }]);
    // A rule of combat, which keeps its field's name in a page too.
    const rule = /\.friendship ?\+=/g;
    expect(findIn(`${ROOT}/dist`, rule)).not.toEqual([]);
    expect(findIn(kit, rule)).toEqual([]);
  });

  test("grades a language of the suite's own", () => {
    const { kit } = packed({
      ...SMALL,
      'cases/suite.json': { solution: 'right.sh', languages: { shell: { endings: ['sh'], run: 'sh {main}' } } },
      'cases/right.sh': 'read n; echo $((2 * n)) # PRIVY_solution',
    });
    expect(studentWith(kit, { 'a.sh': 'echo 2' }).marks('a.sh')).toEqual({ 'group/one': '1/1' });
  });

  test('is tried with --solution where the suite has none', () => {
    const files = { 'cases/a.in': '1\n', 'cases/a.out': '2\n', 'mine.py': DOUBLE };
    expect(packed(files).stderr).toContain('no program has passed with the kit');
    expect(packed(files, ['--solution', 'mine.py'])).toMatchObject({
      stderr: '',
      stdout: expect.stringContaining('mine.py gets 1/1'),
    });
  });

  test.each([
    ['every case is hidden', { 'cases/group/suite.json': { hidden: true } }, 'nothing to give students'],
    ['a setting is mistyped', { 'cases/group/suite.json': { hiden: true } }, 'suite.json:2: unknown field "hiden"'],
    ['a case has no output', { 'cases/two.in': '2\n' }, 'two.in: it has no expected output'],
    ['the solution is wrong', { 'cases/group/one.out': '3\n' }, 'the solution fails 1 case'],
  ])('is not written if %s', (_, files, message) => {
    const { grade, has } = project({ ...SMALL, ...files });
    expect(grade(PACK)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(has('kit')).toBe(false);
  });

  test("is never written in the suite, over it, or among someone's files", () => {
    const course = project({ ...SMALL, 'notes/mine.txt': 'mine' });
    symlinkSync('cases', course.path('link'));
    const before = filesIn(course.root);
    const refusals = {
      'cases/kit': 'lies in',
      'link/kit': 'lies in',
      '.': 'holds',
      notes: 'is not empty',
      'notes/mine.txt': 'is a file',
    };
    for (const [out, reason] of Object.entries(refusals))
      expect(course.grade(PACK.with(-1, out))).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(`${out}: it ${reason}`),
      });
    expect(filesIn(course.root)).toEqual(before);
  });

  test('loses a case that is now hidden when it is packed again, and keeps what a person wrote there', () => {
    const course = packed({ ...SMALL, 'cases/two.in': '2\n', 'cases/two.out': '4\n' });
    course.write({ 'cases/group/suite.json': { hidden: true }, 'kit/starter.py': '' });
    expect(course.grade(PACK)).toMatchObject({ code: 0, stderr: expect.stringContaining('also holds starter.py') });
    expect(['kit/cases/group', 'kit/cases/two.in', 'kit/starter.py'].map(course.has)).toEqual([false, true, true]);

    course.write({ 'kit/README.md': 'my own words' });
    const before = filesIn(course.kit);
    expect(course.grade(PACK)).toMatchObject({ code: 2, stderr: expect.stringContaining('your changes to README.md') });
    expect(filesIn(course.kit)).toEqual(before);
  });

  describe("in a student's hands", () => {
    let course;
    beforeAll(
      () =>
        (course = packed({
          ...SMALL,
          'cases/suite.json': { solution: 'right.py', checker: 'judge.py' },
          'cases/judge.py': 'exit(42 if input() == "2" else 43)',
        })),
    );

    test("runs its workflow's command in a clone, whatever the repository ignores, and is no part of the work", () => {
      const files = {
        'main.py': DOUBLE,
        '.gitignore': '*.out\ndist/\nbin/\nnode_modules/\n',
        'package.json': { type: 'module' },
      };
      const student = studentWith(course.kit, files, '.');
      const shell = (command, cwd) => spawnSync('sh', ['-c', command], { cwd, env: environment(), encoding: 'utf8' });
      const clone = project();
      expect(
        shell(`git init -q && git add -A && git checkout-index -a --prefix=${clone.root}/`, student.root).status,
      ).toBe(0);
      const { steps } = parse(clone.read('.github/workflows/check.yml')).jobs.check;
      expect(steps.at(-2).run).toMatch(/install .* python3\b/);
      expect(shell(steps.at(-1).run, clone.root)).toMatchObject({
        status: 0,
        stderr: '',
        stdout: expect.stringContaining('"python3 main.py"'),
      });
      expect(course.grade(['cases', '--submission', clone.root]).stdout).toMatch(/"python3 main\.py"[^]*Score: 1\/1/);
    });

    test('is not taken for a program where it lies alone', () => {
      const { cases } = JSON.parse(studentWith(course.kit, {}, '.').check(['--json']).stdout).subjects[0];
      expect(cases).toMatchObject([{ verdict: 'build-error', score: 0, maxScore: 1 }]);
    });

    test('says nothing of a sandbox on a machine that has none', () => {
      const student = studentWith(course.kit, { 'mý code/a.py': DOUBLE }, 'the kït');
      const bare = { CC: 'no-such-compiler' };
      expect(course.grade(['cases', '--submission', student.path('mý code')], { env: bare }).stderr).toContain(
        'sandbox',
      );
      expect(student.check(['mý code'], bare)).toMatchObject({ code: 0, stderr: '' });
    });

    test("runs the command that the teacher's feedback gives", () => {
      const student = studentWith(course.kit, { 'mine/a.py': 'print(3)' }, '.');
      course.grade(['cases', '--submission', student.path('mine'), '--time-limit', '3']);
      const feedback = [...filesIn(course.path('reports'))].find(([path]) => path.startsWith('feedback'))[1];
      const [, words] = /^ *node check\.js MY_CODE (.*)$/m.exec(feedback);
      expect(student.check(['mine', ...words.split(' ')])).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('FAIL group/one'),
      });
    });

    test('checks again at each save', async () => {
      const student = studentWith(course.kit, { 'a.py': 'print(3)' });
      const child = spawn(process.execPath, ['kit/check.js', '--watch'], { cwd: student.root, env: environment() });
      let said = '';
      child.stderr.on('data', (chunk) => (said += chunk));
      try {
        expect(await eventually(() => said.includes('Watching'))).toBe(true);
        student.write({ 'a.py': DOUBLE });
        expect(await eventually(() => said.includes('Since the last save'))).toBe(true);
        expect(said).toMatch(/Since the last save.*\b0\b.*\b1\b/);
      } finally {
        child.kill();
      }
    });

    test('says what is wrong with a damaged kit', () => {
      const student = studentWith(course.kit, { 'a.py': DOUBLE });
      student.write({
        'kit/cases/packed-cases.json': student
          .read('kit/cases/packed-cases.json')
          .replace('"points":1', '"points":"1"'),
      });
      expect(student.check(['a.py'])).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/packed-cases\.json:7: .*points/),
      });
      rmSync(student.path('kit/grade-kit'), { recursive: true });
      expect(student.check(['a.py'])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('a part of the kit is missing'),
      });
    });
  });
});

describeWith('pytest')('a kit of unit tests', () => {
  const tests = (...names) =>
    `from lab import twice\n${names.map((name) => `def ${name}(): assert twice(2) == 4\n`).join('')}`;
  const LAB = {
    'cases/solution/lab.py': 'def twice(n): return 2 * n # PRIVY_solution\n',
    'cases/solution/PRIVY_module.py': '',
  };

  test('has the files of the visible tests and what they name, but not one that has a hidden test too', () => {
    const { kit, stdout, stderr } = packed({
      ...LAB,
      'cases/suite.json': {
        solution: 'solution',
        tests: 'tests',
        marks: { '.': 10 },
        cases: { 'test_PRIVY.py': { hidden: true }, test_PRIVY_mixed: { hidden: true }, test_data: { points: 2 } },
      },
      'cases/solution/pytest.ini': '[pytest]\n',
      'cases/tests/test_open.py': `"""As the reference does."""\n# See notes.md\nfrom helper import read\n${tests()}def test_data(): assert twice(read()) == 6\n`,
      'cases/tests/helper.py': "def read(): return int(open('data/three.txt').read())\n",
      'cases/tests/data/three.txt': '3',
      'cases/tests/data/four.txt': 'PRIVY_data',
      'cases/tests/notes.md': 'PRIVY_note',
      'cases/tests/reference.py': '# PRIVY_reference',
      'cases/tests/test_open.py.bak': 'PRIVY_backup',
      'cases/tests/test_PRIVY.py': `import reference\n${tests('test_PRIVY_one')}`,
      'cases/tests/test_mixed.py': tests('test_shown', 'test_PRIVY_mixed'),
    });
    expect(stderr).toContain('the kit leaves out cases/tests/test_mixed.py, with 1 visible test');
    expect(stdout).toContain('for 4 of the 10 marks. Marks that depend on cases that it does not hold: 6.');
    const student = studentWith(kit, {
      'a/lab.py': 'def twice(n): return n + n',
      'b/lab.py': 'def twice(n): return 4',
    });
    expect([student.marks('a'), student.marks('b')]).toEqual([
      { 'test_open.py/test_data': '4/4' },
      { 'test_open.py/test_data': '0/4' },
    ]);
  });

  test('is not written if it marks the solution differently, and says what it left out', () => {
    const { grade, has } = project({
      ...LAB,
      'cases/suite.json': { solution: 'solution', tests: 'tests' },
      'cases/tests/test_a.py':
        "from lab import twice\ndef test_it(): assert twice(int(open(f'n{1}.txt').read())) == 6\n",
      'cases/tests/n1.txt': '3',
    });
    const { code, stderr } = grade(PACK);
    expect(code).toBe(2);
    expect(stderr).toMatch(
      /gets 0 with the kit and 1 with the suite[^]*test_a\.py\/test_it[^]*leaves out tests\/n1\.txt/,
    );
    expect(has('kit')).toBe(false);
  });

  test('is written although a test gives a random share of its marks', () => {
    const { stdout } = packed({
      ...LAB,
      'cases/suite.json': { solution: 'solution', tests: 'tests' },
      'cases/tests/test_a.py': `import lab, random, unittest
from gradescope_utils.autograder_utils.decorators import partial_credit
class T(unittest.TestCase):
    @partial_credit(1000)
    def test_luck(self, set_score=None): set_score(random.uniform(1, 999))\n`,
    });
    expect(stdout).toContain('but for test_a.py/T.test_luck, whose marks change from run to run');
  });

  test('knows how many tests a JUnit report should have, and keeps back the files that only hidden cases run', () => {
    const runs = (path, hidden) => ({ run: `pytest-3 ${path} --junitxml=out.xml`, junit: 'out.xml', hidden });
    const { kit } = packed({
      ...LAB,
      'cases/suite.json': {
        solution: 'solution',
        files: 'given',
        cases: { open: runs('test_open.py', false), file: runs('test_more.py', true), folder: runs('extra/', true) },
      },
      'cases/given/test_open.py': 'import lab\ndef test_a(): pass\nif hasattr(lab, "twice"):\n  def test_b(): pass\n',
      'cases/given/test_more.py': `import oracle\n${tests('test_PRIVY_file')}`,
      'cases/given/oracle.py': '# PRIVY_oracle',
      'cases/given/extra/test_c.py': tests('test_PRIVY_folder'),
    });
    expect(studentWith(kit, { 'a/lab.py': 'x = 1' }).marks('a')).toEqual({ open: '0.5/1' });
  });
});

describeWith('g++')('a dragon kit', () => {
  test('grades as the suite does, without the simulator or the known mistakes', () => {
    const course = project();
    for (const group of ['quest', 'buddies', 'rosters'])
      cpSync(`${ROOT}/testcases/dragon/${group}`, course.path(`cases/${group}`), { recursive: true });
    const map = Array(10).fill([1, 2, 3, 4, 5, 6, 7, 8, 9, 0]);
    course.write({
      'cases/key_input.json': { task: 'findKeyLocation', map, hidden: true, note: 'PRIVY_note' },
      'cases/key_output.txt': 'PRIVY_output',
    });
    expect(course.grade(PACK)).toMatchObject({ code: 0, stdout: expect.stringContaining('does not hold: 1.') });
    const kit = course.path('kit');
    expect(findIn(kit, SECRET)).toEqual([]);

    // A name from each file of the rules, and each mistake's own words.
    const words = [
      'runQuest(',
      'runChallenge(',
      'findHeritage(',
      'parseRosterLists(',
      'buddyTable(',
      'RIGHT_RULES=',
    ].map((name) => (name.endsWith('(') ? `function ${name}` : name));
    const [whole, given] = [`${ROOT}/dist`, `${kit}/grade-kit`].map((folder) => [...filesIn(folder).values()].join());
    const titles = MISTAKES.map(({ title }) => title).filter((title) => whole.includes(title));
    expect(titles.length).toBeGreaterThan(50);
    expect(words.filter((word) => whole.includes(word))).toEqual(words);
    expect([...words, ...titles].filter((word) => given.includes(word))).toEqual([]);

    const work = `${ROOT}/examples/class/quest-slips`;
    course.grade(['cases', '--submission', work, '--no-trace']);
    const wanted = course.results().subjects[0].cases.filter(({ id }) => id !== 'key');
    expect(new Set(wanted.map(({ score }) => score))).toEqual(new Set([0, 1]));
    expect(studentWith(kit, {}).marks(work)).toEqual(
      Object.fromEntries(wanted.map(({ id, score }) => [id, `${score}/1`])),
    );
  });
});
