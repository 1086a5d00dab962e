import fc from 'fast-check';
import { findSchemaFault } from '../../src/schemas/check';
import { checkRules, faultInRules } from '../../src/syntax/rules/check';
import { filesOf } from './support';

const check = (sources, rules, options = {}) => checkRules(filesOf(sources), rules, { allowedGlobals: [], ...options });

const WRAPPERS = {
  c: (code) => ({ 'a.c': `int main() { ${code} }` }),
  cpp: (code) => ({ 'a.cpp': `int main() { ${code} }` }),
  java: (code) => ({ 'A.java': `class A { public static void main(String[] args) { ${code} } }` }),
};
/** `cpp` puts the code in a main function, and `.cpp` takes it as a whole file. */
const sourcesOf = (where, code) => WRAPPERS[where]?.(code) ?? { [`a${where}`]: code };

async function outcome(kind, sources, rule) {
  const rules = { [kind]: [{ message: 'm', ...rule }] };
  expect([findSchemaFault('suite', { rules }), await faultInRules(rules)]).toEqual([undefined, undefined]);
  const [violation] = await check(sources, rules);
  return !violation ? 'kept' : violation.isUndecided ? 'undecided' : 'broken';
}

/** Whether the code has the thing, by `forbid` and by `require`, which must agree. */
async function has(where, code, rule) {
  const both = [await outcome('forbid', sourcesOf(where, code), rule)];
  both.push(await outcome('require', sourcesOf(where, code), rule));
  return { 'broken,kept': true, 'kept,broken': false }[both.join()] ?? both.join();
}

test.each([
  ['goto $L;', 'c', 'end: goto end;', true],
  ['goto $L;', 'c', '/* goto end; */ puts("goto end;"); // goto end;\n', false],
  ['goto $L', 'c', "\n#if 0\nit's dead; goto end;\n#endif\n", false],
  ['switch ($X) { $$$ }', 'cpp', 'switch(a+1)\n{case 1: {f();} break;}', true],
  ['switch ($X) { $$$ }', 'java', 'if (a == 1) f();', false],
  ['for ($$$) $BODY', 'cpp', 'for (auto x : xs) f(x);', true],
  ['for ($A; $B; $C) { $$$ }', 'c', 'for (i = 0; i < n; i++) f(i);', true],
  ['for ($A; $B; $C) { $$$ }', 'java', 'for (int i = 0; i < n; i++) f(i);', true],
  ['for ($A; $B; $C) $D', 'cpp', 'for (int i = 0; i < n; i++) { f(i); }', true],
  ['while ($C) { $$$ }', 'c', 'while (n) n--;', true],
  ['while ($C) $S', 'c', 'do { n--; } while (n);', false],
  ['while (true)', '.js', 'while (true) {}', true],
  ['if ($C) return $X;', 'c', 'if (a) { return 1; } else f();', true],
  ['if ($C) return $X;', 'c', 'if (a) { f(); return 1; }', false],
  ['sort($$$)', 'cpp', 'std::sort(v.begin(), v.end());', true],
  ['std::sort($$$)', 'cpp', 'sort(a, a + n);', true],
  ['sort($$$)', 'cpp', 'mysort(a); sorted(a);', false],
  ['sort($$$)', '.cpp', 'void sort(int *a) {}', false],
  ['sort($$$)', '.py', 'def sort(a): pass', false],
  ['$A.sort($$$)', '.py', 'f(x).items.sort()', true],
  ['sorted($$$)', '.py', 'print(f"{sorted(a)}")', true],
  ['sorted($$$)', '.py', '"""sorted(a)"""\n# sorted(a)', false],
  ["open($F, 'w')", '.py', 'open(name, "w")', true],
  ['system("$X")', 'c', 'system("pause");', true],
  ['f($$$, 0, $$$)', 'c', 'f(0);', true],
  ['f($$$, 0, $$$)', 'c', 'f(1, g(2, 0, 3));', false],
  ['f($X)', 'c', 'f(1, 2);', false],
  ['$X = $X + 1', 'c', 'a[i] = a[ i ] + 1;', true],
  ['$X = $X + 1', 'c', 'a = b + 1;', false],
  ['$A * $B', 'c', 'int *p; *p = 1;', false],
  ['$A * $B', 'c', 'x = 1 + a * b;', true],
  ['-$X', 'c', 'x = a - b;', false],
  ['$A < $B', 'cpp', 'vector<int> v; cout << 1;', false],
  ['$T &$X', '.cpp', 'void f(const int& a) {}', true],
  ['void $F($$$, $T &$X, $$$)', '.cpp', 'void f(int a, int &b) {}', true],
  ['$T $A[$N][$M]', '.c', 'static const int t[2][3] = {0};', true],
  ['using namespace std;', '.cpp', 'using namespace std;', true],
  ['#include <vector>', '.cpp', '#include<vector>', true],
  ['global $X', '.py', 'def f():\n  global n', true],
  ['for $X in $Y:\n    $$$', '.py', 'for a, b in c: pass', true],
  ['def $F($$$): $$$', '.py', 'x = 1', false],
  ['console.log($$$);', '.js', 'console.log(1)', true],
  ['var $X = $Y', '.js', 'let a = 1', false],
  ['System.exit($N)', 'java', 'System.exit(0);', true],
  ['catch ($$$) {}', 'java', 'try { f(); } catch (Exception e) { }', true],
])('the pattern %j in %s %j: %s', async (pattern, where, code, expected) =>
  expect(await has(where, code, { pattern })).toBe(expected),
);

test.each([
  ['loop', '.py', 'b = [x for x in a]', true],
  ['loop', '.c', '#define S(x) do { x; } while (0)\nint main() { S(1); }', false],
  ['loop', '.c', '#define REP(i) for (i = 0; i < 3; i++)\n#define R REP(k)\nint main() { R { f(); } }', true],
  ['loop', '.c', '#define UNUSED for (;;);\nint main() {}', false],
  ['nested-loop', 'java', 'for (;;) if (a) while (b) f();', true],
  ['nested-loop', '.py', 'b = [x for r in a for x in r]', true],
  ['nested-loop', '.py', 'b = [x for x in a]\nwhile b: pass', false],
  ['switch', 'java', 'int y = switch (x) { case 1 -> 2; default -> 3; };', true],
  ['break', 'c', 'while (1) switch (a) { case 1: break; }', false],
  ['break', 'c', 'switch (a) { case 1: while (1) break; }', true],
  ['reference-parameter', '.cpp', 'void f(int (&a)[3]) {}', true],
  ['reference-parameter', '.cpp', 'void f(int *a) { int &b = *a; g(&b); try {} catch (E &e) {} }', false],
  ['2d-array', '.cpp', 'const int T[2][2] = {};', true],
  ['2d-array', '.cpp', 'std::vector<std::vector<int>> t;', true],
  ['2d-array', '.cpp', 'int main(int argc, char **argv) { string s[2]; s[0][1]; }', false],
  ['2d-array', 'java', 'var t = new int[2][3];', true],
  ['2d-array', '.py', 't = [[0] * 3 for _ in range(2)]', true],
  ['array', 'java', 'int a;', false],
  ['pointer', '.c', 'int main(int argc, char **argv) { return 2 * 3; }', false],
  ['function', '.c', 'int f(void); int main() {}', false],
  ['function', '.js', 'const f = (x) => x', true],
  ['class', '.c', 'struct P { int class, new; };', true],
  ['recursion', '.c', 'int f(int n) { return n ? f(n - 1) : 0; }', true],
  ['recursion', '.py', 'def even(n): return odd(n - 1)\ndef odd(n): return even(n - 1)', true],
  ['recursion', '.js', 'const f = (n) => n && f(n - 1)', true],
  ['recursion', '.py', 'def sort(a): a.sort()\nsort([])', false],
  ['recursion', '.java', 'class A { int f() { return f(1); } int f(int n) { return n; } }', false],
  ['recursion', '.cpp', 'void swap(int &a, int &b) { std::swap(a, b); }', false],
  // Whether `next` is another list cannot be told, so the student has the benefit either way.
  ['recursion', '.java', 'class L { int size() { return next.size(); } }', 'kept,kept'],
])('the construct %s in %s %j: %s', async (construct, where, code, expected) =>
  expect(await has(where, code, { construct })).toBe(expected),
);

test.each([
  [{ call: 'sort' }, 'cpp', 'std::ranges::sort(v);', true],
  [{ call: 'sort' }, 'cpp', 'p->sort<int>();', true],
  [{ call: 'sort' }, 'java', 'java.util.Arrays.sort(a);', true],
  [{ call: 'Arrays.sort' }, 'java', 'mine.sort(a);', false],
  [{ call: 'math.sqrt' }, '.py', 'from math import sqrt as s\ns(2)', true],
  [{ call: 'sort' }, '.c', 'void sort(int *a) {} int main() { sort(0); }', 'kept,kept'],
  [{ call: 'sort' }, '.cpp', 'void sort(int *a) { std::sort(a, a); }', true],
  [{ import: 'numpy' }, '.py', 'import os, numpy.linalg as la', true],
  [{ import: 'numpy' }, '.py', 'import numpydoc', false],
  [{ import: 'os.path' }, '.py', 'from os import path', true],
  [{ import: 'fs' }, '.js', 'const fs = require("node:fs/promises")', true],
  [{ import: 'math.h' }, '.cpp', '#include <cmath>', true],
  [{ import: 'java.util.HashMap' }, '.java', 'import java.util.*; class A { HashMap m; }', true],
  [{ import: 'java.util.HashMap' }, '.java', 'import java.util.*; class A { Scanner s; }', false],
  [{ import: 'java.util.HashMap' }, 'java', 'var m = new java.util.HashMap<>();', true],
  [{ defines: 'push' }, '.cpp', 'int *Stack::push(int x) { return 0; }', true],
  [{ defines: 'push' }, '.cpp', 'void push(int x);', false],
  [{ construct: 'loop', inside: 'f' }, '.py', 'def f(): pass\ndef g():\n  while 1: pass', false],
  [{ construct: 'loop', inside: 'g' }, '.py', 'def f(): pass\ndef g():\n  while 1: pass', true],
])('%j in %s %j: %s', async (rule, where, code, expected) => expect(await has(where, code, rule)).toBe(expected));

test.each([
  { pattern: 'switch ($X) { $$$ }' },
  { pattern: 'switch ($X)' },
  { pattern: 'printf($$$)' },
  { pattern: 'std::cout << $X' },
  { pattern: '$T &$X' },
  { construct: 'reference-parameter' },
  { call: 'malloc' },
  { import: 'stdio.h' },
  { call: 'solve', languages: ['c'] },
  { call: 'solve', files: ['main.c'] },
])('requiring %j costs a Python student nothing, even with a stray C file', async (rule) => {
  expect(await outcome('require', { 'a.py': 'print(int(input()) + 1)', 'main.c': 'int a;' }, rule)).toBe('kept');
});

test('a violation has each place, the message and the cost', async () => {
  const sources = { 'a.c': '\uFEFF// é😀\r\nvoid f() {\r\ngoto x;\r\ngoto y; }', 'lib/b.c': 'void g() { goto z; }' };
  const rules = {
    require: [{ construct: 'function', atLeast: 3, message: 'use functions' }],
    forbid: [{ construct: 'goto', files: ['a.*'], message: 'no goto', costs: 1.5 }],
  };
  expect(await check(sources, rules)).toEqual([
    { messages: ['use functions (found 2, and 3 are needed)'] },
    { messages: ['a.c:3: no goto', 'a.c:4: no goto'], costs: 1.5 },
  ]);
});

test.each([
  ['forbid', { construct: 'goto' }, '#define JUMP goto\nint main() { x: JUMP x; }', 'undecided'],
  ['require', { construct: 'switch' }, 'int main() { switch a) @ }', 'undecided'],
  ['require', { construct: 'switch' }, 'int main() { a = @; }', 'broken'],
  ['require', { construct: 'switch', files: ['b.c'] }, 'int main() {}', 'undecided'],
])('%s %j in %j is %s', async (kind, rule, code, expected) =>
  expect(await outcome(kind, { 'a.c': code }, rule)).toBe(expected),
);

test.each([
  [{ pattern: 'for ($$$ {' }, ['pattern'], 'is not code in c, cpp, java, javascript, python, rust, go or typescript'],
  [{ pattern: ['f($X)', 'while (('] }, ['pattern', 1], 'is not code'],
  [{ pattern: 'def $F(): $$$', languages: ['java'] }, ['pattern'], 'is not code in java'],
  [{ construct: 'goto', languages: ['python'] }, ['construct'], 'is not code in python'],
  [{ pattern: '$$$' }, ['pattern'], 'would match all code'],
  [{ pattern: 'f($x)' }, ['pattern'], 'capitals'],
  [{}, [], 'a rule needs'],
])("the slip %j is the teacher's", async (rule, path, reason) => {
  expect(await faultInRules({ require: [{ message: 'm', ...rule }] })).toEqual({
    path: ['require', 0, ...path],
    reason: expect.stringContaining(reason),
  });
});

test('includes keeps its forms, and takes a cost', async () => {
  const costsOf = async (includes) =>
    (await check({ 'a.c': '#include <math.h>' }, { includes }, { defaultIncludes: { 'a.c': [] } })).map((v) => v.costs);
  const forms = [undefined, true, false, {}, { costs: 2 }, { costs: 2, '*': ['math.h'] }, { costs: 0, '*': [] }];
  expect(await Promise.all(forms.map(costsOf))).toEqual([[undefined], [undefined], [], [], [2], [], [0]]);
});

describe('noGlobals', () => {
  const globalsIn = async (code, path = 'a.cpp') => {
    const [violation] = await check({ [path]: code }, { noGlobals: true }, { allowedGlobals: ['given'] });
    if (violation?.isUndecided) return 'undecided';
    return (violation?.messages ?? []).map((message) => /variable (\S+)/.exec(message)[1]).join(' ');
  };

  test.each([
    ['const int A = 1; const string B = "b", C[] = {"c"}; const char *const D[] = {"d"}; constexpr char *E = 0;', ''],
    ['struct V { V(); int m; virtual void f() {} static const int F = 2; }; int next() { static int n; }', ''],
    ['extern int e; int f(int), *g(Thing); int given; enum E { X }; typedef int T; using namespace std;', ''],
    ['typedef const int C; using D = C; C a = 1; D b = 2; auto const f = [] { int local; };', ''],
    ['#if 0\nint dead;\n#endif\n#define N 3\n#define ll long long\nconst ll a[N] = {N}; ll f(ll x) {}', ''],
    ['int main() { a = @; }', ''],
    ['int k; static string save; namespace n { bool hasKey; } const char *name = "n";', 'k save hasKey name'],
    ['const int L = 1; int m[L], (*p)(int), x(5); vector<int> v(L); extern int e = 1;', 'm p x v e'],
    ['struct S { static int k; static inline int i = 0; } s; int S::k;', 's i S::k'],
    ['typedef const char *Text; Text t;', 't'],
    ['#ifndef A_H\n#define A_H\n#define ll long long\nll n;\n#endif', 'n'],
    ['#if 0\n#else\nint live;\n#endif', 'live'],
    ['#ifdef DEBUG\nint calls;\n#endif', 'undecided'],
    ['#define COUNTER(x) int x\nCOUNTER(n);', 'undecided'],
    ['#define STATE int n;\nSTATE\nint main() {}', 'undecided'],
    ['#define FIXED const int\nFIXED n = 1;', 'undecided'],
    ['#define BEGIN {\nint main() BEGIN int local; }', 'undecided'],
    ['int @ x', 'undecided'],
    [`/*${' '.repeat(1e6)}*/`, 'undecided'],
  ])('case %#', async (code, names) => expect(await globalsIn(code)).toBe(names));

  test('reads C, where the keywords of C++ are names', async () =>
    expect(await globalsIn('int class, new; main() { int this = 0; }', 'a.c')).toBe('class new'));

  test('takes a cost, but never for what it cannot tell', async () => {
    const rules = { noGlobals: { costs: 2 } };
    expect(await check({ 'a.c': '\nint n;', 'b.py': 'n = 1' }, rules)).toEqual([
      { messages: [expect.stringMatching(/^a.c:2: the global variable n is not/)], costs: 2 },
    ]);
    expect(await check({ 'a.c': '@' }, rules)).toEqual([{ messages: [expect.any(String)], isUndecided: true }]);
  });
});

test('fuzz: any code and any pattern get an answer, and a comment is never a match', async () => {
  const words = 'if for ( ) { } [ ] ; , x 1 " \' * & :: \n #define $X $$$ def : std else'.split(' ');
  const code = fc.array(fc.constantFrom(...words), { maxLength: 12 }).map((all) => all.join(' '));
  const ending = fc.constantFrom('c', 'cpp', 'py', 'java', 'js');
  await fc.assert(
    fc.asyncProperty(code, code, ending, async (text, pattern, end) => {
      const forbid = [{ pattern: `x ${pattern}`, construct: ['recursion', '2d-array'], call: 'x', message: 'm' }];
      await check({ [`a.${end}`]: text }, { forbid, noGlobals: true });
      const comment = text.replace(/^/gm, end === 'py' ? '# ' : '// ');
      expect(await check({ [`a.${end}`]: comment }, { forbid, noGlobals: true })).toEqual([]);
    }),
  );
});

test('code that is too deep to read is for a person', async () => {
  const code = `int main() { x = ${'a + '.repeat(2500)}1; }`;
  expect(await outcome('forbid', { 'a.c': code }, { pattern: '$A + 2' })).toBe('kept');
  expect(await outcome('forbid', { 'a.c': code }, { pattern: '$A + $B' })).toBe('undecided');
});

const RUST = (code) => `fn main() { ${code} }`;
const GO = (code) => `package main\nfunc main() {\n${code}\n}\n`;
test.each([
  [{ construct: 'loop' }, '.rs', RUST('loop {}'), RUST('let s = "loop {}"; // for a in b {}\n')],
  [{ construct: 'for' }, '.rs', RUST('for a in b {}'), 'impl A for B {}'],
  [{ construct: 'while' }, '.rs', RUST('while let Some(a) = b {}'), RUST('for a in b {}')],
  [{ construct: 'nested-loop' }, '.rs', RUST('loop { while a {} }'), RUST('loop {} while a {}')],
  [{ construct: 'if' }, '.rs', RUST('let a = if b { 1 } else { 2 };'), RUST('match a { _ => 1 }')],
  [{ construct: 'switch' }, '.rs', RUST('match a { _ => 1 }'), RUST('if a {}')],
  [{ construct: 'break' }, '.rs', RUST('loop { match a { _ => break } }'), RUST('loop { continue }')],
  [{ construct: 'lambda' }, '.rs', RUST('println!("{}", f(|a| a));'), RUST('a || b;')],
  [{ construct: 'function' }, '.rs', 'fn f() {}', RUST('')],
  [{ construct: 'class' }, '.rs', 'struct A { b: u8 }', RUST('')],
  [{ construct: '2d-array' }, '.rs', RUST('let a = vec![vec![0; 2]; 2];'), RUST('let a = vec![0; 2];')],
  [{ construct: 'recursion' }, '.rs', 'fn f(n: u8) { println!("{}", f(n)); }', 'fn len(a: &str) { a.len(); }'],
  [{ construct: 'recursion' }, '.rs', 'impl A { fn f() { Self::f() } }', 'fn g() {} impl A { fn f() { f() } }'],
  [{ construct: 'recursion' }, '.rs', 'fn f() { vec![f(); 2]; }', 'fn f() { vec![g()]; }'],
  [{ call: 'sum' }, '.rs', RUST('println!("{}", a.iter().sum::<u8>());'), RUST('let sum = 1;')],
  [
    { import: 'std::collections::HashMap' },
    '.rs',
    'use std::{collections::{A, HashMap as M}, io};',
    'use std::collections::A;',
  ],
  [{ import: 'std::collections' }, '.rs', RUST('std::collections::HashSet::new();'), RUST('std::io::stdin();')],
  [{ defines: 'f' }, '.rs', 'impl A { pub fn f(&self) {} }', RUST('f();')],
  [{ pattern: '$X.unwrap()' }, '.rs', RUST('f(a).unwrap();'), RUST('f(a)?;')],
  [{ pattern: 'println!($$$)' }, '.rs', RUST('println!("{}", a);'), RUST('print!("a");')],
  [{ pattern: 'vec![$$$]' }, '.rs', RUST('let a = vec![1, 2];'), RUST('let a = [1, 2];')],
  [{ pattern: 'std::process::exit($X)' }, '.rs', RUST('std::process::exit(1);'), RUST('other::exit(1);')],
  [{ pattern: 'unsafe { $$$ }', languages: ['rust'] }, '.rs', RUST('unsafe { f(); g() }'), RUST('{ f() }')],
  [{ construct: 'loop' }, '.go', GO('for range a {}'), GO('a := "for {}" + `for {}`')],
  [{ construct: 'while' }, '.go', GO('for a < b {}'), GO('for i := 0; i < 2; i++ {}')],
  [{ construct: 'switch' }, '.go', GO('switch a {\ncase 1:\n}'), GO('if a {}')],
  [{ construct: 'break' }, '.go', GO('for { break }'), GO('for { switch a {\ncase 1: break\n} }')],
  [{ construct: 'goto' }, '.go', GO('a: goto a'), GO('')],
  [{ construct: 'lambda' }, '.go', GO('f := func() {}'), GO('')],
  [{ construct: 'class' }, '.go', 'package a\ntype A struct {}', 'package a\ntype A int'],
  [{ construct: '2d-array' }, '.go', GO('var a [][]int'), GO('var a []int')],
  [{ construct: 'recursion' }, '.go', 'package a\nfunc f() { f() }', 'package a\nfunc Sort() { sort.Sort() }'],
  [{ construct: 'recursion' }, '.go', GO('var f func()\nf = func() { f() }'), GO('f := func() { g() }')],
  [{ call: 'sort.Ints' }, '.go', GO('sort.Ints(a)'), GO('other.Ints(a)')],
  [{ import: 'math' }, '.go', 'package a\nimport (\n"fmt"\nb "math/big"\n)', 'package a\nimport "fmt"'],
  [{ defines: 'Push' }, '.go', 'package a\nfunc (s *S) Push() {}', GO('s.Push()')],
  [{ pattern: 'if $C { $$$ }' }, '.go', GO('if a {\nf()\ng()\n}'), GO('f()')],
  [{ construct: 'loop' }, '.ts', 'for (const a of b as number[]) {}', 'let a: Map<string, number>;'],
  [
    { construct: 'recursion' },
    '.ts',
    'const f = (n: number): number => f(n);',
    'function sort<T>(a: T[]) { a.sort(); }',
  ],
  [{ construct: '2d-array' }, '.ts', 'a[0][1]!;', 'let a: string[] = [];'],
  [{ import: 'fs' }, '.ts', "import * as fs from 'node:fs';", "import type { A } from './a';"],
  [{ pattern: 'console.log($X);' }, '.ts', 'console.log(a as string)', 'let a: string;'],
])('%j in %s finds %j, and not %j', async (rule, ending, withIt, without) => {
  expect([await has(ending, withIt, rule), await has(ending, without, rule)]).toEqual([true, false]);
});

test('code in a language that has no parser goes to a person, unless the rule is for other languages', async () => {
  const ruby = { 'main.rb': 'loop {}' };
  expect(await outcome('forbid', ruby, { construct: 'loop' })).toBe('undecided');
  expect(await outcome('require', ruby, { construct: 'loop' })).toBe('undecided');
  expect(await outcome('forbid', ruby, { construct: 'loop', languages: ['c'] })).toBe('kept');
});
