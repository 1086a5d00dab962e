import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { worthMaking } from '../../../src/execution/toolchain/precompiled-headers';
import { inFolder } from '../../support/dragon';
import { project } from '../../support/project';
import { keyCase, keySolution } from '../../support/submissions';
import { describeWith } from '../../support/tools';

describe('which headers are worth precompiling', () => {
  const times = (count, headers) => Array(count).fill(headers);
  const BOTH = ['iostream', 'vector'];

  test('none for a few builds, and all that many builds share', () => {
    expect(worthMaking(BOTH, times(3, BOTH), [])).toBeUndefined();
    expect(worthMaking(BOTH, times(20, BOTH), [])).toEqual(BOTH);
  });

  test('only the common part, where the rest differs', () => {
    const builds = ['vector', 'map', 'set', 'list'].flatMap((other) => times(4, ['iostream', other]));
    expect(worthMaking(BOTH, builds, [])).toEqual(['iostream']);
  });

  test('a larger set only if what it adds repays the whole of it', () => {
    expect(worthMaking(BOTH, times(20, BOTH), [['iostream']])).toBeUndefined();
    expect(worthMaking(BOTH, times(40, BOTH), [['iostream']])).toEqual(BOTH);
  });
});

/** Grades a class with a cache of its own. Gives what it found, and the text of each header that it precompiled. */
function gradeClass(folder, cache, env) {
  const { stdout } = folder.grade(['cases', '--class', 'class'], { env: { GRADE_CACHE_DIR: cache, ...env } });
  const precompiled = readdirSync(folder.path(cache), { recursive: true })
    .filter((name) => name.endsWith('.gch'))
    .map((name) => readFileSync(join(folder.path(cache), name.slice(0, -4)), 'utf8'));
  return { stdout, subjects: folder.results().subjects, precompiled };
}

function gradeBothWays(files) {
  const folder = project(files);
  const [quick, plain] = [gradeClass(folder, 'quick'), gradeClass(folder, 'plain', { GRADE_PLAIN: '1' })];
  expect({ ...quick, precompiled: [] }).toEqual(plain);
  return { ...quick, verdicts: Object.fromEntries(quick.subjects.map(({ name, cases }) => [name, cases[0].verdict])) };
}

describeWith('g++', 'bubblewrap')('quick builds give what plain ones do', () => {
  test('in a C++ class, where a precompiled header rescues nobody', () => {
    const program = (top, size) =>
      `${top}\n#include <cstdio>\nint main() { printf("%d", (int) std::vector<int>(${size}).size()); }\n`;
    const top = '#include <vector>';
    const students = {
      a: program(top, '3'),
      b: program(top, '1 + 2'),
      c: program(`#include <array>\n${top}`, '2 + 1'),
      'does-not-compile': program(top, 'three'),
      'does-not-link': program(`${top}\nint three();`, 'three()'),
      'forgot-it': program('#include <array>', '3'),
      'macro-first': program(`#define _GLIBCXX_VECTOR\n${top}`, '3'),
    };
    const { precompiled, verdicts } = gradeBothWays({
      'cases/a.in': '',
      'cases/a.out': '3',
      ...Object.fromEntries(Object.entries(students).map(([name, code]) => [`class/${name}/main.cpp`, code])),
    });
    expect(precompiled).toEqual([`${top}\n`]);
    expect(Object.values(verdicts)).toEqual([...Array(3).fill('pass'), ...Array(4).fill('build-error')]);
  });

  test('in a dragon class', () => {
    const { precompiled, verdicts } = gradeBothWays({
      ...keyCase('key'),
      ...inFolder('class/right', keySolution()),
      ...inFolder('class/forgot-vector', keySolution('x = y = vector<int>(1).size();')),
    });
    expect(precompiled).toHaveLength(1);
    expect(verdicts).toEqual({ right: 'pass', 'forgot-vector': 'build-error' });
  });
});
