// Real C++ submissions, made by editing the right solution, which was written from the rules apart from the simulator.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { inFolder } from '../support/dragon';
import { editedSolution, MISTAKE_EDITS, READING_EDITS, READINGS_BY_POINT } from '../support/edited-solutions';
import { project, ROOT } from '../support/project';
import { describeWith } from '../support/tools';

const SHIPPED = join(ROOT, 'testcases', 'dragon');
const everyOtherReading = (pick) => Object.values(READINGS_BY_POINT).map((names) => names.at(pick));

function gradeClass(cases, students, folder = project()) {
  for (const [name, edits] of Object.entries(students))
    folder.write(inFolder(`class/${name}`, editedSolution(...edits)));
  folder.grade([cases, '--class', 'class', '--no-sandbox', '--time-limit', '0.5']);
  return folder.results().subjects;
}

describeWith('g++')('on the shipped suite', () => {
  test('each listed mistake is caught and correctly named', () => {
    const subjects = gradeClass(SHIPPED, Object.fromEntries(Object.keys(MISTAKE_EDITS).map((name) => [name, [name]])));
    const named = subjects.map(({ name, cases }) => [
      name,
      [...new Set(cases.flatMap(({ mistakes }) => mistakes ?? []))].join().replace('-in-fighterDamage', ''),
    ]);
    expect(named).toEqual(
      Object.keys(MISTAKE_EDITS)
        .sort()
        .map((name) => [name, name]),
    );
  });

  test('any other reading of the open points gets full marks', () => {
    const alone = Object.keys(READING_EDITS).map((name) => [name, [name]]);
    const subjects = gradeClass(SHIPPED, {
      ...Object.fromEntries(alone),
      first: everyOtherReading(0),
      last: everyOtherReading(-1),
    });
    expect(subjects).toHaveLength(alone.length + 2);
    expect(subjects.filter(({ score }) => score !== 10).map(({ name }) => name)).toEqual([]);
  });
});

describeWith('g++')('on generated cases', () => {
  test('the right solution agrees with the simulator, under its own readings and under the others', () => {
    const folder = project();
    folder.grade(['generate', 'cases', '--seed', '2025', '--count', '600']);
    const subjects = gradeClass(
      'cases',
      { right: [], first: everyOtherReading(0), last: everyOtherReading(-1) },
      folder,
    );
    expect(
      subjects.map(({ score, cases }) => [
        score,
        cases.filter(({ verdict, diagnosis }) => verdict !== 'pass' || diagnosis),
      ]),
    ).toEqual(Array(3).fill([600, []]));
  });
});

describeWith('g++')('grade hunt', () => {
  const hunt = (sources, ...args) => {
    const folder = project(inFolder('mine', sources));
    return { ...folder, ...folder.grade(['hunt', '--submission', 'mine', '--out', 'found', ...args]) };
  };
  const withInQuest = (code) => {
    const sources = editedSolution();
    return { ...sources, 'dragon.cpp': sources['dragon.cpp'].replace(/void totalTime\(.*\{/, `$&\n${code}`) };
  };

  test('finds nothing in a right solution', () => {
    const { code, stdout, has } = hunt(editedSolution());
    expect([code, stdout, has('found')]).toEqual([0, '0 distinct failures in 600 fair cases (seed 1)\n', false]);
  });

  test('saves each distinct failure as a small, fair case that still fails', () => {
    const { code, grade, path, read, results } = hunt(
      editedSolution('sixth-damage-accepted', 'highest-peak'),
      '--count',
      '300',
    );
    expect(code).toBe(1);
    expect(readdirSync(path('found')).filter((name) => name.includes('_input'))).toEqual([
      'highest-peak_input.txt',
      'sixth-damage-accepted_input.txt',
    ]);
    expect(read('found/sixth-damage-accepted_input.txt')).toBe(
      '["A"]\n["Night Fury"]\n[0]\n[0]\n[0; 0; 0; 0; 0; 0]\n["A"]\n1\n',
    );
    expect(read('found/highest-peak_input.txt').match(/\b0\b/g).length).toBeGreaterThan(70);
    expect(JSON.parse(grade(['audit', 'found', '--json']).stdout)).toMatchObject({
      cases: 2,
      unfair: [],
      disagreeing: [],
    });
    grade(['found', '--submission', 'mine']);
    expect(results().subjects[0].score).toBe(0);
  });

  test('shrinks crashes and hangs too', () => {
    const sources = withInQuest(
      'if (map[4][4] > 50) abort(); if (HP == 1 && map[5][5] > 0) for (volatile long i = 0; i < 9000000000L; i++);',
    );
    const { stdout, read } = hunt(sources, '--task', 'totalTime', '--count', '80', '--time-limit', '0.2');
    expect(stdout).toContain('2 distinct failures');
    expect(stdout).toContain('SIGABRT');
    for (const verdict of ['crash', 'time-limit'])
      expect(read(`found/totalTime-${verdict}_input.txt`).match(/\b0\b/g).length).toBeGreaterThan(60);
  });

  test('cannot hunt in code that does not build', () => {
    expect(hunt(withInQuest('nonsense'))).toMatchObject({ code: 2, stderr: expect.stringContaining('build-error') });
  });
});
