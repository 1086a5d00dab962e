import { symlinkSync } from 'node:fs';
import { grade } from '../../src';
import { discover } from '../../src/suite/discover';
import { byId, ROSTER, ROSTER_LINES } from '../support/dragon';
import { project } from '../support/project';

const OK = 'File read successfully.\n';
const pair = (name, output = OK) => ({ [`${name}_input.txt`]: ROSTER, [`${name}_output.txt`]: output });
const jsonPair = (name, fields, output = OK) => ({
  [`${name}_input.json`]: { task: 'readFile', roster: ROSTER_LINES, ...fields },
  [`${name}_output.txt`]: output,
});

async function graded(files, paths = ['.'], options = {}) {
  const { path } = project(files);
  const warnings = [];
  const results = await grade({ paths: paths.map(path), onWarning: (warning) => warnings.push(warning), ...options });
  return { ...results.subjects[0], results: byId(results.subjects[0]), warnings, suite: results.suite };
}

describe('discovery', () => {
  test('finds each layout, in natural order, and warns of an output with no input', () => {
    const files = [
      'c10_input.txt',
      'c10_output.txt',
      'c2_input.json',
      'c2_output.txt',
      'x/input/a_input.txt',
      'x/output/a_output.txt',
      'y/1.in',
      'y/1.ans',
      'y/lost_output.txt',
      'y/._1.in',
      'y/notes.txt',
      'y/a_input.md',
      '.git/z.in',
      'node_modules/z.in',
    ];
    const { root, path } = project(Object.fromEntries(files.map((name) => [name, ''])));
    const { cases, warnings } = discover([root]);
    expect(cases.map(({ id, expected }) => [id, expected])).toEqual([
      ['c2', path('c2_output.txt')],
      ['c10', path('c10_output.txt')],
      ['x/input/a', path('x/output/a_output.txt')],
      ['y/1', path('y/1.ans')],
    ]);
    expect(warnings).toEqual([`${path('y/lost_output.txt')}: this output has no input`]);
  });

  test('keeps ids apart across paths, and grades a file named twice once', async () => {
    const { cases } = await graded({ ...pair('a/x'), ...pair('b/x'), ...pair('b/y') }, ['a', 'b', 'b/y_input.txt']);
    expect(cases.map(({ id }) => id)).toEqual([
      expect.stringMatching(/\/a\/x$/),
      expect.stringMatching(/\/b\/x$/),
      'y',
    ]);
  });

  test('ends on a loop of links, and calls a dead link a broken case', async () => {
    const { root, path } = project({ ...pair('a/x'), 'a/dead_output.txt': OK });
    symlinkSync('..', path('a/loop'));
    symlinkSync('dead_input.txt', path('a/dead_input.txt'));
    const { subjects } = await grade({ paths: [root] });
    expect(subjects[0].cases).toMatchObject([
      { id: 'a/dead', verdict: 'broken-case', message: expect.stringContaining('links form a loop') },
      { id: 'a/x', verdict: 'pass' },
    ]);
  });

  test.each([
    [{ 'a_input.txt': ROSTER }, 'has no expected output; --update writes'],
    [{ ...pair('a'), 'a_input.json': '{}' }, 'share one expected output'],
    [{ 'a.in': '', 'a.out': '', 'a.ans': '' }, 'could be its output'],
    [jsonPair('a', { roster: 'typo.txt' }), 'a_input.json:3: the roster file does not exist'],
  ])('a broken case does not stop the others (%#)', async (files, message) => {
    const { results } = await graded({ ...files, ...pair('z') });
    expect(results.a).toMatchObject({ verdict: 'broken-case', maxScore: 0, message: expect.stringContaining(message) });
    expect(results.z.verdict).toBe('pass');
  });

  test('a missing roster is code 3 when the case expects that', async () => {
    const { results } = await graded(jsonPair('a', { roster: 'gone.txt' }, 'Error code: 3\n'));
    expect(results.a.verdict).toBe('pass');
  });
});

describe('marks', () => {
  const files = {
    'suite.json': { marks: { big: 6, small: 1 } },
    ...pair('big/a'),
    ...pair('big/deep/b', 'wrong'),
    ...jsonPair('big/c', { points: 4 }),
    ...pair('small/a'),
    ...pair('small/b'),
    ...pair('small/c'),
    ...jsonPair('loose', { points: 0.5 }),
  };

  test("a group's marks are shared by weight, and other cases count their points", async () => {
    const { score, maxScore, results, suite } = await graded(files);
    expect([score, maxScore]).toEqual([6.5, 7.5]);
    expect([results['big/a'].score, results['big/c'].score, results.loose.score]).toEqual([1, 4, 0.5]);
    expect(suite.find(({ id }) => id === 'big/deep/b').group).toBe('big');
  });

  test.each([
    [['.'], { filter: ['big/*b'] }],
    [['big/deep'], {}],
    [['big/deep/b_input.txt'], {}],
  ])('a case is worth the same when it is graded alone (%j)', async (paths, options) =>
    expect((await graded(files, paths, options)).maxScore).toBe(1),
  );

  test('marks that no case can earn are warned of', async () => {
    const { warnings } = await graded({ 'suite.json': { marks: { empty: 2 } }, 'empty/note': '', ...pair('a') });
    expect(warnings).toEqual([expect.stringContaining('it has marks in suite.json but no cases')]);
  });
});

describe('suite.json', () => {
  const spaced = 'File  read successfully.';

  test('applies to its folder and below, until a nearer one or the command line says otherwise', async () => {
    const files = {
      'suite.json': { compare: 'tokens' },
      ...pair('a/x', spaced),
      'b/suite.json': { compare: 'lines' },
      ...pair('b/x', spaced),
      'c/suite.json': { root: true },
      ...pair('c/x', spaced),
    };
    const verdicts = async (options) => (await graded(files, ['.'], options)).cases.map(({ verdict }) => verdict);
    expect(await verdicts({})).toEqual(['pass', 'wrong-output', 'wrong-output']);
    expect(await verdicts({ compare: 'tokens' })).toEqual(['pass', 'pass', 'pass']);
  });

  test.each([
    ['{\n"compare": "fuzzy"}', 'suite.json:2: compare is "fuzzy"; expected lines, exact or tokens'],
    ['{"marks": {\n"nowhere": 1}}', 'suite.json:2: marks are given to "nowhere"'],
    ['{"readings": {"key-tie":\n"middle"}}', 'suite.json:2: readings.key-tie is "middle"; expected first, last'],
    ['{"limits": {"time": 0}}', 'suite.json:1: limits.time is 0'],
  ])('%j breaks the cases below it, and no others', async (text, message) => {
    const { results } = await graded({ 'a/suite.json': text, ...pair('a/b/x'), ...pair('z') });
    expect(results['a/b/x']).toMatchObject({ verdict: 'broken-case', message: expect.stringContaining(message) });
    expect(results.z.verdict).toBe('pass');
  });
});
