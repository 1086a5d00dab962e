import { runChallenge } from '../../../games/dragon/challenge';
import { allBest, BORDER_CELLS, INNER_CELLS, sameCell, START, valueAt } from '../../../games/dragon/grid';
import { type DragonRules, RIGHT_RULES } from '../../../games/dragon/rules';
import { MAX_DRAGONS, type Task, type TaskName } from '../../../games/dragon/task';
import { type Readings, rulesFor } from '../../../games/dragon/variants/readings';
import { type Random, times } from '../../random';
import { findUnfairness } from '../fairness';
import { mapWithItems, mapWithLandmarks, questOn } from './maps';
import { anyRoster, rosterFile, rosterLines, validRoster, warriorsWith } from './rosters';

const TEAM_SIZE = 5;

/** A valid task, which may or may not be fair. */
export function drawTask(random: Random, task: TaskName, rules: DragonRules): Task {
  switch (task) {
    case 'readFile':
      return { task, roster: anyRoster(random) };
    case 'findHeritageLocation':
    case 'findKeyLocation':
      return { task, map: mapWithLandmarks(random) };
    case 'totalTime':
      return { task, ...questOn(random, mapWithLandmarks(random), RIGHT_RULES) };
    default:
      return drawTeamTask(random, task, rules);
  }
}

type TeamTask = Exclude<TaskName, 'readFile' | 'findHeritageLocation' | 'findKeyLocation' | 'totalTime'>;

function drawTeamTask(random: Random, task: TeamTask, rules: DragonRules): Task {
  const n = task === 'computeChallengeTime' ? TEAM_SIZE : random.pick([1, 2, 3, 4, 5, 5, 5, 7, MAX_DRAGONS]);
  const values = validRoster(random, n);
  const roster = rosterFile(rosterLines(values));
  const near = (temperament: number): number => rules.clamp(temperament + random.pick([-1, 0, 0, 1]), 'temperament');
  const skills =
    task === 'buddyMatching' ? random.shuffle(values.temperaments).map(near) : times(n, () => random.between(0, 10));
  const warriors = warriorsWith(random, skills);
  switch (task) {
    case 'findKthStrongestDragon':
      return {
        task,
        roster,
        threshold: random.chance(40)
          ? 0
          : rules.clamp(random.pick(values.temperaments), 'temperament') + random.pick([0, 0, 1]),
      };
    case 'compatibilityCheck':
      return { task, roster, warrior: { name: warriors[0]!.name, skill: warriors[0]!.skill } };
    case 'computeChallengeTime':
      return { task, roster, warriors, map: mapWithItems(random) };
    default:
      return { task, roster, warriors };
  }
}

/** Generated cases avoid landmark ties, since a tie can be broken in more ways than the known readings cover. */
function hasLandmarkTie(task: Task): boolean {
  if (task.task !== 'findKeyLocation' && task.task !== 'totalTime') return false;
  if (allBest(INNER_CELLS, (cell) => RIGHT_RULES.blockSum(task.map, cell)).length > 1) return true;
  const largest = allBest(BORDER_CELLS, (cell) => valueAt(task.map, cell));
  return task.task === 'totalTime' && (largest.length > 1 || sameCell(START, largest[0]));
}

/** Equal finishing times are avoided unless the suite settles their order, since a student's sort may be unstable. */
function hasOpenChallengeTie(task: Task, readings: Readings): boolean {
  if (task.task !== 'computeChallengeTime' || 'challenge-tie' in readings) return false;
  const finishers = runChallenge(task.warriors, task.map, rulesFor(readings));
  return new Set(finishers.map(({ seconds }) => seconds)).size < finishers.length;
}

/** Whether a task is fair, and also has none of the ties that could be broken in an unlisted way. */
export function isSafelyFair(task: Task, readings: Readings): boolean {
  return !hasLandmarkTie(task) && !hasOpenChallengeTie(task, readings) && findUnfairness(task, readings).length === 0;
}
