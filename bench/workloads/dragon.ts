// Each function fills a folder below the working one.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { caseFiles } from '../../src/assignments/dragon/formats/write-case';
import { Random } from '../../src/assignments/random';
import { drawTask, isSafelyFair } from '../../src/assignments/dragon/generation/tasks';
import { RIGHT_RULES } from '../../src/games/dragon/rules';
import { simulate } from '../../src/games/dragon/simulate';
import { PACKAGE_ROOT } from '../../src/package-root';
import type { Cases } from '../loops';
import { type ClassOfStudents, emptyClass } from '../verdicts';
import { OTHER_SLIPS, QUEST_SLIPS, type Slip } from './dragon-slips';

const SOLUTION = join(PACKAGE_ROOT, 'examples', 'class', 'right');
const OWN_NAMES =
  /\b(?:List|Cell|Quest|append|isBlank|toNumber|powerOf|stepOf|cellAt|isPeak|enter|quest|cell|value)\b/g;

export const SHIPPED_SUITE = join(PACKAGE_ROOT, 'testcases', 'dragon');
export const COURSE_COMMAND = 'g++ -o main main.cpp dragon.cpp -I . -std=c++11';

/** Fair quests, all different. With `wrong`, every expected output has a wrong time. */
export function quests(count: number, wrong = false): Cases {
  const folder = `quests-${count}${wrong ? '-wrong' : ''}`;
  const cases = { folder, count, inputEnding: '_input.txt', outputEnding: '_output.txt' };
  if (existsSync(folder)) return cases;
  mkdirSync(folder);
  const random = new Random(1);
  for (let made = 0; made < count;) {
    const task = drawTask(random, 'totalTime', RIGHT_RULES);
    // Fairness matters only where compiled code is run, and checking it is slow.
    if (count <= 1000 && !isSafelyFair(task, {})) continue;
    const output = simulate(task, RIGHT_RULES).output.replace('time: ', wrong ? 'time: 1' : 'time: ');
    for (const [name, text] of Object.entries(caseFiles(`q${made++}`, task, output)))
      writeFileSync(join(folder, name), text);
  }
  return cases;
}

function writeSubmission(folder: string, source: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'dragon.cpp'), source);
  copyFileSync(join(SOLUTION, 'dragon.h'), join(folder, 'dragon.h'));
  copyFileSync(join(__dirname, 'main.cpp'), join(folder, 'main.cpp'));
  copyFileSync(join(PACKAGE_ROOT, 'native', 'dragon', 'main.h'), join(folder, 'main.h'));
}

const rightSource = (): string => readFileSync(join(SOLUTION, 'dragon.cpp'), 'utf8');

/** The right solution, built with the course's command. */
export function compiledSolution(): string {
  if (!existsSync('solution')) {
    writeSubmission('solution', rightSource());
    execFileSync('sh', ['-c', COURSE_COMMAND], { cwd: 'solution' });
  }
  return './solution/main';
}

function withSlip(source: string, [right, wrong]: Slip): string {
  if (!source.includes(right)) throw new Error(`the solution no longer has "${right}"`);
  return source.replace(right, () => wrong);
}

/** Whole solutions. Each student has their own names for things, and their own draw of slips. */
function classOf(folder: string, size: number, slipsOf: (student: number, random: Random) => Slip[]): ClassOfStudents {
  const students = emptyClass(folder);
  const random = new Random(2);
  for (let student = 0; student < size; student++) {
    const slips = slipsOf(student, random);
    const source = slips.reduce(withSlip, rightSource()).replace(OWN_NAMES, `$&${student}`);
    writeSubmission(join(folder, `student-${student}`), source);
    students.standings.set(`student-${student}`, slips.length > 0 ? 'faulty' : 'right');
  }
  return students;
}

const some = (slips: readonly Slip[], least: number, most: number, random: Random): Slip[] =>
  random.shuffle(slips).slice(0, random.between(least, most));

const severalSlips = (random: Random): Slip[] => [
  ...some(QUEST_SLIPS, 1, 2, random),
  ...some(OTHER_SLIPS, 1, 3, random),
];

export const rightClass = (size: number): ClassOfStudents => classOf(`dragon-right-${size}`, size, () => []);

/** Every student has from two to five slips. */
export const failingClass = (size: number): ClassOfStudents =>
  classOf(`dragon-failing-${size}`, size, (_, random) => severalSlips(random));

/** A larger class, in which each program of `original` is handed in several times. */
export function repeated(original: ClassOfStudents, copies: number): ClassOfStudents {
  const students = emptyClass(`${original.folder}-times-${copies}`);
  for (let copy = 0; copy < copies; copy++) {
    for (const [name, standing] of original.standings) {
      cpSync(join(original.folder, name), join(students.folder, `copy-${copy}-${name}`), { recursive: true });
      students.standings.set(`copy-${copy}-${name}`, standing);
    }
  }
  return students;
}
