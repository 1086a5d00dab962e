import { rowsOf } from '../../src/analysis/tracing/frames';
import { sanitiserFindingsIn } from '../../src/analysis/tracing/sanitiser-reports';
import { buildDragon, closeBuilds } from '../support/dragon-builds';
import { mapOf } from '../support/dragon';
import { HEADER, keySolution } from '../support/submissions';
import { describeWith } from '../support/tools';

const KEY = { task: 'findKeyLocation', map: mapOf() };
const FAULTY = 'int sum; int *cells = map[0];\nfor (int i = 0; i <= 100; i++) sum += cells[i];\nx = y = sum;';

afterAll(closeBuilds);

describeWith('g++')('a dragon build that explains', () => {
  test.each([
    ['whole', keySolution(FAULTY)],
    ['half-finished', { ...keySolution(FAULTY), 'dragon.h': HEADER.replace(/^void totalTime.*/m, '') }],
  ])("finds the line and the warning in %s code, by the student's own names", async (_, sources) => {
    const { findings, run } = await buildDragon(sources, 'explain');
    const files = Object.entries(sources).map(([path, text]) => ({ path, content: Buffer.from(text) }));
    expect(findings.map(({ text }) => text)).toEqual([expect.stringMatching(/^dragon.cpp:1[345] .*`sum` before/)]);
    expect(sanitiserFindingsIn(rowsOf((await run(KEY)).stderr), files).map(({ text }) => text)).toEqual([
      expect.stringMatching(/^dragon.cpp:14 reads past the end of `map`/),
    ]);
  });
});
