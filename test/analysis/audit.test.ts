import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { generateCases } from '../../src/assignments/dragon/generation/generate';
import { findSchemaFault } from '../../src/schemas/check';
import { mapOf, TWO_CASES } from '../support/dragon';
import { project, ROOT } from '../support/project';

const TIE = {
  'cases/tie_input.json': { task: 'findKeyLocation', map: mapOf({ '5,5': 1 }) },
  'cases/tie_output.txt': '(4,4)\n',
};

function audit(files) {
  const { code, stdout } = project(files).grade(['audit', 'cases', '--json']);
  expect(findSchemaFault('audit', JSON.parse(stdout))).toBeUndefined();
  return { code, ...JSON.parse(stdout) };
}

describe('grade audit', () => {
  test('finds the shipped suite clean', () => {
    expect(project().grade(['audit', join(ROOT, 'testcases')])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/(\d+) of \1 known mistakes caught, 0 unfair, 0 disagreeing/),
    });
  });

  test('lists the mistakes that no case catches', () => {
    const { code, uncaught } = audit(TWO_CASES);
    const names = uncaught.map(({ mistake }) => mistake);
    expect([code, names.includes('no-clamping'), names.includes('path-omits-start')]).toEqual([1, true, false]);
  });

  test('names the open point of an unfair case, which then catches nothing', () => {
    const { unfair, uncaught, mistakes } = audit(TIE);
    expect([unfair, uncaught.length]).toEqual([[expect.objectContaining({ id: 'tie', point: 'key-tie' })], mistakes]);
  });

  test('follows a reading that suite.json settles, as the simulator does', () => {
    const settled = { ...TIE, 'cases/suite.json': { readings: { 'key-tie': 'last' } } };
    expect(audit(settled)).toMatchObject({ unfair: [], disagreeing: [{ id: 'tie' }] });
    expect(audit({ ...settled, 'cases/tie_output.txt': '(6,6)' })).toMatchObject({ unfair: [], disagreeing: [] });
    expect(project(settled).grade(['simulate', 'cases/tie_input.json']).stdout).toBe('(6,6)\n');
  });

  test('gives exit 2 for a broken case, or for no dragon cases', () => {
    expect(audit({ ...TIE, 'cases/bad_input.txt': 'x' })).toMatchObject({ code: 2, cases: 1, broken: [{ id: 'bad' }] });
    expect(project({ 'cases/a.in': '', 'cases/a.out': '' }).grade(['audit', 'cases']).code).toBe(2);
  });
});

describe('grade generate', () => {
  test('writes cases for every task that pass and audit clean', () => {
    const { grade, path } = project();
    expect(grade(['generate', 'cases', '--seed', '5']).code).toBe(0);
    expect(readdirSync(path('cases'))).toHaveLength(9);
    expect(grade(['cases']).stdout).toContain('200 passed, 0 failed');
    expect(grade(['audit', 'cases']).code).toBe(0);
  });

  test('gives the same cases for the same seed, and others for another', () => {
    const cases = (seed) =>
      [...generateCases({ seed, count: 6, tasks: ['totalTime'], readings: {} })].map(({ task }) => task);
    expect(cases(3)).toEqual(cases(3));
    expect(cases(3)).not.toEqual(cases(4));
  });

  test('never replaces a case with another', () => {
    const { grade, read } = project({ 'cases/totalTime/seed1-0002_output.txt': 'mine' });
    expect(grade(['generate', 'cases', '--task', 'totalTime', '--count', '2'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('nothing was written'),
    });
    expect(read('cases/totalTime/seed1-0002_output.txt')).toBe('mine');
  });
});
