import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import { InputError } from '../../src/errors';
import { cellPlaceOf, pythonOfNotebook } from '../../src/languages/notebook';
import { KeptSources } from '../../src/reports/kept-sources';
import { CASES, findingOn, gradeClass } from '../execution/languages/support';
import { describeWith } from '../support/tools';

/** As Jupyter saves one. A string is a code cell. */
const notebook = (...cells) => ({
  cells: cells.map((cell) =>
    typeof cell === 'string'
      ? { cell_type: 'code', execution_count: 1, metadata: {}, outputs: [], source: cell.split(/(?<=\n)/) }
      : cell,
  ),
  metadata: { kernelspec: { display_name: 'Python 3 (ipykernel)', language: 'python', name: 'python3' } },
  nbformat: 4,
  nbformat_minor: 5,
});
const NOTES = {
  cell_type: 'markdown',
  metadata: {},
  source: 'for each n, print("twice")\r![](data:image/png;base64,AAAA)',
};
const pythonOf = (value) => pythonOfNotebook('a.ipynb', Buffer.from(JSON.stringify(value)));

describeWith('python3')("a notebook's Python", () => {
  test.each([
    ['line magics and the shell', ['%matplotlib inline\n!pip install \\\n  x\npip install y\nlen?\nprint(1)'], '1\n'],
    [
      'magics without their sign',
      ['cd /content/My Drive', 'ls -l', 'ls = [1]', 'get_ipython().system("ls")\nprint(ls)'],
      '[1]\n',
    ],
    ['a magic that is a whole block', ['if True:\n    !ls\nprint(1)'], '1\n'],
    [
      'lines that only look like magics',
      ['print(7\n% 4\n!= 0, """\n%d\n!""", 7 \\\n% 4) # (\n%pwd'],
      'True \n%d\n! 3\n',
    ],
    ['timed code', ['%%time\na = 1', '%time b = 2\nc = %time 3\nprint(a, b, c)'], '1 2 3\n'],
    ['a cell in another language', ['%%bash\necho "hi', 'names = !ls\nprint(names)'], '[]\n'],
    ['an indented cell', ['  a = 1\n  if a:\n    display(a)'], '1\n'],
    ['pasted prompts', ['>>> if True:\n...   print(1)'], '1\n'],
    ['a late import from the future', ['a = 1', 'from __future__ import annotations\nb: Missing = a\nprint(b)'], '1\n'],
    ['text cells, and a source that is one string', [NOTES, { cell_type: 'code', source: 'a = 1\r\nprint(a)' }], '1\n'],
  ])('runs with %s', (_, cells, printed) => {
    const { stdout, stderr } = spawnSync('python3', ['-'], { input: pythonOf(notebook(...cells)), encoding: 'utf8' });
    expect([stdout, stderr]).toEqual([printed, '']);
  });
});

test.each([
  [[], 'it has no list of "cells"'],
  [notebook('1', { cell_type: 'code', source: [1] }), 'cell 2 is damaged'],
  [notebook('%%writefile a.py\nprint(1)'), 'cell 1 writes a file'],
  [{ cells: [], metadata: { kernelspec: { language: 'R' } } }, 'a notebook in "R"'],
])('a notebook that cannot be run says why: %#', (value, reason) => expect(() => pythonOf(value)).toThrow(reason));

test('fuzz: every line of a cell keeps its place', () => {
  const line = fc.string({ unit: fc.constantFrom(...'%!?\\"\'()#= a', '"""', '%time ', '%%time') });
  const cells = fc.array(fc.array(line, { minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(cells, (texts) => {
      const python = pythonOf(notebook(...texts.map((lines, at) => [...lines, `END${at}`].join('\n'))));
      for (const [at, { length }] of texts.entries()) {
        const found = python.split('\n').findIndex((each) => each.endsWith(`END${at}`));
        expect(cellPlaceOf(python, found + 1)).toBe(`cell ${at + 1}, line ${length + 1}`);
      }
    }),
  );
});

test('fuzz: any file is read, or refused in plain words', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const cell = fc.record({ cell_type: fc.oneof(fc.constant('code'), any), source: any }, { requiredKeys: [] });
  const shaped = fc.record(
    { cells: fc.array(fc.oneof(cell, any)), worksheets: any, metadata: any },
    { requiredKeys: [] },
  );
  const text = fc.oneof(any, shaped).map((value) => JSON.stringify(value));
  fc.assert(
    fc.property(text, fc.nat(400), (json, cut) => {
      try {
        pythonOfNotebook('a.ipynb', Buffer.from(json.slice(0, cut)));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});

describeWith(
  'python3',
  'pytest',
  'bubblewrap',
)('a notebook that is handed in', () => {
  const program = (answer) => notebook(NOTES, '%matplotlib inline\nn = int(input())', `\nprint(${answer})`);
  const script = (answer) => `n = int(input())\nprint(${answer})\n`;
  const defining = (answer) => notebook(NOTES, `def twice(n):\n    return ${answer}`, 'twice(3)');
  const picture = { cell_type: 'code', source: '', outputs: [{ data: { 'image/png': 'A'.repeat(3e6) } }] };

  test('is a program, and a marker reads its code', () => {
    const { marks, raises, damaged, folder } = gradeClass({
      right: { 'Copy of lab 1.ipynb': program('2 * n'), '.ipynb_checkpoints/lab-checkpoint.ipynb': program('n + 1') },
      large: { 'lab.ipynb': notebook(script('2 * n'), picture), 'plot.py': 'print("plot")' },
      imports: {
        'lab.ipynb': notebook('from util import twice', script('twice(n)')),
        'util.py': 'def twice(n): return n + 1',
      },
      raises: { 'lab.ipynb': program('[0, 2][n]') },
      damaged: { 'lab.ipynb': JSON.stringify(program('2 * n'), null, 1).slice(0, 40) },
      damagedBeside: { 'lab.ipynb': '', 'plot.py': 'print("plot")' },
    });
    expect(marks).toEqual({ right: 2, large: 2, imports: 1, raises: 1, damaged: 'none', damagedBeside: 'none' });
    const { place } = raises.cases[1].findings[0];
    expect(findingOn(raises, 1)).toBe(
      `lab.py:${place.line} (cell 3, line 2) stops with IndexError: list index out of range`,
    );
    expect(raises.handedInAs).toEqual({ 'lab.py': 'lab.ipynb' });
    expect(damaged.ungraded).toMatch(/^lab\.ipynb:4: not valid JSON/);
    const [shown] = new KeptSources([folder.path('reports')]).of('raises').files;
    expect([shown.path, shown.text.split('\n')[place.line - 1]]).toEqual(['lab.ipynb', 'print([0, 2][n])']);
  });

  test('changes no mark of a script beside it, and keeps the rules when it is the program', () => {
    const rules = { forbid: [{ construct: 'loop', message: 'no loops', costs: 1 }] };
    const loops = notebook('n = int(input())\nfor _ in [1]: print(2 * n)');
    const { marks } = gradeClass(
      {
        exported: { 'lab.py': script('n + 1'), 'lab.ipynb': loops },
        stray: { 'main.py': script('n + 1'), 'try.ipynb': loops },
        right: { 'lab.py': script('2 * n'), 'try.ipynb': loops },
        both: { 'draft.py': script('n + 1'), 'final.ipynb': loops },
        loops: { 'lab.ipynb': loops },
        writesOfLoops: { 'lab.ipynb': program('2 * n') },
      },
      { ...CASES, 'suite.json': { rules } },
    );
    expect(marks).toEqual({ exported: 1, stray: 1, right: 2, both: 'none', loops: 1, writesOfLoops: 2 });
  });

  test('gets no zero for what only Jupyter has', () => {
    const { marks } = gradeClass({
      exported: { 'lab.py': `get_ipython().system('ls')\n${script('2 * n')}`, 'lab.ipynb': program('2 * n') },
      installs: { 'lab.ipynb': notebook('!pip install -q big-int\nimport big_int', script('2 * n')) },
      lost: { 'lab.ipynb': notebook('import big_int', script('2 * n')) },
      awaits: { 'lab.ipynb': notebook('import asyncio\nawait asyncio.sleep(0)', script('2 * n')) },
    });
    expect(marks).toEqual({ exported: 2, installs: 'none', lost: 0, awaits: 'none' });
  });

  test('loses only the calls that need a cell with a syntax error', () => {
    const cases = { a: { call: 'twice(1)', output: '2\n' }, b: { call: 'half(4)', output: '2\n' } };
    const work = notebook('def half(n):\n    return n /', 'def twice(n): return 2 * n');
    const { marks, ann } = gradeClass({ ann: { 'hw.ipynb': work } }, { 'suite.json': { cases } });
    expect(marks).toEqual({ ann: 1 });
    expect(findingOn(ann, 1)).toMatch(/\(cell 1, line 2\) stops with SyntaxError/);
  });

  const students = {
    right: { 'hw.ipynb': defining('2 * n') },
    renamed: { 'Untitled3.ipynb': defining('n + 1'), 'util.py': 'x = 1' },
    script: { 'hw.py': 'def twice(n): return n + 1', 'try.ipynb': defining('2 * n') },
  };
  const tests = 'from hw import twice\ndef test_a(): assert twice(1) == 2\ndef test_b(): assert twice(4) == 8\n';
  const calls = { a: { call: 'twice(1)', output: '2\n' }, b: { call: 'twice(4)', output: '8\n' } };
  test.each([
    ['calls', { 'suite.json': { cases: calls } }],
    [
      'tests',
      {
        'suite.json': { solution: 'solution', tests: 'tests' },
        'solution/hw.ipynb': defining('2 * n'),
        'tests/test_hw.py': tests,
      },
    ],
    [
      'a driver',
      { ...CASES, 'suite.json': { files: 'given' }, 'given/go.py': 'from hw import twice\nprint(twice(int(input())))' },
    ],
  ])('is a module under %s', (_, suite) => {
    expect(gradeClass(students, suite).marks).toEqual({ right: 2, renamed: 1, script: 1 });
  });

  test('takes the name that a command asks for, after any script has', () => {
    const right = program('2 * n');
    const { marks } = gradeClass(
      {
        script: { 'a.py': script('n + 1'), 'b.ipynb': right },
        named: { 'plot.py': 'print()', 'hw.ipynb': right },
        starter: { 'hw.py': 'pass', 'work.ipynb': right },
      },
      { ...CASES, 'suite.json': { run: 'python3 hw.py' } },
    );
    expect(marks).toEqual({ script: 1, named: 2, starter: 'none' });
  });

  test('can be what `submit` asks for', () => {
    const suite = { 'suite.json': { cases: calls, submit: 'hw.ipynb' } };
    const { marks } = gradeClass({ ...students, damaged: { 'hw.ipynb': '{' } }, suite);
    expect(marks).toEqual({ right: 2, renamed: 0, script: 0, damaged: 'none' });
  });

  test('is only a report, where `submit` asks for a script too', () => {
    const suite = { ...CASES, 'suite.json': { submit: ['main.py', 'report.ipynb'] } };
    const ann = { 'main.py': script('n + 1'), 'report.ipynb': program('2 * n') };
    expect(gradeClass({ ann, bo: { ...ann, 'report.ipynb': '{' } }, suite).marks).toEqual({ ann: 1, bo: 1 });
  });

  test.each([undefined, 'hw.ipynb'])('stays a notebook for a suite that opens it, with submit: %s', (submit) => {
    const run = `python3 -c "import json; print(len(json.load(open('hw.ipynb'))['cells']) - 1)"`;
    const suite = { ...CASES, 'suite.json': { run, submit } };
    expect(gradeClass({ ann: students.right }, suite).marks).toEqual({ ann: 1 });
  });
});
