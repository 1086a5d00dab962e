// Each function fills a folder below the working one, once, and returns its name.
import { execFileSync } from 'node:child_process';
import { appendFileSync, copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../src/assignments/random';
import { drawTask, isSafelyFair } from '../src/assignments/dragon/generation/tasks';
import { RIGHT_RULES } from '../src/games/dragon/rules';
import { simulate } from '../src/games/dragon/simulate';
import { PACKAGE_ROOT } from '../src/package-root';
import { caseFiles } from '../src/assignments/dragon/formats/write-case';

const EXAMPLE_CLASS = join(PACKAGE_ROOT, 'examples', 'class');
export const COURSE_COMMAND = 'g++ -o main main.cpp dragon.cpp -I . -std=c++11';

function once(folder: string, fill: () => void): string {
  if (!existsSync(folder)) {
    mkdirSync(folder);
    fill();
  }
  return folder;
}

/** Fair quests, all different. With `wrong`, every expected output has a wrong time. */
export function quests(count: number, wrong = false): string {
  const folder = `quests-${count}${wrong ? '-wrong' : ''}`;
  return once(folder, () => {
    const random = new Random(1);
    for (let made = 0; made < count;) {
      const task = drawTask(random, 'totalTime', RIGHT_RULES);
      // Fairness matters only where a student's code is run, and checking it is slow.
      if (count <= 1000 && !isSafelyFair(task, {})) continue;
      const output = simulate(task, RIGHT_RULES).output.replace('time: ', wrong ? 'time: 1' : 'time: ');
      for (const [name, text] of Object.entries(caseFiles(`q${made++}`, task, output)))
        writeFileSync(join(folder, name), text);
    }
  });
}

function addCourseFiles(folder: string): void {
  copyFileSync(join(__dirname, 'main.cpp'), join(folder, 'main.cpp'));
  copyFileSync(join(PACKAGE_ROOT, 'native', 'dragon', 'main.h'), join(folder, 'main.h'));
}

/** The right solution, built with the course's command. */
export function compiledSolution(): string {
  const folder = once('solution', () => {
    cpSync(join(EXAMPLE_CLASS, 'right'), 'solution', { recursive: true });
    addCourseFiles('solution');
    execFileSync('sh', ['-c', COURSE_COMMAND], { cwd: 'solution' });
  });
  return `./${folder}/main`;
}

/** Whole solutions, no two with the same source. Every third has two mistakes in the quest, to be diagnosed. */
export function students(count: number): string {
  const folder = `class-${count}`;
  return once(folder, () => {
    for (let student = 0; student < count; student++) {
      const own = join(folder, `student-${student}`);
      cpSync(join(EXAMPLE_CLASS, ['right', 'roster-slips', 'quest-slips'][student % 3]!), own, { recursive: true });
      appendFileSync(join(own, 'dragon.h'), `int student${student}();\n`);
      appendFileSync(join(own, 'dragon.cpp'), `int student${student}() { return ${student}; }\n`);
      addCourseFiles(own);
    }
  });
}
