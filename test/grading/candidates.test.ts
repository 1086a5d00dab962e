import { encode } from 'iconv-lite';
import { under } from '../submissions/support';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

/** The right answer is twice the input. Case z expects nothing, which a silent program passes. */
const CASES = { 'a.in': '1\n', 'a.out': '2\n', 'b.in': '4\n', 'b.out': '8\n', 'z.in': '0\n', 'z.out': '' };
const python = (answer) => `n = int(input())\nif n: print(${answer})\n`;
const [RIGHT, ONLY_A, ONLY_B, WRONG] = ['2 * n', 'n + 1', 'n + 4', '-n'].map(python);
const c = (include, answer = 'twice(n)') =>
  `#include <stdio.h>\n${include}\nint main(void) { int n; scanf("%d", &n); if (n) printf("%d\\n", ${answer}); }\n`;
const TWICE_H = 'static int twice(int n) { return 2 * n; }\n';

/** Grades a class of `{name: files}`. Each student's `mark` is their score, or `none`. */
function gradeClass(students, suite = {}, ...flags) {
  const files = Object.entries(students).map(([name, own]) => under(`class/${name}/`, own));
  const folder = project(Object.assign(under('cases/', { ...CASES, ...suite }), ...files));
  folder.grade(['cases', '--class', 'class', '--layout', 'folders', '--no-trace', ...flags]);
  const subjects = folder
    .results()
    .subjects.map((each) => [each.name, { ...each, mark: each.ungraded ? 'none' : each.score }]);
  return {
    ...Object.fromEntries(subjects),
    marks: Object.fromEntries(subjects.map(([name, { mark }]) => [name, mark])),
  };
}

describeWith(
  'gcc',
  'python3',
  'javac',
  'make',
  'bubblewrap',
)('candidates', () => {
  test('the only program that passes a case counts, and two that do need a person', () => {
    const { marks, sample, versions, neither } = gradeClass({
      sample: { 'main.py': 'input()', 'twice.py': ONLY_A },
      versions: { 'v1.py': ONLY_A, 'v2.py': RIGHT },
      copy: { 'main.py': RIGHT, 'main (1).py': ONLY_B },
      favourite: { 'main.py': RIGHT, 'old/main.py': ONLY_A },
      fallen: { 'main.py': ONLY_B, 'old/main.py': RIGHT },
      neither: { 'main.py': WRONG, 'other.py': 'print("x")' },
      twins: { 'a.py': ONLY_A, 'copy/a.py': ONLY_A },
      importer: { 'twice.py': ONLY_A, 'go.py': 'import twice\nprint(end="")' },
    });
    expect(marks).toEqual({
      sample: 2,
      versions: 'none',
      copy: 'none',
      favourite: 3,
      fallen: 'none',
      neither: 1,
      twins: 2,
      importer: 2,
    });
    expect(sample.notes).toEqual(['graded twice.py and not main.py, as it does best on the cases']);
    expect(versions.ungraded).toBe(
      'more than one program passes cases: v1.py and v2.py; remove those that do not count',
    );
    expect(neither.commands.run).toBe('python3 main.py');
  });

  test('what could not be tried is no zero', () => {
    const many = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`lab${n}.py`, `print("lab ${n}")`]));
    const { marks } = gradeClass({
      many: { ...many, 'lab9.py': RIGHT },
      inR: { 'main.R': 'cat(2 * scan("stdin"))', 'plot.py': 'print("plot")' },
      inShell: { 'twice.sh': 'read n; echo $((2 * n))', 'plot.py': 'print("plot")' },
      rightBesideR: { 'twice.py': RIGHT, 'plot.R': 'plot(1)' },
      wrongWithScript: { 'twice.py': WRONG, 'go.sh': 'python3 twice.py' },
    });
    expect(marks).toEqual({ many: 'none', inR: 'none', inShell: 'none', rightBesideR: 3, wrongWithScript: 1 });
  });

  test('one case alone is run on the program that all the cases choose', () => {
    const { ann } = gradeClass({ ann: { 'main.py': 'print("hi")', 'twice.py': ONLY_A } }, {}, '--case', 'b');
    expect(ann.commands.run).toBe('python3 twice.py');
  });

  test('two versions do not each earn the cases of one folder', () => {
    const suite = { 'more/suite.json': { seed: 1 }, 'more/c.in': '10\n', 'more/c.out': '20\n' };
    expect(gradeClass({ ann: { 'v1.py': ONLY_A, 'v2.py': python('n + 10') } }, suite).marks).toEqual({ ann: 'none' });
  });

  test('the main file that the suite names is never second-guessed', () => {
    const suite = { 'suite.json': { languages: { python: { main: 'a.py' } } } };
    const students = { ann: { 'a.py': WRONG, 'b.py': RIGHT }, bo: { 'a.py': WRONG, 'old/b.py': RIGHT } };
    expect(gradeClass(students, suite).marks).toEqual({ ann: 1, bo: 1 });
  });

  test('C builds without the files that it does not use, and without a stale Makefile', () => {
    const { marks, broken } = gradeClass({
      stray: { 'a.c': c('', '2 * n'), 'notes.c': 'to do' },
      versions: {
        'a.c': c('#include "f.h"'),
        'f.h': 'int twice(int);',
        'f.c': 'int twice(int n) { return 2 * n; }',
        'f_old.c': 'int twice(int n) { return 0; }',
      },
      stale: { 'a.c': c('', '2 * n'), Makefile: 'lab1: lab1.c\n' },
      windows: { 'a.c': c('#include <Stdlib.h>\n#include "Lib\\Twice.H"'), 'lib/twice.h': TWICE_H },
      broken: { 'a.c': c('int twice(int);'), 'f.c': 'int twice(int n) { return x; }' },
    });
    expect(marks).toEqual({ stray: 3, versions: 3, stale: 3, windows: 3, broken: 0 });
    expect(broken.cases[0].message).toMatch(/^f\.c:1/);
  });

  test("a suite's command finds the file in any folder, under any name, in any encoding", () => {
    const { marks, named } = gradeClass(
      {
        named: { 'lab/sum.c': c('', '2 * n') },
        upper: { 'Main.c': c('', '2 * n'), 'other.c': 'x' },
        utf16: { 'main.c': encode(c('', '2 * n'), 'utf-16') },
        weeks: { 'lab1/main.c': c('', '7'), 'lab2/main.c': c('', 'n + 1') },
        versions: { 'v1/main.c': c('', 'n + 4'), 'v2/main.c': c('', 'n + 1') },
      },
      { 'suite.json': { build: 'gcc -o go main.c', run: './go' } },
    );
    expect(marks).toEqual({ named: 3, upper: 3, utf16: 3, weeks: 2, versions: 'none' });
    expect(named.handedInAs).toEqual({ 'main.c': 'lab/sum.c' });
  });

  test('a header that `submit` renames or moves is still included, and a missing file is still 0', () => {
    const { marks } = gradeClass(
      {
        renamed: { 'main.c': c('#include "Twice.h"'), 'Twice.h': TWICE_H },
        moved: { 'src/main.c': c('#include "../include/twice.h"'), 'include/twice.h': TWICE_H },
        weeks: { 'lab1/main.c': c('', '7'), 'lab2/main.c': c('#include "twice.h"'), 'lab2/twice.h': TWICE_H },
        lacking: { 'sum.c': c('#include "twice.h"'), 'twice.h': TWICE_H },
      },
      { 'suite.json': { submit: ['main.c', 'twice.h'], build: 'gcc -o go main.c', run: './go' } },
    );
    expect(marks).toEqual({ renamed: 3, moved: 3, weeks: 3, lacking: 0 });
  });

  test('a module that `submit` renames is still imported', () => {
    const ann = { 'main.py': `from Lib.Twice import f\n${python('f(n)')}`, 'Lib/Twice.py': 'f = lambda n: 2 * n' };
    expect(gradeClass({ ann }, { 'suite.json': { submit: ['main.py', 'twice.py'] } }).marks).toEqual({ ann: 3 });
  });

  test("a driver finds the student's module in a folder or under another name, and a notebook needs a person", () => {
    const twice = 'def twice(n): return 2 * n';
    const { marks } = gradeClass(
      {
        folder: { 'src/hw.py': twice, 'data.txt': '' },
        named: { 'answer.py': twice, 'plot.py': 'print(1)' },
        two: { 'a.py': twice, 'b.py': 'def twice(n): return n + 1' },
        wrong: { 'hw.py': 'def twice(n): return 0', 'spare.py': twice },
        notebook: { 'hw.ipynb': '{}' },
      },
      {
        'suite.json': { files: 'given', run: 'python3 driver.py' },
        'given/driver.py': `import sys\nfrom hw import twice\n${python('twice(n)')}`,
      },
    );
    expect(marks).toEqual({ folder: 3, named: 3, two: 'none', wrong: 1, notebook: 'none' });
  });

  test('a Java driver calls a class that is in another package', () => {
    const driver =
      'public class Driver { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); if (n != 0) System.out.println(Hw.twice(n)); } }';
    const ann = {
      'src/lab/Hw.java':
        'package lab;\nimport lab.util.Sums;\npublic class Hw { static int twice(int n) { return Sums.add(n, n); } }',
      'src/lab/util/Sums.java':
        'package lab.util;\npublic class Sums { public static int add(int a, int b) { return a + b; } }',
    };
    expect(gradeClass({ ann }, { 'suite.json': { files: 'given' }, 'given/Driver.java': driver }).marks).toEqual({
      ann: 3,
    });
  });

  test("the teacher's data replaces the student's copy, and a file is written where the program runs", () => {
    const reading = (path, out = 'out.txt') => `import os\nopen("${out}", "w").write(open(${path}).read())\n${RIGHT}`;
    const writes = { writes: { 'out.txt': 'new' } };
    const { marks } = gradeClass(
      {
        beside: {
          'code/a.py': reading('os.path.join(os.path.dirname(__file__), "data.txt")'),
          'code/data.txt': 'old',
          'notes.txt': '',
        },
        above: { 'src/a.py': reading('"../Data/DATA.txt"', 'Out.TXT') },
        absolute: { 'a.py': reading('"/Users/ann/lab/data.txt"') },
        drive: { 'a.py': reading('r"C:\\Users\\ann\\data.txt"') },
        ownCopy: { 'a.py': `print(open("in/data.txt").read() == "old" or 1 / 0)`, 'in/data.txt': 'old' },
      },
      { 'suite.json': { files: 'given', cases: { a: writes, b: writes } }, 'given/data.txt': 'new' },
    );
    expect(marks).toEqual({ beside: 3, above: 3, absolute: 3, drive: 3, ownCopy: 0 });
  });

  test("an editor's or a package manager's project works, and what its tools wrote is no program", () => {
    const scripts = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => [`doc/s${n}.js`, `console.log(document.x${n})`]);
    const { marks, pages } = gradeClass({
      poetry: {
        'pyproject.toml': 'x',
        'src/lab/util.py': 'f = lambda n: 2 * n',
        'src/lab/main.py': `from lab import util\n${python('util.f(n)')}`,
      },
      includeFolder: { 'src/a.c': c('#include "lab/twice.h"'), 'include/lab/twice.h': TWICE_H },
      searchPath: { 'src/a.c': c('#include <twice.h>'), 'include/twice.h': TWICE_H },
      cmake: { 'CMakeLists.txt': '# include directories\n', 'a.c': c('', '-n') },
      pages: { 'src/lab.py': WRONG, 'doc/index.html': 'x', ...Object.fromEntries(scripts) },
      hidden: { 'lab.py': WRONG, '.trash/lab.py': RIGHT },
      notes: { 'lab.py': ONLY_A, 'notes.txt': 'print(3)\n' },
      textCopy: { 'lab.py': 'print(0)\n', 'lab.txt': 'print(0)\r\n' },
    });
    expect(marks).toEqual({
      poetry: 3,
      includeFolder: 3,
      searchPath: 3,
      cmake: 1,
      pages: 1,
      hidden: 1,
      notes: 2,
      textCopy: 0,
    });
    expect(pages.commands.run).toBe('python3 src/lab.py');
  });

  test('a main.py at the top imports from src/', () => {
    const main = (line) => `${line}\n${python('twice(n)')}`;
    const twice = 'def twice(n): return 2 * n\n';
    const students = {
      package: { 'main.py': main('from calc import twice'), 'src/calc/__init__.py': twice },
      module: { 'main.py': main('from ops import twice'), 'src/ops.py': twice },
      mixed: {
        'main.py': main('from src.calc.api import twice'),
        'src/calc/api.py': 'from calc.ops import twice\n',
        'src/calc/ops.py': twice,
      },
      own: { 'main.py': main('from ops import twice'), 'ops.py': twice.replace('2', '3'), 'src/ops.py': twice },
    };
    const { marks, module } = gradeClass(students);
    expect(marks).toEqual({ package: 3, module: 3, mixed: 3, own: 1 });
    expect(module.notes).toEqual(['let the program import from src/']);
    expect(gradeClass(students, { 'suite.json': '{ "run": "python3 main.py" }' }).marks).toEqual(marks);
  });

  test('C leaves out what does not belong, but never settles for starter code', () => {
    const header = { 'f.h': 'int twice(int);' };
    const twice = (answer) => `#include "f.h"\nint twice(int n) { return ${answer}; }\n`;
    const own = { 'main.c': c('#include "f.h"'), ...header };
    expect(
      gradeClass({
        ownTests: { ...own, 'funcs.c': twice('2 * n'), 'tests/a.c': '#include <criterion.h>\n#include "f.h"' },
        starter: { ...own, 'f.c': twice('2'), 'f_done.c': twice('2 * n') },
      }).marks,
    ).toEqual({ ownTests: 3, starter: 'none' });
    expect(
      gradeClass(
        {
          scratch: { 'answer.c': twice('2 * n'), 'scratch.c': 'to do' },
          starter: { 'f.c': twice('2 * n'), 'starter/f.c': twice('0') },
          broken: { 'f.c': twice('x'), 'scratch.c': '' },
        },
        { 'suite.json': { files: 'given' }, ...under('given/', own) },
      ).marks,
    ).toEqual({ scratch: 3, starter: 3, broken: 0 });
  });

  test("a student's spare file never stands in for one of Python's modules", () => {
    const wrong = { 'hw.py': 'def twice(n): return 0' };
    const driver = `import json, math, random, sys\nfrom hw import twice\n${python('twice(n)')}`;
    const { marks } = gradeClass(
      { spares: { ...wrong, 'a.py': 'x = 1', 'b.py': 'x = 2' }, bypass: { ...wrong, 'a.py': `${RIGHT}exit()` } },
      { 'suite.json': { files: 'given' }, 'given/driver.py': driver },
    );
    expect(marks).toEqual({ spares: 1, bypass: 1 });
  });

  test('a Maven project that does not compile against the driver has a mark', () => {
    const ann = {
      'pom.xml': '<project/>',
      'src/main/java/edu/uni/cs/lab/Hw.java': 'package edu.uni.cs.lab;\npublic class Hw { static int twice }',
      'src/test/java/edu/uni/cs/lab/HwTest.java': 'package edu.uni.cs.lab;\nclass HwTest {}',
    };
    const driver = 'public class Driver { public static void main(String[] a) { Hw.twice(1); } }';
    const suite = { 'suite.json': { files: 'given' }, 'given/Driver.java': driver };
    expect(gradeClass({ ann, bo: { 'Hw.java': 'class Hw {}' } }, suite).marks).toEqual({ ann: 0, bo: 0 });
  });

  test('two Java programs are not one because they share a class or a word', () => {
    const java = (name, answer, more = '') =>
      `class ${name} { public static void main(String[] a) { String title = "Calc"; int n = new java.util.Scanner(System.in).nextInt(); if (n != 0) System.out.println(${answer}); } }${more}`;
    const { marks } = gradeClass({
      copy: { 'Main.java': java('Main', 'n + 1'), 'Main (1).java': java('Main', '2 * n') },
      title: { 'Calc.java': java('Calc', 'n + 1'), 'Calc2.java': java('Calc2', '2 * n') },
      weeks: { 'A.java': java('A', '7', 'class Node {}'), 'B.java': java('B', '2 * n', 'class Node {}') },
    });
    expect(marks).toEqual({ copy: 'none', title: 'none', weeks: 3 });
  });

  test('a program that needs a package which the machine lacks is not passed over', () => {
    const needy = (code) => ({ 'lab.py': `import absent_package\n${code}`, 'requirements.txt': 'absent_package\n' });
    const { marks } = gradeClass({
      besideSample: { 'main.py': 'print("hi")', ...needy(RIGHT) },
      sideScript: { 'main.py': ONLY_A, ...needy('print("plot")') },
    });
    expect(marks).toEqual({ besideSample: 'none', sideScript: 2 });
  });

  test("a suite's `build` is tried from each folder, and `make` reads a Makefile under a near name", () => {
    const right = c('', '2 * n');
    const students = {
      ann: { 'code/a.c': right, 'notes.txt': '' },
      bo: { 'lab1/a.c': c('', '7'), 'lab2/a.c': right },
    };
    expect(gradeClass(students, { 'suite.json': { build: 'gcc *.c' } }).marks).toEqual({ ann: 3, bo: 3 });
    expect(
      gradeClass(
        { ann: { MakeFile: 'go: go.c\n', 'go.c': right }, bo: { 'makefile.txt': 'go: go.c\n', 'go.c': right } },
        { 'suite.json': { build: 'make', run: './go' } },
      ).marks,
    ).toEqual({ ann: 3, bo: 3 });
  });

  test("the teacher's data is not copied to where a program writes", () => {
    const copying = (from, mode = 'w') => `open("out.txt", "${mode}").write(open(${from}).read())\n${RIGHT}`;
    const { marks } = gradeClass(
      {
        idle: { 'a.py': `name = "out.txt"\n${RIGHT}` },
        stale: { 'a.py': RIGHT, 'out.txt': 'old' },
        appends: { 'a.py': copying('"in/d.txt"', 'a') },
        makesFolder: { 'a.py': `import os\nos.mkdir("o")\nopen("o/d.txt", "w")\n${copying('"in/d.txt"')}` },
        joins: { 'a.py': `import os\n${copying('os.getcwd() + "/D.txt"')}` },
      },
      {
        'suite.json': { files: 'given', cases: { a: { writes: { 'out.txt': 'new' } } } },
        'given/in/d.txt': 'new',
        'given/sample/out.txt': 'new',
      },
    );
    expect(marks).toEqual({ idle: 2, stale: 2, appends: 3, makesFolder: 3, joins: 3 });
  });

  test('a file that is changed in place may be named in another letter case', () => {
    const a = { files: { 'log.txt': 'old\n' }, writes: { 'log.txt': 'old\nnew\n' } };
    const ann = { 'a.py': `open("Log.txt", "a").write("new\\n")\n${RIGHT}` };
    expect(gradeClass({ ann }, { 'suite.json': { cases: { a } } }).marks).toEqual({ ann: 3 });
  });

  test('source in Windows-1252 or Shift JIS prints the same text', () => {
    const texts = ['Grüß dich', 'こんにちは、世界のみなさん'];
    const marks = ['windows-1252', 'shift_jis'].map((encoding, at) => {
      const suite = { 'suite.json': { run: 'python3 a.py' }, 'a.out': `${texts[at]}\n` };
      return gradeClass({ ann: { 'a.py': encode(`print("${texts[at]}")`, encoding) } }, suite).ann.cases[0].verdict;
    });
    expect(marks).toEqual(['pass', 'pass']);
  });

  test('an unfinished backup of a Java file is not compiled', () => {
    const code =
      'package lab; public class Lab { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); if (n != 0) System.out.println(2 * n); } }';
    expect(gradeClass({ ann: { 'Lab.java': code, 'old/Lab.java': 'to do (' } }).marks).toEqual({ ann: 3 });
  });

  test("a compiler's a.out is not taken for the expected output of that name", () => {
    const suite = { 'suite.json': { build: 'gcc main.c', run: './a.out' } };
    expect(gradeClass({ ann: { 'main.c': c('', '2 * n') } }, suite).marks).toEqual({ ann: 3 });
  });

  test("a folder's own data file is not hidden by another folder with the same command", () => {
    const q = { 'suite.json': { run: 'python3 a.py data.txt' }, 'c.in': '1\n', 'c.out': '2\n' };
    const suite = { ...under('q1/', q), ...under('q2/', { ...q, 'data.txt': 'x' }) };
    expect(gradeClass({ ann: { 'a.py': RIGHT } }, suite).ann.ungraded).toContain('beside suite.json');
  });
});
