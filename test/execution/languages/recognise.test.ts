import fc from 'fast-check';
import { UserError } from '../../../src/errors';
import { recognise } from '../../../src/execution/languages/recognise';
import { readShellWords } from '../../../src/execution/recipes/shell-words';
import { leadingHeaders } from '../../../src/execution/toolchain/precompiled-headers';
import { filesOf } from '../../support/programs';

const C = 'int main(void) { return 0; }';
const PYTHON = 'print(input())';
const java = (name, body = '') => `public class ${name} { public static void main(String[] a) { ${body} } }`;

async function startOf(texts, teacherFiles = [], settings = {}) {
  const found = await recognise(filesOf(texts), { teacherFiles, languages: settings });
  return found.verdict ?? found.main.path;
}

test.each([
  ['the only file, whatever its name', { 'bài 1 (2).CPP': C, 'report.pdf': '%PDF' }, 'bài 1 (2).CPP'],
  ['a main outside comments and strings', { 'a.c': `/* ${C} */ char *s = "${C}"; // ${C}`, 'b.c': C }, 'b.c'],
  ['a definition, and not a call', { 'a.c': 'int main(); void f() { main(); }', 'b.c': 'main()\n{\n}' }, 'b.c'],
  ['the file that uses the other', { 'a.c': C, 'a.h': '', 'b.c': `#include "a.h"\n${C}` }, 'b.c'],
  ['the program, and not its tests', { 'sum.py': PYTHON, 'test_sum.py': 'import sum\nsum.f()' }, 'sum.py'],
  [
    'the script that imports the other',
    { 'a.py': 'if __name__ == "__main__":\n  f()', 'b.py': 'import a\na.f()' },
    'b.py',
  ],
  ['the script that does something', { 'a.py': '"""Doc."""\nN = 3\ndef f():\n  print(N)', 'b.py': PYTHON }, 'b.py'],
  ['the class that uses the other', { 'A.java': java('A'), 'B.java': java('B', 'new A();') }, 'B.java'],
  ['the module that requires the other', { 'a.js': 'console.log(1)', 'b.js': 'console.log(require("./a"))' }, 'b.js'],
  ['main, by custom', { 'main.c': C, 'plot.py': PYTHON, 'old/main.c': `${C}\n` }, 'main.c'],
  ['one of two equal copies', { 'a.py': PYTHON, 'copy/a.py': PYTHON }, 'a.py'],
  ["not an editor's files", { 'a.c': C, 'cmake-build-debug/id.c': `${C} `, '.venv/x.py': PYTHON }, 'a.c'],
  ['a Makefile', { Makefile: 'a: a.c', 'a.c': C, 'b.c': `${C} ` }, 'Makefile'],
  ['a Makefile for a language that we do not know', { Makefile: 'a: a.hs', 'a.hs': '' }, 'Makefile'],
  ['not a generated Makefile', { Makefile: '# CMAKE generated file: DO NOT EDIT!', 'a.c': C }, 'a.c'],
  ["not a Java program's Makefile", { Makefile: 'all:', 'A.java': java('A') }, 'A.java'],
  ['UTF-16', { 'a.c': 'int f;', 'b.c': Buffer.from(`\uFEFF${C}`, 'utf16le') }, 'b.c'],
])('the start is %s', async (_, texts, start) => expect(await startOf(texts)).toBe(start));

test.each([
  ['two programs', { 'a.c': C, 'b.c': `${C} ` }],
  ['two languages', { 'sum.c': C, 'sum.py': PYTHON }],
  ['a later copy of main', { 'main.py': PYTHON, 'main (1).py': `${PYTHON} ` }],
  ['a language that we do not know', { 'main.hs': 'main = pure ()' }],
  ['code saved as text', { 'main.c.txt': '#include <stdio.h>' }],
  ['an archive that was not opened', { 'work.rar': 'Rar!' }],
])('%s needs a person', async (_, texts) => expect(await startOf(texts)).toBe('not-graded'));

test("no source code is a build error, whatever the teacher's files hold", async () => {
  expect(await startOf({ 'report.pdf': '%PDF', 'notes.txt': 'sorry' })).toBe('build-error');
  expect(await startOf({ 'driver.c': C }, ['driver.c'])).toBe('build-error');
});

test("the teacher's driver in the student's language wins, and the teacher's library does not", async () => {
  const drivers = { 'driver.c': `${C} `, 'driver.py': 'import main\nmain.f()' };
  expect(await startOf({ ...drivers, 'main.py': PYTHON }, Object.keys(drivers))).toBe('driver.py');
  expect(await startOf({ ...drivers, 'main.c': C, Makefile: 'main:' }, Object.keys(drivers))).toBe('driver.c');
  expect(await startOf({ 'In.java': java('In'), 'A.java': java('A', 'new In();') }, ['In.java'])).toBe('A.java');
});

test('a suite can name the main file', async () => {
  expect(await startOf({ 'main.c': C, 'src/Part2.c': `${C} ` }, [], { c: { main: 'part2.c' } })).toBe('src/Part2.c');
});

test.each([
  ['// Ann\n#include <vector>\n\n#include<stdio.h>\n# include <iostream> /* io */\nint x;', ['iostream', 'vector']],
  ['#include <vector>\n#define private public\n#include <map>', ['vector']],
  ['#include "mine.h"\n#include <map>', []],
  ['#include <curses.h>\n#include <map>', []],
  ['/*\n#include <map>\n*/\n// and \\\n#include <set>\n', []],
])('the headers that may be precompiled for %j are %j', (text, headers) => {
  expect(leadingHeaders(text)).toEqual(headers);
});

test.each([
  ['a *.c 2>&1 > out && ./b | c', ['a', './b', 'c']],
  ['cd src; X=1 timeout 5 a "x; y"', ['timeout', 'a']],
  ["sh -c 'a; b'", ['sh', 'a', 'b']],
  ['for f in *.c; do a $(b) $f; done', ['a', 'b']],
  ['T=a; $T; ${U:-b}; $TOOL x', ['a', 'b', 'c']],
  ['export X T=a; $T "$(b)" # c; d', ['a', 'b']],
  ['time ${U:-"a"} | b', ['time', 'a', 'b']],
])('the command %s starts %j', (text, programs) => {
  expect(readShellWords(text, { TOOL: 'c -v' }).programs).toEqual(programs);
});

test("a command gets a compiler's variables, and no secret", () => {
  const environment = { TOOL: 'cc', CFLAGS: '-O1', TOKEN: 'secret' };
  expect(readShellWords('$TOOL $CFLAGS $TOKEN', environment).variables).toEqual({ TOOL: 'cc', CFLAGS: '-O1' });
  expect(() => readShellWords('$CXX a.cpp', {})).toThrow('starts $CXX, but that variable is not set');
});

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(''));

test('fuzz: any files give a start among them, or a reason', async () => {
  const text = textOf(
    ...'"\'`\\{}();\n\r #',
    '/*',
    '*/',
    '//',
    '"""',
    'R"(',
    C,
    java('A'),
    'class ',
    'import a',
    PYTHON,
  );
  const path = fc.constantFrom(
    'a.c',
    'b.cpp',
    'a.h',
    'A.java',
    'x/B.java',
    'a.py',
    'main.py',
    'a.js',
    'Makefile',
    'a.rs',
  );
  await fc.assert(
    fc.asyncProperty(fc.dictionary(path, text), async (texts) => {
      expect([...Object.keys(texts), 'build-error', 'not-graded']).toContain(await startOf(texts));
    }),
  );
});

test('fuzz: any command is read, or refused in plain words', () => {
  const text = textOf(...'"\'`\\{}();|&<>$=# \n', 'a', 'sh -c ', 'env ', 'export ', '${', ':-', '2');
  fc.assert(
    fc.property(text, (command) => {
      try {
        expect(readShellWords(command, {}).programs.join()).not.toContain('$');
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }),
  );
});
