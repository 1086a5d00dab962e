import { count } from '../../text/words';
import { challengeTable } from './challenge';
import { formatCell } from './grid';
import { findHeritage, findKey } from './landmarks';
import { type QuestRun, runQuest } from './quest';
import { readRoster, type Roster, type RosterFault } from './roster';
import type { DragonRules } from './rules';
import { InvalidTask, type RosterFile, type Task } from './task';
import { buddyTable, compatibilityTable, fighterLines, strongestDragon } from './training';

export interface Simulation {
  /** What a program that follows the rules prints. */
  output: string;
  fault?: RosterFault;
  quest?: QuestRun;
}

const asOutput = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

function rosterTaskLines(task: Extract<Task, { roster: RosterFile }>, roster: Roster, rules: DragonRules): string[] {
  if ('warriors' in task && task.warriors.length !== roster.dragons.length) {
    const found = count(task.warriors.length, 'warrior');
    throw new InvalidTask('warriors', `found ${found}, expected ${roster.dragons.length}, the roster's N`);
  }
  switch (task.task) {
    case 'readFile':
      return ['File read successfully.'];
    case 'findKthStrongestDragon':
      return [strongestDragon(roster, task.threshold, rules)];
    case 'compatibilityCheck':
      return compatibilityTable(roster, task.warrior, rules);
    case 'buddyMatching':
      return buddyTable(roster, task.warriors, rules);
    case 'computeChallengeTime':
      return challengeTable(task.warriors, task.map, rules);
    case 'fighterDamage':
      return fighterLines(roster, task.warriors, rules);
  }
}

/** Throws `InvalidTask` when the rules give no output. */
export function simulate(task: Task, rules: DragonRules): Simulation {
  switch (task.task) {
    case 'findHeritageLocation':
      return { output: asOutput([formatCell(findHeritage(task.map, rules))]) };
    case 'findKeyLocation':
      return { output: asOutput([formatCell(findKey(task.map, rules))]) };
    case 'totalTime': {
      const quest = runQuest(task, rules);
      return { output: asOutput(rules.report(quest, rules.formatPath(rules.pathOf(quest.steps)))), quest };
    }
    default: {
      const roster = readRoster(task.roster, rules);
      if ('code' in roster) return { output: asOutput([`Error code: ${roster.code}`]), fault: roster };
      return { output: asOutput(rosterTaskLines(task, roster, rules)) };
    }
  }
}

/** As `simulate`, but with nothing where the rules give no output. */
export function trySimulate(task: Task, rules: DragonRules): Simulation | undefined {
  try {
    return simulate(task, rules);
  } catch (error) {
    if (error instanceof InvalidTask) return undefined;
    throw error;
  }
}
