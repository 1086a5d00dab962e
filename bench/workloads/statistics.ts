// A first-year exercise, and classes that have solved it: read some numbers, and print their median, how many are
// distinct, and their mean. Each student takes their own way through each step, and so has their own imports.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random, times } from '../../src/assignments/random';
import type { Cases, Commands } from '../loops';
import { type ClassOfStudents, emptyClass } from '../verdicts';

/** Some code, and the headers or modules that it needs. */
export type Way = readonly [code: string, ...imports: string[]];

export interface Exercise {
  name: string;
  file: string;
  commands(): Commands;
  /** The ways of taking each step. Their code calls the list of numbers `numbers`. */
  steps: readonly (readonly Way[])[];
  /** Each takes the place of one step. One that stops the build is marked. */
  faults: readonly { step: number; way: Way; doesNotBuild?: true }[];
  sourceOf(code: string[], imports: string[], random: Random): string;
}

const NAMES = ['nums', 'values', 'arr', 'data', 'xs', 'marks', 'items', 'list_'];

export function statisticsCases(count: number): Cases {
  const folder = `statistics-${count}`;
  const random = new Random(3);
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < count; index++) {
    // No length is a multiple of 8, so no mean lies halfway between two hundredths, where languages round differently.
    const numbers = times(8 * random.between(0, 24) + random.between(1, 7), () => random.between(0, 999));
    const median = numbers.toSorted((a, b) => a - b)[(numbers.length - 1) >> 1]!;
    const mean = numbers.reduce((sum, each) => sum + each) / numbers.length;
    const output = `median: ${median}\ndistinct: ${new Set(numbers).size}\nmean: ${mean.toFixed(2)}\n`;
    writeFileSync(join(folder, `${index}.in`), `${numbers.length}\n${numbers.join(' ')}\n`);
    writeFileSync(join(folder, `${index}.out`), output);
  }
  return { folder, count, inputEnding: '.in', outputEnding: '.out' };
}

/** With faults, every fourth student has one, and no two have the same. Without, the same students have none. */
export function statisticsClass(exercise: Exercise, size: number, hasFaults: boolean): ClassOfStudents {
  const students = emptyClass(`${exercise.name}-${hasFaults ? 'usual' : 'right'}`);
  for (let student = 0; student < size; student++) {
    const random = new Random(100 + student);
    const ways = exercise.steps.map((step) => random.pick(step));
    const fault = hasFaults && student % 4 === 3 ? exercise.faults[student >> 2] : undefined;
    if (fault) ways[fault.step] = fault.way;
    const code = ways.map(([text]) => text.replaceAll('numbers', `${NAMES[student % NAMES.length]}${student}`));
    const imports = random.shuffle([...new Set(ways.flatMap(([, ...needed]) => needed))]);
    const name = `student-${student}`;
    mkdirSync(join(students.folder, name), { recursive: true });
    writeFileSync(join(students.folder, name, exercise.file), exercise.sourceOf(code, imports, random));
    students.standings.set(name, fault?.doesNotBuild ? 'does not build' : fault ? 'faulty' : 'right');
  }
  return students;
}
