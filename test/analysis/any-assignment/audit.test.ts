import { findSchemaFault } from '../../../src/schemas/check';
import { describeWith } from '../../support/tools';
import { charging, fareFor, fares, SOLUTIONS, validatorOf } from './fares';

describeWith(
  'g++',
  'python3',
  'javac',
  'bubblewrap',
)('an audit of a suite with a solution', () => {
  test.each(Object.keys(SOLUTIONS))('finds the boundary that no case tries in %s', (solution) => {
    const { code, ...audit } = fares({ solution }).json('audit', 'cases', '--count', '40');
    const line = SOLUTIONS[solution].split('\n').findIndex((text) => text.includes('age < 12')) + 1;
    const boundary = audit.changes.missed.find(({ after }) => after.includes('<='));
    expect([code, findSchemaFault('audit', audit)]).toEqual([1, undefined]);
    expect(boundary).toMatchObject({ file: `cases/${solution}`, line, source: expect.stringContaining('age < 12') });
    expect(audit.changes.inputs[boundary.input]).toMatchObject({ input: '12\n', expected: '9\n' });
  });

  test('passes once its inputs are saved, and a change that no input tells apart does not fail it', () => {
    const { json, read, grade } = fares({ files: { 'cases/fare.c': SOLUTIONS['fare.c'].replace('age;', 'age = 0;') } });
    const { inputs, caveat } = json('audit', 'cases', '--save', 'cases/more').changes;
    expect(inputs.map(({ input }) => input).sort()).toEqual(['11\n', '12\n']);
    expect(caveat).toContain('a person must check');
    for (const { file, input } of inputs) expect(read(file.replace(/in$/, 'out'))).toBe(fareFor(input));
    const { code, changes } = json('audit', 'cases');
    expect([code, changes.missed, grade(['cases']).code]).toEqual([0, [], 0]);
    expect(changes.alike.map(({ line }) => line)).toContain(3);
  });

  test('shows the file, the line and the input in the terminal', () => {
    expect(fares().grade(['audit', 'cases']).stdout).toMatch(/fare\.c:5[^]*<=[^]*\b12\b/);
  });

  const whenThirty = (code) =>
    '#include <stdlib.h>\n#include <sys/random.h>\n#include <time.h>\n' +
    SOLUTIONS['fare.c'].replace('  printf', `  if (age == 30) { ${code} }\n  printf`);

  test.each([
    ['fails', 'abort();'],
    ['unstable', 'long noise; getrandom(&noise, sizeof noise, 0); printf("%ld", noise);'],
    ['sanitiser', 'volatile int big = 2147483647; big = big + age;'],
    ['slow', 'while (clock() < CLOCKS_PER_SEC * 0.6) continue;'],
  ])('reports a case as %s', (kind, code) => {
    const folder = fares({ suite: { limits: { time: 1 } }, files: { 'cases/fare.c': whenThirty(code) } });
    const audit = folder.json('audit', 'cases', '--count', '1');
    expect([audit.code, audit.faulty]).toMatchObject([1, [{ id: '30', kind }]]);
  });

  test('reports a wrong expected output, and a case that the validator refuses, and lets neither catch anything', () => {
    const { json } = fares({
      ages: [3, 11, 12, 30],
      suite: { validator: 'valid.c' },
      files: { 'cases/valid.c': validatorOf('age != 12'), 'cases/11.out': '9\n' },
    });
    const { disagreeing, unfair, changes } = json('audit', 'cases');
    expect([disagreeing, unfair]).toMatchObject([[{ id: '11' }], [{ id: '12' }]]);
    const survivors = [...changes.missed, ...changes.alike].map(({ after }) => after);
    expect(survivors).toEqual(expect.arrayContaining([expect.stringContaining('<='), expect.stringContaining('11')]));
  });

  test('reports a known mistake that no case catches', () => {
    const { json } = fares({
      suite: { mistakes: { seniors: { program: 'seniors.c', says: 'Seniors get no discount.' } } },
      files: { 'cases/seniors.c': charging('age < 12 || age > 90 ? 5 : 9') },
      ages: [3, 11, 12, 80],
    });
    expect(json('audit', 'cases')).toMatchObject({ code: 1, uncaught: [{ mistake: 'seniors' }] });
  });

  test('with no solution stops, and says what to add', () => {
    const { grade } = fares({ suite: { solution: undefined } });
    expect(grade(['audit', 'cases'])).toMatchObject({ code: 2, stderr: expect.stringContaining('"solution"') });
  });
});
