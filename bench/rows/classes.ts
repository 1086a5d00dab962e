// A class's first run, and a regrade, beside the shell loop.
import { type Cases, classLoop, type Commands } from '../loops';
import { race, withEmptyCache } from '../measure';
import { faster } from '../table';
import { type ClassOfStudents, gradeClass } from '../verdicts';
import { COURSE_COMMAND, quests, rightClass } from '../workloads/dragon';
import { type Exercise, statisticsCases, statisticsClass } from '../workloads/statistics';
import { CPP_EXERCISE, CPP_FROM_STARTER } from '../workloads/statistics-cpp';
import { JAVA_EXERCISE } from '../workloads/statistics-java';
import { PYTHON_EXERCISE } from '../workloads/statistics-python';

interface Contest {
  cases: Cases;
  students: ClassOfStudents;
  commands: Commands;
}

function firstRun(title: string, { cases, students, commands }: Contest, rounds: number, target: number): void {
  const ours = withEmptyCache(gradeClass(cases.folder, students));
  const [loop, whole] = race(rounds, classLoop(cases, students, commands), ours);
  faster(title, whole, 'the loop', loop, target);
}

const statisticsIn = (exercise: Exercise, hasFaults: boolean): Contest => ({
  cases: statisticsCases(20),
  students: statisticsClass(exercise, 24, hasFaults),
  commands: exercise.commands(),
});

const rightDragons = (): Contest => ({
  cases: quests(100),
  students: rightClass(20),
  commands: { build: COURSE_COMMAND, run: './main' },
});

export const python = (): void =>
  firstRun('24 Python students × 20 cases', statisticsIn(PYTHON_EXERCISE, true), 3, 1.8);

export const java = (): void => firstRun('24 Java students × 20 cases', statisticsIn(JAVA_EXERCISE, true), 1, 1.9);

export const cppAlike = (): void =>
  firstRun('24 right C++ students with the same headers × 20 cases', statisticsIn(CPP_FROM_STARTER, false), 3, 2);

export const cpp = (): void => firstRun('24 mixed C++ students × 20 cases', statisticsIn(CPP_EXERCISE, true), 3, 1.3);

export const dragon = (): void => firstRun('20 right dragon students × 100 cases', rightDragons(), 3, 2.5);

/** The loop keeps nothing, so its second run is as long as its first. */
export function regrade(): void {
  const { cases, students, commands } = rightDragons();
  const ours = gradeClass(cases.folder, students);
  const [loop] = race(1, classLoop(cases, students, commands), withEmptyCache(ours));
  const [again] = race(5, ours);
  faster('Regrading 20 right dragon students × 100 cases', again, 'the loop', loop, 40);
}
