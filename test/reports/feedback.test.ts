import { createColors } from 'picocolors';
import { SaxesParser } from 'saxes';
import { withNotGraded } from '../../src/marks/not-graded';
import { feedbackText, summaryFor } from '../../src/reports/feedback';
import { githubAnnotations } from '../../src/reports/github';
import { gradebookCsv } from '../../src/reports/gradebook';
import { gradescopeJson } from '../../src/reports/gradescope';
import { junitXml } from '../../src/reports/junit';
import { summaryMarkdown } from '../../src/reports/markdown';
import { outputFilesOf } from '../../src/reports/output-files';
import { resultsCsv } from '../../src/reports/results-csv';
import { terminalReport } from '../../src/reports/terminal';
import { findSchemaFault } from '../../src/schemas/check';
import { classRun, finding, input, oneRun } from '../support/results';

const terminal = (results, verbose = false) => terminalReport(results, { colors: createColors(false), verbose });
const feedback = (results) => feedbackText(results, results.subjects[0]);
const gradescope = (results) => JSON.parse(gradescopeJson(results, results.subjects[0]));
const junit = (results) => [...junitXml(results)].join('');

const TEXTS = {
  terminal,
  feedback,
  junit,
  gradescope: (results) => gradescope(results).output,
  markdown: summaryMarkdown,
  github: (results) => githubAnnotations(results).join('\n').replaceAll('%0A', '\n'),
};

const OVERRUN = finding('overrun', {
  kind: 'sanitiser',
  text: 'sum.c:7 writes past the end of a',
  place: { file: 'sum.c', line: 7, source: '    a[n] = 0;' },
});
const crash = (text) => ({
  verdict: 'crash',
  message: 'ended by SIGSEGV',
  findings: [OVERRUN],
  exhibits: [{ kind: 'output', text: 'so far\n' }],
  info: {
    exhibits: [
      { kind: 'arguments', words: ['-n', 'two words'] },
      { kind: 'input', text },
      { kind: 'file', name: 'data.txt', text: 'x y\n' },
      { kind: 'expected', text: '3\n' },
    ],
  },
});
const TWO_CAUSES = oneRun(
  {
    first: {
      verdict: 'wrong-output',
      message: 'line 1 differs at column 1',
      exhibits: [{ kind: 'output', text: '' }],
      info: input(''),
    },
    long: crash('10 20 30\n'),
    short: crash('1 2\n'),
    fine: {},
  },
  {
    findings: [finding('unset', { kind: 'warning', text: 'sum.c:3 uses total before it is set' })],
    commands: { language: 'C', build: 'gcc sum.c', run: './a.out' },
  },
);

test('feedback opens with the causes, and shows the simplest case of each', () => {
  expect(feedback(TWO_CAUSES)).toBe(`Feedback for ann
Mark: 1/4

What went wrong, starting with what cost most:
    1. sum.c:7 writes past the end of a [2 marks, on 2 cases]
    2. The output is wrong: line 1 differs at column 1 [1 mark, on 1 case]

1. sum.c:7 writes past the end of a
    This cost 2 marks, on 2 cases. Here is the simplest.

    FAIL short  crash: ended by SIGSEGV
    why: sum.c:7 writes past the end of a
        7 | a[n] = 0;
    The arguments: -n 'two words'
    The input:
    | 1 2
    The file data.txt:
    | x y
    The expected output:
    | 3
    What the program printed before it ended:
    | so far
    To run this case again, in the folder of the course's kit:
      node check.js MY_CODE --case short
    Or with grade, in a folder that has your code and the cases:
      grade cases --submission . --case short --report-dir reports/rerun
    Also failed in this way: long

2. The output is wrong: line 1 differs at column 1
    This cost 1 mark, on 1 case.

    FAIL first  wrong-output: line 1 differs at column 1
    The input is empty.
    The program printed nothing.
    To run this case again, in the folder of the course's kit:
      node check.js MY_CODE --case first
    Or with grade, in a folder that has your code and the cases:
      grade cases --submission . --case first --report-dir reports/rerun

Also worth a look:
    - sum.c:3 uses total before it is set

cases: 1 of 4 cases passed, 1/4 marks

Your code was taken as C, built with "gcc sum.c" and run with "./a.out".
`);
});

test.each(Object.keys(TEXTS))('%s gives the evidence once for each cause', (name) => {
  const text = TEXTS[name](TWO_CAUSES);
  for (const part of ['| 1 2', '| x y', '| so far', '--case short --report-dir', 'uses total before'])
    expect([part, text.split(part).length - 1]).toEqual([part, 1]);
  expect(text).toContain('7 | a[n] = 0;');
  expect(text).not.toContain('10 20 30');
});

test('--verbose shows every case, and an annotation stands at the line of the code', () => {
  expect(terminal(TWO_CAUSES, true)).toContain('| 10 20 30');
  expect(githubAnnotations(TWO_CAUSES)[0]).toMatch(/^::error file=work\/sum.c,line=7,title=short%3A crash::/);
});

test('a finding that comes first on no case is still told', () => {
  const failed = (...causes) => ({ verdict: 'crash', findings: causes.map((cause) => finding(cause)) });
  expect(feedback(oneRun({ a: failed('x'), b: failed('x', 'y'), c: failed('x', 'y') })).match(/.*About y.*/g)).toEqual([
    '    also, on b: About y.',
  ]);
});

test('nothing is cut without a word, and a talk keeps its end', () => {
  const lines = (length) => Array.from({ length }, (_, at) => `line ${at + 1}\n`).join('');
  const text = feedback(
    oneRun({
      a: {
        verdict: 'output-limit',
        info: input(`${'é'.repeat(205)}\n${lines(32)}`),
        exhibits: [
          { kind: 'output', text: 'aaa', wholeBytes: 5000 },
          { kind: 'transcript', text: lines(40) },
        ],
      },
    }),
  );
  expect(text).toContain('é… (and 5 more characters on this line)');
  expect(text).toContain('| line 29\n    (3 more lines not shown)');
  expect(text).toContain('| aaa\n    (cut here: there are at least 5000 bytes)');
  expect(text).toContain('(10 earlier lines not shown)\n    | line 11');

  const many = Array.from({ length: 40 }, (_, at) => [at, { verdict: 'crash', findings: [finding(`c${at}`)] }]);
  const results = oneRun(Object.fromEntries(many));
  expect(terminal(results)).toContain('… and 12 more causes');
  expect(summaryMarkdown(results)).toContain('… and 10 more');
  expect(githubAnnotations(results).at(-1)).toContain('30 more errors did not fit');
});

describe('a hidden case', () => {
  const MARK = 'zebra';
  const hidden = (result) => ({
    message: `${MARK} ${result.verdict}`,
    diagnosis: MARK,
    stderr: MARK,
    exhibits: [{ kind: 'transcript', text: MARK }],
    diff: { line: 1, column: 1, more: false, rows: [{ side: 'expected', line: 1, text: MARK }] },
    info: { hidden: true, group: MARK, note: MARK, ...input(MARK) },
    ...result,
  });
  const cases = {
    open: { verdict: 'crash', findings: [finding('shared')], info: input('a longer input') },
    [`${MARK}1`]: hidden({ verdict: 'crash', findings: [finding('shared', { text: MARK }), finding(MARK)] }),
    [`${MARK}2`]: hidden({ verdict: 'wrong-output', mistakes: [MARK] }),
    [`${MARK}3`]: hidden({ verdict: 'build-error' }),
    [`${MARK}4`]: hidden({ verdict: 'pass' }),
  };
  const invocation = { paths: [MARK, 'cases'], flags: [], class: `${MARK}-class` };
  const problems = [`${MARK} build-error\nof its driver`];

  async function givenToStudents(more, fields = {}) {
    const results = withNotGraded(
      classRun(
        {
          ann: [
            { ...cases, ...more },
            { problems, ...fields },
          ],
        },
        { invocation },
      ),
    );
    const { files } = await outputFilesOf(results);
    const texts = files.filter(({ path }) => /^(feedback|gradescope)/.test(path)).map(({ content }) => content());
    expect(terminal({ ...results, mode: 'program' })).toContain(MARK);
    return [...texts, summaryFor(results, results.subjects[0])].join();
  }

  test('shows only in the marks, and is not counted in a cause', async () => {
    const text = await givenToStudents({});
    expect(text).not.toContain(MARK);
    expect(text).toContain('This cost 1 mark, on 1 case.');
    expect(text).toContain('Hidden cases: 1 of 4 cases passed');
  });

  test.each(['not-graded', 'broken-case'])('stays hidden when it is %s', async (verdict) => {
    expect(await givenToStudents({ [`${MARK}5`]: hidden({ verdict }) })).not.toContain(MARK);
  });
});

test('what Gradescope shows at once is the same, however the hidden cases went', () => {
  const reportFor = (secret, fromCases) => {
    const adjustments = [{ kind: 'late', item: 'lateness', marks: -0.5, reason: '1 day late' }];
    const cases = { a: {}, b: { verdict: 'wrong-output' }, c: { ...secret, info: { hidden: true } } };
    const fields = { score: fromCases - 0.5, fromCases: { score: fromCases, maxScore: 3 }, adjustments };
    return gradescope(classRun({ ann: [cases, fields] }));
  };
  const [passed, failed] = [reportFor({}, 2), reportFor({ verdict: 'wrong-output' }, 1)];
  const shown = ({ output, tests }) => [output, tests.filter(({ visibility }) => visibility === 'visible')];
  expect(shown(passed)).toEqual(shown(failed));
  expect(failed.output).toMatch(/taken off for lateness \(1 day late\)[^]*FAIL b/);
  expect([passed.score, failed.score]).toEqual([1.5, 0.5]);
  expect(failed.tests.at(-1)).toMatchObject({
    output: expect.stringContaining('Final mark: 0.5/3'),
    visibility: 'after_published',
  });
  expect(findSchemaFault('gradescope', failed)).toBeUndefined();
});

test('a student with no mark has no score anywhere, in results from release 0.1 too', () => {
  const unread = { verdict: 'build-error', message: 'two versions' };
  const results = withNotGraded(classRun({ ann: [{ a: unread }, { ungraded: 'two versions' }] }));
  expect([...resultsCsv(results)].at(-1)).toBe('ann,a,cases,not-graded,,1,two versions,\r\n');
  expect(gradescope(results)).toMatchObject({ tests: [], output: expect.stringContaining('two versions') });
  expect(gradescope(results)).not.toHaveProperty('score');
  expect(findSchemaFault('gradescope', gradescope(results))).toBeUndefined();
  expect(junit(results)).toContain('failures="0" errors="1"');
  expect(junit(results)).toContain('<error type="not-graded"');
  for (const text of [feedback, terminal, summaryMarkdown]) expect(text(results)).not.toMatch(/0\/1|build-error/);
});

test('every report gives the mark from the cases, each adjustment and the final mark', () => {
  const adjustments = [{ kind: 'late', item: 'lateness', marks: -1.5, reason: '=missed <the> bus' }];
  const fields = { score: 6.5, fromCases: { score: 8, maxScore: 8 }, adjustments };
  const results = classRun({ ann: [{ a: { maxScore: 8 } }, fields] });
  const { github: _, ...texts } = TEXTS;
  for (const [name, text] of Object.entries(texts))
    for (const part of ['8/8', '-1.5', 'missed', '6.5/8'])
      expect([name, text(results)]).toEqual([name, expect.stringContaining(part)]);
  expect(gradescope(results).score).toBe(6.5);
  expect(gradebookCsv(results)).toContain('ann,,6.5,8,8,8,lateness: -1.5 (=missed <the> bus),');
  expect([...resultsCsv(results)].at(-1)).toBe("ann,lateness,,adjustment,-1.5,0,'=missed <the> bus,\r\n");
  expect(() => new SaxesParser().write(junit(results)).close()).not.toThrow();
});

test("a class's report sums up the commands, and shows how to name a shared wrong output", () => {
  const student = (run, language = 'Python') => [{ a: { verdict: 'wrong-output' } }, { commands: { language, run } }];
  const sharedOutputs = [{ cases: ['a'], students: ['bo', 'cy'] }];
  const results = classRun(
    { ann: student('python3 x.py'), bo: student('python3 a.py'), cy: student('python3 a.py'), di: student('./a', 'C') },
    { insight: { passRates: [], sharedMistakes: [], suspectCases: [], sharedOutputs } },
  );
  for (const text of [terminal(results), summaryMarkdown(results)]) {
    expect(text).toMatch(/3 students: Python, run with "python3 a.py"; 1 of them with other[^]*1 student: C/);
    expect(text).toMatch(/copy the code of bo to mistakes\/wrong-on-a[^]*"wrong-on-a": \{ "program"/);
  }
});

test('transcripts are kept for the teacher, for passes too, under names that cannot leave the folder', async () => {
  const talk = { exhibits: [{ kind: 'transcript', text: 'Name?\x1b\n', wholeBytes: 99 }] };
  const { files } = await outputFilesOf(classRun({ 'a/b': [{ '../menu': talk, plain: {} }] }));
  expect(
    files.filter(({ path }) => path.startsWith('transcripts')).map(({ path, content }) => [path, content()]),
  ).toEqual([['transcripts/a_b/__/menu.txt', 'Name?\\x1B\n(cut here: the whole is 99 bytes)\n']]);
});

test('the steps add up when a broken rule costs more than the cases gave', () => {
  const fields = {
    score: 0,
    fromCases: { score: 1, maxScore: 1 },
    adjustments: [{ kind: 'rule', item: 'goto', marks: -3 }],
  };
  expect(feedback(oneRun({ a: {} }, fields))).toMatch(
    /cases: 1\/1\n +goto: -3\n +given back: \+2 .*\n +Final mark: 0\/1/,
  );
});
