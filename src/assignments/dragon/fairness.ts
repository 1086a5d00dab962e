import { linesOf } from '../../games/dragon/roster';
import { applyChanges, type DragonRules } from '../../games/dragon/rules';
import { type Simulation, trySimulate } from '../../games/dragon/simulate';
import { MAX_DRAGONS, type Task } from '../../games/dragon/task';
import { openReadings, type OtherReading, type Readings, rulesFor } from '../../games/dragon/variants/readings';
import type { Unfairness } from '../assignment';

const workingsOf = ({ quest, finishers }: Simulation): string => JSON.stringify(quest?.landmarks ?? finishers);

/**
 * The readings that change a task's output. One that only moves a landmark, or changes a time that is not printed,
 * counts if it changes the output together with another reading.
 */
function decisiveReadings(
  task: Task,
  rules: DragonRules,
  before: Simulation,
  readings: OtherReading[],
): OtherReading[] {
  return readings.filter((reading) => {
    const changed = applyChanges(rules, [reading.change]);
    const after = trySimulate(task, changed);
    if (after?.output !== before.output) return true;
    if (workingsOf(after) === workingsOf(before)) return false;
    const others = readings.filter(({ point }) => point !== reading.point);
    const alone = others.filter(
      (other) => trySimulate(task, applyChanges(rules, [other.change]))?.output === before.output,
    );
    return decisiveReadings(task, changed, after, alone).length > 0;
  });
}

/** Counts a list's items as written, since a long list can overflow a student's array even in an invalid roster. */
const itemsIn = (list: string): number => list.replace(/"[^"]*"/g, '').split(/[,;]/).length;

function brokenPromises(task: Task, rules: DragonRules): string[] {
  if (!('roster' in task) || task.roster.text === undefined) return [];
  const lines = linesOf(task.roster.text, rules).map((line) => line.text);
  const numbers = [...lines.slice(2, 5), lines[6]].join(' ').match(/\d+/g) ?? [];
  return [
    ...(lines.slice(0, 6).some((line) => itemsIn(line) > MAX_DRAGONS)
      ? [`students' arrays hold only ${MAX_DRAGONS} dragons`]
      : []),
    ...(lines.slice(7).some((line) => line.trim() !== '')
      ? ['the statement says nothing of lines after the seventh']
      : []),
    ...(numbers.some((digits) => Number(digits) >= 2 ** 31)
      ? ['the roster has a number that does not fit an int']
      : []),
  ];
}

/** The reasons that a student who follows the statement could still fail a valid task. Empty if the task is fair. */
export function findUnfairness(task: Task, settled: Readings): Unfairness[] {
  const rules = rulesFor(settled);
  const right = trySimulate(task, rules);
  if (!right) return [{ reason: 'the rules give no output for it' }];
  const decisive = decisiveReadings(task, rules, right, openReadings(task.task, settled));
  const byPoint = new Map(
    decisive.map(({ point, question }) => [point, { point, reason: `it depends on ${question}` }]),
  );
  return [...byPoint.values(), ...brokenPromises(task, rules).map((reason) => ({ reason }))];
}
