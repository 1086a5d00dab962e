import { readFileSync } from 'node:fs';
import { file } from '../../support/machines';
import { usePrograms } from '../../support/programs';
import { describeWith } from '../../support/tools';

const says = (word) => `#include <stdio.h>\nint main() { puts("${word}"); }\n`;

describeWith(
  'g++',
  'make',
  'bubblewrap',
)('C, C++ and Makefiles', () => {
  const build = usePrograms();

  test('several files in folders are built with the maths library, and given their arguments', async () => {
    const program = await build({
      'src/-my main.c':
        '#include <stdio.h>\n#include "root.h"\nint main(int n, char **v) { printf("%g %s", root(n + 7), v[1]); }',
      'src/root.c': '#include <math.h>\ndouble root(double x) { return sqrt(x); }',
      'include/root.h': 'double root(double);',
      'src/test_root.c': '#include <check.h>\nint main() {}',
    });
    expect(await program.prints({ args: ['$a b'] })).toBe('3 $a b');
    expect(program.commands).toEqual({
      language: 'C',
      build: "gcc -std=gnu17 -O2 -iquote include -o program 'src/-my main.c' src/root.c -lm -pthread",
      run: './program',
    });
  });

  test("a teacher's driver wins over the student's main", async () => {
    const texts = {
      'twice.c': `int twice(int n) { return 2 * n; }\n${says('student')}`,
      'driver.c': '#include <stdio.h>\nint twice(int);\nint main() { printf("%d", twice(4)); }',
    };
    expect(await (await build(texts, { teacherFiles: ['driver.c'] })).prints()).toBe('8');
  });

  test('a compile error is a build error, and a second version of a file needs a person', async () => {
    expect(await build({ 'a.c': 'int main() { return x; }' })).toMatchObject({
      verdict: 'build-error',
      message: expect.stringMatching(/^a\.c:1:21: error: .x. undeclared/),
    });
    const versions = {
      'a.c': 'int f(); int main() { return f(); }',
      'f.c': 'int f() { return 0; }',
      'f_old.c': 'int f() { return 1; }',
    };
    expect((await build(versions)).message).toBe('f.c and f_old.c look like two versions of one file; remove one');
  });

  test('a suite sets the standard and flags, and a slip in them stops the run', async () => {
    const texts = { 'a.c': '#include <stdio.h>\nint main() { printf("%ld %d", __STDC_VERSION__, N); }' };
    expect(await (await build(texts, { languages: { c: { standard: 'c99', flags: ['-DN=5'] } } })).prints()).toBe(
      '199901 5',
    );
    await expect(build(texts, { languages: { c: { standard: 'c98' } } })).rejects.toThrow(
      /not even an empty program in C/,
    );
  });

  test("a Makefile's program is found, and an old binary is never run", async () => {
    const program = await build({
      Makefile: '\uFEFFall: sum test_sum\r\nsum:\r\n\tcc -o sum a.c\r\ntest_sum:\n\tcc -o test_sum b.c',
      'a.c': says('new'),
      'b.c': says('test'),
      sum: file('', readFileSync('/bin/true'), { executable: true }),
    });
    expect(await program.prints()).toBe('new\n');
    expect(program.commands).toEqual({ language: 'Makefile', build: 'make', run: './sum' });
  });

  test("a tool that a Makefile lacks is no mark for the student's own, and a stop for the teacher's", async () => {
    const texts = { Makefile: 'a:\n\tno-such-cc a.c', 'a.c': says('a') };
    expect(await build(texts)).toMatchObject({
      verdict: 'not-graded',
      message: expect.stringContaining('"no-such-cc"'),
    });
    expect(await build(texts, { build: 'make', run: './a' })).toMatchObject({ verdict: 'not-graded' });
    await expect(build(texts, { teacherFiles: ['Makefile'] })).rejects.toThrow('"no-such-cc" was not found');
  });
});

const GARBAGE = `public class Main {
  static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
  public static void main(String[] args) {
    byte[][] kept = new byte[400][];
    for (int i = 0; i < 4000; i++) kept[i % 400] = new byte[256 * 1024];
    System.out.print(depth(100000));
  }
}`;

describeWith(
  'javac',
  'g++',
  'bubblewrap',
)('Java', () => {
  const build = usePrograms();

  test('packages, a file named unlike its class, Windows-1252 and an unused test all work', async () => {
    const program = await build({
      'src/shop/ann_123_Till-1.java':
        'package shop;\npublic class Till { public static void main(String[] a) { System.out.print(Sign.TEXT + a[0]); } }',
      'src/shop/Sign.java': Buffer.from('package shop; class Sign { static String TEXT = "café "; }', 'latin1'),
      'src/shop/TillTest.java': 'package shop; import org.junit.Test; class TillTest { Till till; }',
    });
    expect(await program.prints({ args: ['open'] })).toBe('café open');
    expect(program.commands.run).toBe('java -cp . shop.Till');
  });

  test.each([[{}], [{ build: 'javac Main.java', run: 'java Main 2>&1' }]])(
    'the heap and the stack follow the memory limit, with the commands %j',
    async (commands) => expect(await (await build({ 'Main.java': GARBAGE }, commands)).prints()).toBe('100000'),
  );
});

describeWith(
  'python3',
  'g++',
  'bubblewrap',
)('Python and JavaScript', () => {
  const build = usePrograms();

  test('a Python package starts as a module', async () => {
    const program = await build({
      'app/go.py': 'from . import sums\nprint(sums.twice(int(input())))',
      'app/sums.py': 'def twice(n): return 2 * n',
    });
    expect(await program.prints({ text: '4' })).toBe('8\n');
  });

  test("Node's heap and stack follow the memory limit", async () => {
    const program = await build({
      'sum.js': `const kept = [];
        for (let i = 0; i < 2000; i++) kept[i % 100] = new Array(50000).fill(i);
        console.log(require('./depth')(Number(require('fs').readFileSync('/dev/stdin'))));`,
      'depth.js': 'const depth = (module.exports = (n) => n && 1 + depth(n - 1));',
    });
    expect(await program.prints({ text: '100000' }, { memoryMib: 200 })).toBe('100000\n');
  });
});
