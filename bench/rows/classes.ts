// A class's first run beside the shell loop, what explaining its failures adds, and a regrade.
import { type Cases, classLoop, type Commands } from '../loops';
import { race, withEmptyCache } from '../measure';
import { faster, slower } from '../table';
import { type ClassOfStudents, gradeClass } from '../verdicts';
import { COURSE_COMMAND, quests, rightClass, SHIPPED_SUITE, usualClass, weakClass } from '../workloads/dragon';
import { type Exercise, statisticsCases, statisticsClass } from '../workloads/statistics';
import { CPP_EXERCISE } from '../workloads/statistics-cpp';
import { JAVA_EXERCISE } from '../workloads/statistics-java';
import { PYTHON_EXERCISE } from '../workloads/statistics-python';

interface Contest {
  title: string;
  cases: Cases;
  students: ClassOfStudents;
  commands: Commands;
  rounds: number;
  target: number;
  /** The same students with no faults. With them, the cost of explaining is measured too. */
  rightStudents?: ClassOfStudents;
}

function firstRun({ title, cases, students, commands, rounds, target, rightStudents }: Contest): void {
  const ours = (who: ClassOfStudents, ...flags: string[]) => withEmptyCache(gradeClass(cases.folder, who, ...flags));
  const explainingLess = rightStudents ? [ours(students, '--no-trace'), ours(rightStudents)] : [];
  const [loop, whole, untraced, right] = race(
    rounds,
    classLoop(cases, students, commands),
    ours(students),
    ...explainingLess,
  );
  faster(title, whole, 'the loop', loop, target);
  if (untraced === undefined || right === undefined) return;
  faster('… with `--no-trace`', untraced, 'the loop', loop);
  slower('… explaining in full', whole, 'a class that is all right', right);
  slower('… explaining with `--no-trace`', untraced, 'a class that is all right', right);
}

const contestIn = (language: string, exercise: Exercise) => ({
  title: `24 ${language} students × 20 cases`,
  cases: statisticsCases(20),
  students: statisticsClass(exercise, 24, true),
  commands: exercise.commands(),
});

export function cpp(): void {
  const rightStudents = statisticsClass(CPP_EXERCISE, 24, false);
  firstRun({ ...contestIn('C++', CPP_EXERCISE), rounds: 3, target: 2.5, rightStudents });
}

export const java = (): void => firstRun({ ...contestIn('Java', JAVA_EXERCISE), rounds: 1, target: 1.3 });

export const python = (): void => firstRun({ ...contestIn('Python', PYTHON_EXERCISE), rounds: 3, target: 0.9 });

export function dragon(): void {
  firstRun({
    title: '20 dragon students × 100 cases',
    cases: quests(100),
    students: usualClass(20),
    commands: { build: COURSE_COMMAND, run: './main' },
    rounds: 3,
    target: 3,
    rightStudents: rightClass(20),
  });
}

export function regrade(): void {
  const run = gradeClass(SHIPPED_SUITE, weakClass(50));
  const [first] = race(1, withEmptyCache(run));
  const [again] = race(5, run);
  faster('Regrading 50 dragon students', again, 'their first run', first, 15);
}
