import { findSchemaFault } from '../../../src/schemas/check';
import { describeWith } from '../../support/tools';
import { charging, fares, SOLUTIONS, validatorOf } from './fares';

const RIGHT = charging('age >= 12 ? 9 : 5');
const OFF_BY_ONE = charging('age <= 12 ? 5 : 9');

function hunt(program, { args = [], files, ...options } = {}) {
  const folder = fares({ ...options, files: { ...files, 'mine/a.c': program } });
  const report = folder.json('hunt', 'cases', '--submission', 'mine', '--count', '150', ...args);
  expect(findSchemaFault('hunt', report)).toBeUndefined();
  return { ...folder, ...report };
}

describeWith('g++', 'bubblewrap')('a hunt', () => {
  test("saves a failure as a case that the student fails, and that the solution passes, under the suite's settings", () => {
    const { code, found, grade } = hunt(OFF_BY_ONE.replace('"%d\\n"', '"Fare: %d\\n"'), {
      suite: { compare: { only: '(\\d+)' } },
    });
    expect([code, found]).toMatchObject([1, [{ input: '12\n', expected: '9\n' }]]);
    expect(grade([found[0].file, '--submission', 'mine']).code).toBe(1);
    expect(grade([found[0].file]).code).toBe(0);
  });

  test('finds nothing in a right program, and judges as the suite does', () => {
    const spaced = RIGHT.replace('"%d\\n"', '"  %d\\n"');
    expect(hunt(spaced, { suite: { compare: 'tokens' } })).toMatchObject({ code: 0, found: [], doubtful: [] });
    expect(hunt(spaced).code).toBe(1);
  });

  test('tells a crash from a wrong answer, and finds its line', () => {
    const { found } = hunt(charging('age == 12 ? 5 : age > 40 && age < 70 ? *(volatile int *)0 : age < 12 ? 5 : 9'));
    const byVerdict = Object.fromEntries(found.map(({ result, ...rest }) => [result.verdict, { ...rest, ...result }]));
    expect(found).toHaveLength(2);
    expect(byVerdict['wrong-output'].input).toBe('12\n');
    expect(byVerdict.crash.diagnosis).toContain('a.c:5');
  });

  test('counts a failure beyond what the cases show only when asked, or when a validator allows it', () => {
    const noNegatives = charging('age < 0 ? 0 : age < 12 ? 5 : 9');
    const doubted = hunt(noNegatives);
    expect(doubted).toMatchObject({ code: 0, found: [], doubtful: [{ input: expect.stringMatching(/^-/) }] });
    expect(hunt(noNegatives, { args: ['--wide'] }).code).toBe(1);
    const validated = (test) =>
      hunt(noNegatives, { suite: { validator: 'valid.c' }, files: { 'cases/valid.c': validatorOf(test) } });
    expect(validated('age >= -50').code).toBe(1);
    expect(validated('age >= 0')).toMatchObject({ code: 0, doubtful: [] });
  });

  test('tries numbers of ten digits where the cases have large ones', () => {
    const { doubtful } = hunt(charging('age < 12 || age > 999999999 ? 5 : 9'), {
      ages: [3, 30, 654321],
      args: ['--count', '600'],
    });
    expect(doubtful).toMatchObject([{ input: expect.stringMatching(/^\d{10}\n$/) }]);
  });

  test("blames nobody where the solution's own answer is undefined", () => {
    const solution = SOLUTIONS['fare.c'].replace(
      '  printf',
      '  volatile int big = 2147483647;\n  if (age == 12) big = big + 1;\n  printf',
    );
    const { code, notes } = hunt(OFF_BY_ONE, { files: { 'cases/fare.c': solution } });
    expect([code, notes]).toEqual([0, [expect.stringContaining('trips a sanitiser')]]);
  });

  test('in a class lists those with full marks and a bug, and few cases that catch them all', () => {
    const { json, has } = fares({
      files: {
        'class/ann/a.c': RIGHT,
        'class/bo/a.c': OFF_BY_ONE,
        'class/cy/a.c': charging('age > 12 ? 9 : 5'),
        'class/di/a.c': charging('9'),
      },
    });
    const { code, ...report } = json('hunt', 'cases', '--class', 'class', '--count', '150');
    expect([code, findSchemaFault('hunt', report), has('reports/gradebook.csv')]).toEqual([1, undefined, false]);
    expect(report.students.map(({ outcome }) => outcome)).toEqual(['clean', 'bug', 'bug', 'loses-marks']);
    expect(report.cases).toMatchObject([{ input: '12\n', students: ['bo', 'cy'] }]);
  });
});
