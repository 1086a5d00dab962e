import { type Task, TASK_NAMES, type TaskName } from '../../../games/dragon/task';
import { trySimulate } from '../../../games/dragon/simulate';
import type { Mistake } from '../../../games/dragon/variants/mistake';
import { MISTAKES } from '../../../games/dragon/variants/mistakes';
import { type Readings, rulesFor } from '../../../games/dragon/variants/readings';
import { knownCaseFor } from '../known-case';
import { catches } from '../prediction';
import { Random } from '../../random';
import { drawTask, isSafelyFair } from './tasks';

export interface GenerateOptions {
  seed: number;
  count: number;
  tasks?: readonly TaskName[];
  readings: Readings;
}

export interface GeneratedCase {
  task: Task;
  output: string;
  /** A mistake that it was chosen to catch. */
  aim?: Mistake;
}

const DRAWS_PER_CASE = 600;
/** The tasks with the most ways to go wrong get more than one turn in each round. */
const EXTRA_TURNS: TaskName[] = [
  'totalTime',
  'readFile',
  'totalTime',
  'readFile',
  'findKthStrongestDragon',
  'totalTime',
  'readFile',
];

/** A mistake in reading the roster is aimed at where it shows: in the code, or else in the numbers. */
function aimsFor(task: TaskName): Mistake[] {
  return MISTAKES.filter(({ tasks, change }) => {
    if (!tasks.includes('readFile')) return tasks.includes(task);
    const changesValues = Object.keys(change(rulesFor({}))).some(
      (piece) => piece === 'clamp' || piece === 'typeNumber',
    );
    return changesValues ? task === 'fighterDamage' || task === 'compatibilityCheck' : task === 'readFile';
  });
}

/**
 * Fair cases, each drawn until it catches a known mistake that the ones before it miss. That steers them to the
 * boundaries, ties and throws. Once a task's mistakes are all caught, or out of reach, it starts on them again.
 */
export function* generateCases({
  seed,
  count,
  tasks = TASK_NAMES,
  readings,
}: GenerateOptions): Iterable<GeneratedCase> {
  const random = new Random(seed);
  const rules = rulesFor(readings);
  const turns = [...tasks, ...EXTRA_TURNS.filter((task) => tasks.includes(task))];
  const progress = new Map(tasks.map((task) => [task, { uncaught: aimsFor(task), caught: [] as Mistake[] }]));

  function next(name: TaskName): GeneratedCase {
    const aims = progress.get(name)!;
    for (let draw = 0; ; draw++) {
      if (aims.uncaught.length === 0 || draw === DRAWS_PER_CASE) [aims.uncaught, aims.caught] = [aims.caught, []];
      const task = drawTask(random, name, rules);
      const output = trySimulate(task, rules)?.output;
      if (output === undefined) continue;
      const known = knownCaseFor(task, readings, output);
      const isAimed = aims.uncaught.some((mistake) => catches(known, mistake));
      if ((!isAimed && draw < DRAWS_PER_CASE) || !isSafelyFair(task, readings)) continue;
      const hits = aims.uncaught.filter((mistake) => catches(known, mistake));
      aims.uncaught = aims.uncaught.filter((mistake) => !hits.includes(mistake));
      aims.caught.push(...hits);
      return { task, output, aim: hits[0] };
    }
  }

  for (let index = 0; index < count; index++) yield next(turns[index % turns.length]!);
}
