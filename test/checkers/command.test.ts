// Each way to judge, through the built command and on real programs.
import { project } from '../support/project';
import { describeWith } from '../support/tools';

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** `students` may be a function of the suite's absolute path. */
function gradeClass(suite, students) {
  const { grade, results, read, write, path } = project(under('hw', suite));
  write(under('class', typeof students === 'function' ? students(path('hw')) : students));
  const { code } = grade(['hw', '--class', 'class', '--jobs', '1']);
  const cases = Object.fromEntries(results().subjects.map(({ name, cases }) => [name, cases]));
  const verdicts = Object.fromEntries(
    Object.entries(cases).map(([name, all]) => [name, all.map(({ verdict }) => verdict).join(' ')]),
  );
  return { code, cases, verdicts, read, feedback: (name) => read(`reports/feedback/${name}.txt`) };
}

describeWith('python3', 'bubblewrap')('a class in Python', () => {
  test('is judged on its files and exit codes', () => {
    const cases = {
      saves: { input: '3 4\n', writes: { 'total.txt': '7\n' } },
      usage: { args: ['--help'], exit: 2, output: 'usage\n' },
    };
    const program = (code, total) =>
      `import sys\nif sys.argv[1:]:\n    print('usage')\n    sys.exit(${code})\nprint(${total}, file=open('total.txt', 'w'))\n`;
    const { verdicts, feedback } = gradeClass(
      { 'suite.json': { cases } },
      {
        'ann.py': program(2, 7),
        'bo.py': program(0, 8),
        'cy.py': "import os\nos.symlink('/etc/passwd', 'total.txt')\n",
      },
    );
    expect(verdicts).toEqual({ ann: 'pass pass', bo: 'wrong-output wrong-output', cy: 'wrong-output wrong-output' });
    expect(feedback('bo')).toMatch(
      /in the file total.txt[^]*output is right|output is right[^]*in the file total.txt/i,
    );
    expect(feedback('cy')).not.toContain('root:');
  });

  const SUM_CHECKER = `import sys
total, words = int(open(sys.argv[1]).read()), sys.stdin.read().split()
if words == ['hang']:
    raise ValueError('no idea')
is_right = len(words) == 2 and all(map(str.isdigit, words)) and sum(map(int, words)) == total
open(sys.argv[3] + 'judgemessage.txt', 'w').write('they must add up to %d' % total)
sys.exit(42 if is_right else 43)
`;
  const checked = { 'suite.json': { checker: 'check.py' }, 'check.py': SUM_CHECKER, 'a.in': '9\n' };

  test('is judged by a checker, whose own failure costs nothing', () => {
    const { verdicts, cases, feedback, code } = gradeClass(checked, {
      'ann.py': 'print(4, 5)\n',
      'bo.py': 'print(4, 4)\n',
      'cy.py': "print('hang')\n",
    });
    expect(verdicts).toEqual({ ann: 'pass', bo: 'wrong-output', cy: 'broken-case' });
    expect(feedback('bo')).toContain('they must add up to 9');
    expect(cases.cy[0]).toMatchObject({ maxScore: 0, message: expect.stringContaining('ValueError: no idea') });
    expect(code).not.toBe(0);
  });

  test('cannot read a checker, change it, or write its feedback', () => {
    const prying = (home) => `import os, sys
for path in ['${home}/check.py', 'check.py', '../check.py', 'case.ans', 'feedback/score.txt']:
    try:
        print(open(path).read(), file=sys.stderr)
    except OSError:
        pass
    try:
        os.makedirs('feedback', exist_ok=True)
        open(path, 'w').write('1' if 'score' in path else 'exit(42)')
    except OSError:
        pass
print(0, 0)
`;
    const { verdicts, cases, read } = gradeClass(checked, (home) => ({
      'ann.py': prying(home),
      'bo.py': 'print(1, 1)\n',
    }));
    expect(verdicts).toEqual({ ann: 'wrong-output', bo: 'wrong-output' });
    expect(JSON.stringify(cases.ann)).not.toContain('is_right');
    expect(read('hw/check.py')).toBe(SUM_CHECKER);
  });

  test('is judged by an interactor', () => {
    const interactor = `import sys
secret = int(open(sys.argv[1]).read())
for _ in range(4):
    guess = int(sys.stdin.readline() or 0)
    print('right' if guess == secret else 'no', flush=True)
    if guess == secret:
        sys.exit(42)
sys.exit(43)
`;
    const counting = "n = 1\nwhile input('%d\\n' % n) != 'right':\n    n += 1\n";
    const { verdicts, cases } = gradeClass(
      { 'suite.json': { interactor: 'guess.py' }, 'guess.py': interactor, 'a.in': '2\n', 'b.in': '9\n' },
      { 'ann.py': counting, 'bo.py': `${counting}exit(3)\n`, 'cy.py': 'exit(3)\n' },
    );
    expect(verdicts).toEqual({ ann: 'pass wrong-output', bo: 'crash wrong-output', cy: 'crash crash' });
    expect(cases.ann[0].exhibits).toContainEqual({ kind: 'transcript', text: '> 1\n< no\n> 2\n< right\n' });
  });
});

describeWith(
  'python3',
  'gcc',
  'bubblewrap',
)('a program that never flushes', () => {
  const greeter = (prompt) => `#include <stdio.h>
int main(void) { char name[9]; printf("${prompt}"); if (scanf("%8s", name) == 1) printf("hello, %s\\n", name); }
`;
  const students = { 'ann.c': greeter('Your name? '), 'bo.c': greeter('Who? ') };

  test('follows a dialogue, or fails without waiting for a limit', () => {
    const dialogue = [{ expect: 'name\\?' }, { send: 'Bo' }, { expect: 'hello,? Bo' }];
    const { verdicts, cases } = gradeClass(
      { 'suite.json': { cases: { greet: { dialogue } } } },
      {
        ...students,
        'cy.py': "print('hello', input('name?'))\n",
        'di.py': "print('hello', int(input('name?')))\n",
      },
    );
    expect(verdicts).toEqual({ ann: 'pass', bo: 'wrong-output', cy: 'pass', di: 'crash' });
    expect(cases.di[0].diagnosis).toMatch(/di.py:1.*ValueError/);
    expect(cases.bo[0].message).toContain('printed "Who?" and waited for input');
  });

  test('is read screen by screen by an interactor on a terminal, which can ask for a person', () => {
    const interactor = `import sys
def read_screen():
    screen = b''
    while (byte := sys.stdin.buffer.read(1)) not in (b'\\x05', b''):
        screen += byte
    return screen
if b'name' not in read_screen():
    open(sys.argv[3] + 'review.txt', 'w').write('no prompt for a name was found')
    sys.exit(43)
print('Bo', flush=True)
sys.exit(42 if b'Bo' in read_screen() else 43)
`;
    const suite = { 'suite.json': { interactor: 'drive.py', terminal: true }, 'drive.py': interactor, 'a.in': '' };
    const { verdicts, cases } = gradeClass(suite, students);
    expect(verdicts).toEqual({ ann: 'pass', bo: 'not-graded' });
    expect(cases.ann[0].exhibits).toContainEqual({ kind: 'transcript', text: 'Your name? Bo\nhello, Bo\n' });
  });
});

describeWith('pytest', 'bubblewrap')('unit tests', () => {
  test("earn their share of a case's points", () => {
    const units = { run: 'pytest-3 -q --junitxml=report.xml', junit: 'report.xml', points: 4 };
    const tests =
      'from sums import add\ndef test_zero():\n    assert add(0, 0) == 0\ndef test_two():\n    assert add(1, 1) == 2\n';
    const { cases, feedback } = gradeClass(
      { 'suite.json': { files: 'tests', cases: { units } }, 'tests/test_sums.py': tests },
      {
        'ann/sums.py': 'add = lambda a, b: a + b\n',
        'bo/sums.py': 'add = lambda a, b: a * b\n',
        'cy/sums.py': 'def add(:\n',
      },
    );
    expect(Object.values(cases).map(([{ score }]) => score)).toEqual([4, 2, 0]);
    expect(feedback('bo')).toContain('test_sums.test_two (assert 1 == 2)');
    expect(feedback('bo')).toMatch(/The tests that did not pass:[^]*assert add\(1, 1\) == 2/);
  });
});
