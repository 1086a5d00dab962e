// A time counts only if the verdicts that came with it are right.
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Contender, gradeRun } from './measure';

export type Standing = 'right' | 'faulty' | 'does not build';

export interface ClassOfStudents {
  folder: string;
  standings: Map<string, Standing>;
  /** What each student earned in the first run, which every later run, of either side, must repeat. */
  firstSeen: Map<string, number>;
}

export const emptyClass = (folder: string): ClassOfStudents => ({ folder, standings: new Map(), firstSeen: new Map() });

export function checkPasses(students: ClassOfStudents, earnedBy: (name: string) => number, most: number): void {
  for (const [name, standing] of students.standings) {
    const earned = earnedBy(name);
    const fits = { right: earned === most, faulty: earned < most, 'does not build': earned === 0 }[standing];
    if (!fits) throw new Error(`${name}, whose program is "${standing}", earned ${earned} of ${most}`);
    const before = students.firstSeen.get(name) ?? earned;
    if (before !== earned) throw new Error(`${name} earned ${earned}, but ${before} in an earlier run`);
    students.firstSeen.set(name, earned);
  }
}

/** Grades a class with the sandbox on, two jobs at a time, and checks the marks in the gradebook. */
export function gradeClass(cases: string, students: ClassOfStudents, ...flags: string[]): Contender {
  function check(stdout: string): void {
    const { size } = students.standings;
    if (!stdout.includes(`${size} of ${size} students graded`)) throw new Error('not everyone was graded');
    const rows = parse<Record<'name' | 'score' | 'max', string>>(readFileSync(join('reports', 'gradebook.csv')), {
      bom: true,
      columns: true,
    });
    const scores = new Map(rows.map(({ name, score }) => [name, Number(score)]));
    checkPasses(students, (name) => scores.get(name) ?? NaN, Number(rows[0]!.max));
  }
  return gradeRun(check, cases, '--class', students.folder, '--jobs', '2', ...flags);
}
