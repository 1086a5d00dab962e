// Files written by each release. They must open in every later one, so they are never edited.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { readResults } from '../../src/reports/read-results';
import { project, ROOT } from '../support/project';
import { describeWith } from '../support/tools';

function fixtures() {
  const folder = project();
  cpSync(join(ROOT, 'test', 'fixtures', 'v1'), folder.path('v1'), { recursive: true });
  return folder;
}

function frozen(release) {
  const folder = project();
  cpSync(join(ROOT, 'test', 'fixtures', `release-${release}`), folder.root, { recursive: true });
  return folder;
}

test('cases and their suite.json give the same marks', () => {
  const { grade, results } = fixtures();
  expect(grade(['v1/cases']).code).toBe(0);
  expect(results().subjects[0].cases.map(({ id, score }) => [id, score])).toEqual([
    ['input/three-pairs', 1],
    ['json/fighter', 4],
    ['json/key', 2],
    ['text/quest', 1],
    ['text/roster', 1],
  ]);
  expect(results().suite[1]).toMatchObject({ hidden: true, note: 'files by path' });
});

test('a suite with its own commands builds and runs', () => {
  const { grade, write } = fixtures();
  write({ 'mine/double.txt': 'echo $((2 * $(cat "$1")))' });
  expect(grade(['v1/commands', '--submission', 'mine']).code).toBe(0);
});

test('--update never touches them', () => {
  const { grade, read } = fixtures();
  expect(grade(['v1', '--update', '--exec', 'echo changed']).stdout).toMatch(/^0 expected files written/);
  expect(read('v1/cases/json/key_output.txt')).toBe('(6,6)\n');
});

test("a class's results open whole", () => {
  const { subjects, insight } = readResults(join(ROOT, 'test', 'fixtures', 'v1', 'results', 'class.json'));
  expect([subjects.length, insight.passRates.length]).toEqual([8, 5]);
  expect(subjects.find(({ name }) => name === 'right')).toMatchObject({ score: 7, maxScore: 9 });
});

test('shards merge', () => {
  const { grade, results } = fixtures();
  expect(grade(['merge', 'v1/results/shard-1.json', 'v1/results/shard-2.json']).code).toBe(1);
  expect(results().subjects[0]).toMatchObject({ name: 'quest-slips', score: 7, maxScore: 9 });
});

test('shards are diagnosed together, from the evidence that they hold', () => {
  const { grade, results, read, write } = fixtures();
  const shards = ['v1/results/shard-1.json', 'v1/results/shard-2.json'];
  grade(['merge', ...shards]);
  expect(results().subjects[0].cases.find(({ id }) => id === 'json/key').diagnosis).toMatch(
    /as "last", and the output follows "first"/,
  );

  // The key's row and column, swapped: a mistake that only the catalogue can name.
  const first = JSON.parse(read(shards[0]));
  const evidence = first.shard.evidence[1];
  evidence.known.task.map = evidence.known.task.map.map((row, at) =>
    row.map((_, col) => Number(at === 0 && col === 9)),
  );
  Object.assign(evidence, { output: '(8,1)', known: { ...evidence.known, expected: '(1,8)' } });
  write({ [shards[0]]: first });
  const named = () => {
    grade(['merge', ...shards]);
    return results().subjects[0].cases.find(({ id }) => id === 'json/key').mistakes;
  };
  // The quest that passed in the other shard rules it out.
  expect(named()).toBeUndefined();
  const second = JSON.parse(read(shards[1]));
  second.shard.evidence[1] = null;
  write({ [shards[1]]: second });
  expect(named()).toEqual(['key-axes-swapped']);

  evidence.known.task.map = 'damaged';
  write({ [shards[0]]: first });
  expect(grade(['merge', ...shards])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/shard-1.json: the evidence for json\/key is damaged/),
  });
});

describe.each([
  // From the cases 6, 3 and 5; for style 4, 2.5 and 3; and Bo loses a tenth of 10 for a day.
  { release: '0.2', marks: [10, 4.5, 8], steps: [2.5, -1], later: ['--adjust', 'decisions.csv'] },
  // From the cases 6, 3 and 5; for style 3.5, 3 and 2; Bo wins 1 on appeal; Cy loses 2 for two days, and wins 0.5.
  { release: '0.3', marks: [9.5, 7, 5.5], steps: [1, 3], later: ['--adjust', 'decisions'] },
  // Squaring is right only for 2, and the notebook only for the 5 marks of positive numbers.
  { release: '0.4', marks: [2, 5, 6], first: ['--roster', 'roster.csv'] },
])('files of release $release', ({ release, marks, steps, first = [], later = [] }) => {
  const marksIn = ({ subjects }) => subjects.map(({ score }) => score);

  test("a class's results open whole", () => {
    const { path, read } = frozen(release);
    const results = readResults(path('results/class.json'));
    expect(marksIn(results)).toEqual(marks);
    expect(results.subjects[1].adjustments?.map((each) => each.marks)).toEqual(steps);
    expect(results).toMatchObject(JSON.parse(read('results/class.json')));
  });

  test('shards merge, and take any adjustments', () => {
    const { grade, results } = frozen(release);
    grade(['merge', 'results/shard-1.json', 'results/shard-2.json', ...later]);
    expect(marksIn(results())).toEqual(marks);
  });

  describeWith('python3', 'bubblewrap')('the suite', () => {
    test('gives the same marks', () => {
      const { grade, results } = frozen(release);
      grade(['cases', '--class', 'class', ...first, ...later]);
      expect(marksIn(results())).toEqual(marks);
    });
  });
});

test("the cases of release 0.4's kit give the same marks", () => {
  const { grade, results } = frozen('0.4');
  expect(grade(['kit-cases', '--submission', 'class/lab-xx9']).code).toBe(1);
  expect(results().subjects[0]).toMatchObject({ score: 2, maxScore: 5 });
});
