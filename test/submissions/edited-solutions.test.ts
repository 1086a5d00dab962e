import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLE_SLIPS, editedSolution, MISTAKE_EDITS, READINGS_BY_POINT } from '../support/edited-solutions';
import { ROOT } from '../support/project';

const sourceWith = (...names) => editedSolution(...names)['dragon.cpp'];

test('each mistake makes a solution of its own', () => {
  const sources = [sourceWith(), ...Object.keys(MISTAKE_EDITS).map((name) => sourceWith(name))];
  expect(new Set(sources).size).toBe(sources.length);
});

test('any two readings of different points combine', () => {
  const points = Object.values(READINGS_BY_POINT);
  for (const point of points) {
    const others = points.filter((other) => other !== point).flat();
    for (const first of point)
      for (const second of others) expect(sourceWith(first, second)).not.toBe(sourceWith(first));
  }
});

test('an edit whose text is gone is refused', () => {
  expect(() => editedSolution('no-clamping', 'no-clamping')).toThrow('found 0 times');
});

test.each(Object.entries(EXAMPLE_SLIPS))('the example %s is the right solution with %j', (student, mistakes) => {
  const source = readFileSync(join(ROOT, 'examples', 'class', student, 'dragon.cpp'), 'utf8');
  expect(source.replaceAll('\r', '')).toBe(sourceWith(...mistakes));
});
