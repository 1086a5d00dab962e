import { describeWith } from '../../support/tools';
import { CASES, findingOn, gradeClass } from './support';

const python = (answer) => `n = int(input())\nprint(${answer})\n`;
const rust = (answer, top = '') =>
  `${top}\nfn main() {\n  let mut line = String::new();\n  std::io::stdin().read_line(&mut line).unwrap();\n` +
  `  let n: usize = line.trim().parse().unwrap();\n  println!("{}", ${answer});\n}\n`;
const go = (answer, imports = '') =>
  `package main\nimport ("fmt"; ${imports})\nfunc main() {\n\tvar n int\n\tfmt.Scan(&n)\n\tfmt.Println(${answer})\n}\n`;
const typescript = (answer, top = '') =>
  `import * as fs from 'fs';${top}\nconst n: number = Number(fs.readFileSync(0, 'utf8'));\nconsole.log(${answer});\n`;

/** A suite of two calls. The first prints 2. */
const callsOf = (first, second, output) => ({
  'suite.json': { cases: { a: { call: first, output: '2\n' }, b: { call: second, output: `${output}\n` } } },
});

describeWith(
  'cargo',
  'python3',
  'bubblewrap',
)('Rust', () => {
  const TWICE = 'pub fn twice(n: usize) -> usize { 2 * n }';
  const manifest = (more = '', edition = 2021) =>
    `[package]\nname = "lab-one"\nversion = "0.1.0"\nedition = "${edition}"\n\n[dependencies]\n${more}`;

  test('is graded as one file, as modules and as a Cargo package', () => {
    const { marks, panics, broken, crate } = gradeClass({
      one: { 'lab 1 (é).rs': `\ufeff${rust('2 * n').replaceAll('\n', '\r\n')}` },
      modules: { 'main.rs': rust('util::twice(n)', 'mod util;'), 'util/mod.rs': TWICE, 'gen.py': 'print(7)' },
      cargo: {
        'Cargo.toml': manifest(
          'rand = { version = "0.8", features = [\n"small_rng",\n] }\n[dev-dependencies.x]\nversion = "1"',
        ),
        'Cargo.lock': 'version = 99',
        'src/main.rs': rust('lab_one::twice(n)'),
        'src/lib.rs': TWICE,
        'src/bin/draft.rs': 'fn main() { unfinished }',
        'target/debug/build/old.rs': rust('n + 1'),
      },
      flat: { 'Cargo.toml': manifest(), 'main.rs': rust('lab_one::twice(n)'), 'lib.rs': TWICE },
      panics: { 'Cargo.toml': manifest(), 'src/main.rs': rust('vec![0, 2][n]') },
      built: { 'Cargo.toml': manifest(), 'src/main.rs': rust('n + 1'), 'target/debug/lab.d': 'lab: src/main.rs' },
      broken: { 'main.rs': rust('twice(n)', 'fn error() {}') },
      crate: { 'Cargo.toml': manifest('big-int = "1"'), 'src/main.rs': rust('big_int::twice(n)') },
      future: { 'Cargo.toml': manifest('', 2099), 'src/main.rs': rust('n ** 2') },
    });
    expect(marks).toEqual({
      one: 2,
      modules: 2,
      cargo: 2,
      flat: 2,
      panics: 1,
      built: 1,
      broken: 0,
      crate: 'none',
      future: 'none',
    });
    expect(findingOn(panics, 1)).toBe(
      'src/main.rs:6 stops with panic: index out of bounds: the len is 2 but the index is 4',
    );
    expect(broken.cases[0].message).toMatch(/^main\.rs:6:\d+: error.*twice/);
    expect(crate.ungraded).toBe('it uses the package big_int, and builds cannot download packages');
  });

  test('can be called', () => {
    const EVENS =
      'pub fn evens(all: &[u8]) -> Vec<u8> { all.iter().copied().filter(|n| n % crate::TWO == 0).collect() }';
    const { marks, half } = gradeClass(
      {
        one: { 'a b.rs': `//! Lab 1\n#![deny(warnings)]\n${rust('n', 'const TWO: u8 = 2;')}${TWICE.slice(4)}${EVENS}` },
        cargo: { 'Cargo.toml': manifest(), 'src/lib.rs': 'mod util; const TWO: u8 = 2;', 'src/util.rs': TWICE + EVENS },
        spread: {
          'lib.rs': `mod a; const TWO: u8 = 2; mod inline { ${TWICE} }`,
          'a/mod.rs': 'mod b;',
          'a/b.rs': EVENS.slice(4),
        },
        half: { 'lib.rs': `${TWICE} pub fn evens() {}` },
      },
      callsOf('twice(1)', 'let all = vec![1, 2, 4];\nevens(&all)', '[2, 4]'),
    );
    expect(marks).toEqual({ one: 2, cargo: 2, spread: 2, half: 1 });
    expect(half.cases[1].message).toContain('takes 0 arguments');
  });

  test('gets no zero for what its Cargo.toml would have said', () => {
    const { marks } = gradeClass({
      latest: { 'main.rs': rust('if let Some(m) = n.checked_mul(2) && m >= n { m } else { 0 }') },
      crate: { 'main.rs': rust('twice(n)', 'use big_int::twice;') },
      unstable: { 'main.rs': rust('2 * n', 'fn never(_: !) {}') },
      unnamed: { 'src/main.rs': rust('lab_one::twice(n)'), 'src/lib.rs': TWICE },
      moved: { 'Cargo.toml': manifest('[lib]\npath = "src/lib.rs"'), 'main.rs': rust('2 * n'), 'lib.rs': TWICE },
      forgot: { 'main.rs': rust('cmp::max(n, 2 * n)') },
    });
    // A Rust before 1.88 has no chains of conditions.
    expect([2, 'none']).toContain(marks.latest);
    expect(marks).toMatchObject({ crate: 'none', unstable: 'none', unnamed: 'none', moved: 'none', forgot: 0 });
  });

  test("is left to the suite's own build", () => {
    const suite = { ...CASES, 'suite.json': { build: 'rustc --cfg course -o twice main.rs' } };
    const { marks } = gradeClass({ ann: { 'main.rs': rust('n * K', '#[cfg(course)] const K: usize = 2;') } }, suite);
    expect(marks).toEqual({ ann: 2 });
  });
});

describeWith('go', 'bubblewrap')('Go', () => {
  const TWICE = 'func Twice(n int) int { return 2 * n }';
  const MODULE =
    'module example.com/lab\r\n\r\ngo 1.99.1\r\n\r\ntoolchain go1.99.2\r\n\r\nrequire rsc.io/quote v1.5.2\r\n';

  test('is graded as one file, as several and as a module', () => {
    const { marks, panics, broken, outside } = gradeClass({
      one: { '-lab 1.go': go('2 * n') },
      several: {
        'main.go': go('Twice(n)'),
        'twice.go': `package main\n${TWICE}`,
        'a_test.go': 'package main\n?',
        'old.go': go('0'),
      },
      module: {
        'notes.txt': '',
        'lab/go.mod': MODULE,
        'lab/cmd/twice/main.go': go('util.Twice(n)', '"example.com/lab/util"'),
        'lab/util/util.go': `package util\n${TWICE}`,
      },
      panics: { 'main.go': go('[]int{0, 2}[n]') },
      broken: { 'main.go': go('twice(n)') },
      outside: { 'go.mod': 'module lab\n', 'main.go': go('quote.Go()', '"rsc.io/quote"') },
      future: { 'go.mod': MODULE, 'main.go': go('builtinOfTheFuture(n)') },
    });
    expect(marks).toEqual({ one: 2, several: 2, module: 2, panics: 1, broken: 0, outside: 'none', future: 'none' });
    expect(findingOn(panics, 1)).toBe(
      'main.go:6 stops with panic: runtime error: index out of range [4] with length 2',
    );
    expect(broken.cases[0].message).toBe('./main.go:6:14: undefined: twice');
    expect(outside.ungraded).toBe('it uses the package rsc.io/quote, and builds cannot download packages');
  });

  test('can be called', () => {
    const SPLIT = 'func Split(s string) (string, string) { return s[:1], s[1:] }';
    const { marks, half } = gradeClass(
      {
        program: { 'main.go': `${go('Twice(n)')}${TWICE}`, 'split.go': `package main\n${SPLIT}` },
        library: { 'go.mod': MODULE, 'lab.go': `package lab\n${TWICE}\n${SPLIT}`, 'lab_test.go': 'package lab_test' },
        half: { 'lab.go': `package lab\n${TWICE}` },
      },
      callsOf('Twice(1)', 's := strings.ToUpper("abc")\nSplit(s)', 'A BC'),
    );
    expect(marks).toEqual({ program: 2, library: 2, half: 1 });
    expect(half.cases[1].message).toContain('Split');
  });

  test("gets no zero for what ran on the student's machine", () => {
    const helper = `package main\n${TWICE}`;
    const { marks } = gradeClass({
      systems: {
        'main.go': go('Twice(n)'),
        'a.go': helper,
        'b_windows.go': helper,
        'c.go': `//go:build ignore\n\n${helper}`,
      },
      draft: { 'main.go': go('Twice(n)') + TWICE, 'draft.go': helper },
      noModule: { 'main.go': go('util.Twice(n)', '"lab/util"'), 'util/util.go': `package util\n${TWICE}` },
      newer: { 'main.go': go('max(n, 2 * n)') },
    });
    expect(marks).toMatchObject({ systems: 2, draft: 2, noModule: 'none' });
    expect([2, 'none']).toContain(marks.newer);
  });

  test('gets the same mark without the shared cache', () => {
    expect(gradeClass({ ann: { 'main.go': go('n + 1') } }, CASES, { GRADE_PLAIN: '1' }).marks).toEqual({ ann: 1 });
  });
});

describeWith(
  'esbuild',
  'python3',
  'bubblewrap',
)('TypeScript', () => {
  const TWICE = 'enum K { Two = 2 }\nexport const twice = (n: number): number => K.Two * n;\n';

  test('is graded whichever way it writes its modules', () => {
    const { marks, throws, broken } = gradeClass({
      one: { 'lab 1.ts': typescript('2 * n') },
      project: {
        'package.json': { type: 'module' },
        'jest.config.js': 'export default {};',
        'src/index.ts': typescript('twice(n)', "import { twice } from './util.js';"),
        'src/util.ts': `${TWICE}if (require.main === module) console.log('demo');`,
      },
      awaits: {
        'main.ts': typescript("await twice(n * require('path').sep.length)", "import { twice } from './u.ts';"),
        'u.ts': TWICE,
      },
      throws: { 'main.ts': typescript('[0, 2][n].toString()', '\ninterface Unused {\n}') },
      broken: { 'main.ts': typescript('2 *') },
      prompts: { 'main.ts': typescript('prompt()', "import prompt from 'prompt-sync';") },
    });
    expect(marks).toEqual({ one: 2, project: 2, awaits: 2, throws: 1, broken: 0, prompts: 'none' });
    expect(findingOn(throws, 1)).toMatch(/^main\.ts:5 stops with TypeError/);
    expect(broken.cases[0].message).toBe('main.ts:3:15: error: Unexpected ")"');
  });

  test('starts where it would without a bundle', () => {
    const app = (more = '') =>
      `import * as fs from 'fs';${more}\nexport const run = () => console.log(2 * +fs.readFileSync(0, 'utf8'));`;
    const IS_MAIN = "process.argv[1] === require('url').fileURLToPath(import.meta.url)";
    const { marks } = gradeClass({
      thin: { 'index.ts': "import { run } from './app'; run();", 'app.ts': app("import 'readline/promises';") },
      configured: { 'main.ts': `${app()} if (require.main === module) run();`, 'vite.config.ts': 'import.meta.url;' },
      guarded: {
        'main.ts': `import { run } from './app'; if (import.meta.main && ${IS_MAIN}) run();`,
        'app.ts': app(`if (import.meta.main || ${IS_MAIN}) console.log('demo');`),
      },
      scoped: {
        'package.json': { dependencies: { '@a/b': '1' } },
        'main.ts': typescript('b', "import b from '@a/b';"),
      },
      lost: { 'package.json': { name: 'b' }, 'main.ts': typescript('b', "import b from './b';") },
    });
    expect(marks).toEqual({ thin: 2, configured: 2, guarded: 2, scoped: 'none', lost: 0 });
  });

  test('does not take the place of a program that lies beside it', () => {
    const js = (answer) => `const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(${answer});\n`;
    const { marks, compiled } = gradeClass({
      compiled: { 'twice.js': js('n + 1'), 'twice.ts': typescript('n + 1') },
      inDist: { 'dist/app.js': js('n + 1'), 'src/app.ts': typescript('n + 1') },
      stray: { 'main.py': python('n + 1'), 'try.ts': typescript('2 * n') },
      right: { 'twice.py': python('2 * n'), 'main.ts': typescript('2 * n') },
      both: { 'first.py': python('n + 1'), 'second.ts': typescript('2 * n') },
      meant: { 'main.py': 'print("hello")', 'twice.ts': typescript('n + 1') },
    });
    expect(marks).toEqual({ compiled: 1, inDist: 1, stray: 1, right: 2, both: 'none', meant: 1 });
    expect(compiled.commands.run).toBe('node twice.js');
  });

  test('is under the source rules only when it is the program', () => {
    const suite = { ...CASES, 'suite.json': { rules: { forbid: [{ construct: 'loop', message: 'no', costs: 1 }] } } };
    const loops = typescript('2 * n', 'for (const a of []);');
    const { marks } = gradeClass(
      { stray: { 'main.py': python('2 * n'), 'a.ts': loops }, meant: { 'gen.py': 'print()', 'a.ts': loops } },
      suite,
    );
    expect(marks).toEqual({ stray: 2, meant: 1 });
  });

  test('can be called', () => {
    const suite = callsOf('twice(1)', 'const s = new Stack<number>(); s.push(twice(2)); s.items', '[4]');
    const STACK = 'class Stack<T> { items: T[] = []; push(a: T) { this.items.push(a); } }\n';
    const { marks, half } = gradeClass(
      {
        script: {
          'a.ts': `${typescript('twice(n)')}${STACK}function twice(n: number) { return 2 * n; }`,
          'plot.py': 'print(1)',
        },
        modules: { 'src/twice.ts': TWICE, 'src/stack.ts': `export ${STACK}`, 'src/draft.ts': 'let let let' },
        half: { 'a.ts': TWICE },
        compiled: { 'a.ts': TWICE + STACK, 'a.js': 'function twice(n) { return 0; }' },
      },
      suite,
    );
    expect(marks).toEqual({ script: 2, modules: 2, half: 1, compiled: 0 });
    expect(half.cases[1].message).toContain('Stack');
  });
});
