import { parse } from 'csv-parse/sync';
import MarkdownIt from 'markdown-it';
import { SaxesParser } from 'saxes';
import { project } from '../support/project';

const NASTY = '\x1b[31m\0]]><script>alert(1)</script> | ``` \uFFFF ##[error]x\n::error::owned\n=1+1\n';
const ID = '=cmd|<b>"a&b,[x](y)%';

let folder;
let run;
beforeAll(() => {
  folder = project({
    [`cases/${ID}.in`]: NASTY,
    [`cases/${ID}.out`]: 'plain\n',
    'cases/fine.in': 'same',
    'cases/fine.out': 'same',
    'cases/sub/broken.in': '',
    'step.md': 'earlier\n',
  });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: folder.path('step.md') };
  run = folder.grade(['cases', '--exec', 'cat {input}; cat {input} >&2'], { env });
});

test('no report holds a control character', () => {
  const texts = [
    run.stdout,
    ...['results.csv', 'junit.xml', 'summary.md', 'feedback.txt'].map((name) => folder.read(`reports/${name}`)),
  ];
  for (const text of texts) expect(text).not.toMatch(/[\0-\x08\x0b\x0c\x0e-\x1f\uFFFF]/);
  expect(run.stdout).toContain('\\x1B[31m\\x00]]><script>');
});

test('junit.xml parses, with the right counts and the text intact', () => {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: '' }));
  parser.on('text', (text) => elements.length > 0 && (elements.at(-1).text += text));
  parser.write(folder.read('reports/junit.xml')).close();
  expect(elements).toMatchObject([
    { tag: 'testsuites', tests: '3', failures: '1', errors: '1' },
    { tag: 'testsuite', name: 'cases', tests: '2', failures: '1', errors: '0', skipped: '0' },
    { tag: 'testcase', classname: 'cases', name: ID },
    { tag: 'failure', type: 'wrong-output', text: expect.stringContaining(']]><script>alert(1)</script>') },
    { tag: 'testcase', name: 'fine' },
    { tag: 'testsuite', name: 'sub', errors: '1' },
    { tag: 'testcase', name: 'sub/broken' },
    { tag: 'error', type: 'broken-case' },
  ]);
  expect(elements[0].skipped).toBeUndefined();
});

test('results.csv parses, and no cell is a formula', () => {
  const rows = parse(folder.read('reports/results.csv'), { bom: true, columns: true });
  expect(rows.map(({ id, verdict, score }) => [id, verdict, score])).toEqual([
    [`'${ID}`, 'wrong-output', '0'],
    ['fine', 'pass', '1'],
    ['sub/broken', 'broken-case', '0'],
  ]);
});

test("summary.md renders users' text as text, and is added to the step summary", () => {
  const html = new MarkdownIt({ html: true }).render(folder.read('reports/summary.md'));
  expect(html).not.toMatch(/<script|<b>|<a /);
  expect(html).toContain('<h3>=cmd|&lt;b&gt;&quot;a&amp;b,[x](y)%: wrong-output</h3>');
  expect(html.match(/<tr>/g)).toHaveLength(3);
  expect(folder.read('step.md')).toBe(`earlier\n${folder.read('reports/summary.md')}`);
});

test('under GitHub Actions the only live commands are our own annotations', () => {
  const [, token, table, after] = /^::stop-commands::(\S+)\n([^]*)\n::\1::\n([^]*)$/.exec(run.stdout);
  expect([token.length > 20, table]).toEqual([true, expect.stringContaining('::error::owned')]);
  expect(table).not.toMatch(/^\s*::/m);
  expect(after.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^::error file=cases\/sub\/broken.in,title=sub\/broken%3A broken-case::/),
    expect.stringMatching(
      /^::error file=cases\/=cmd\|<b>"a&b%2C\[x\]\(y\)%25.in,title=.*::line 1 differs at column 1%0A/,
    ),
  ]);
});
