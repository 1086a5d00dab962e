import { dirname } from 'node:path';
import { readBytes } from '../../files/read';
import { findHeritage, findKey, type Landmarks } from '../../games/dragon/landmarks';
import type { DragonRules } from '../../games/dragon/rules';
import { InvalidTask } from '../../games/dragon/task';
import { drawMap, traceSteps } from '../../games/dragon/trace';
import { settingsIn } from '../../suite/settings';
import { MAX_CASE_BYTES } from '../../suite/test-case';
import type { Simulated } from '../assignment';
import { type DragonInput, readDragonInput } from './formats/input';
import { rulesOf } from './parsed-case';

function traceOf({ task, simulation: { quest } }: DragonInput, rules: DragonRules): string[] | undefined {
  if (!('map' in task) || task.task === 'computeChallengeTime') return undefined;
  if (quest) return [...drawMap(task.map, quest.landmarks, rules), '', ...traceSteps(quest, rules), ''];
  const landmark: Partial<Landmarks> =
    task.task === 'findKeyLocation' ? { key: findKey(task.map, rules) } : { heritage: findHeritage(task.map, rules) };
  return [...drawMap(task.map, landmark, rules), ''];
}

export function simulateFile(file: string, showsTrace: boolean): Simulated {
  const rules = rulesOf(settingsIn(dirname(file)).readings);
  const input = readDragonInput(file, readBytes(file, MAX_CASE_BYTES), rules);
  const { output, fault } = input.simulation;
  const trace = showsTrace ? traceOf(input, rules) : undefined;
  return {
    output,
    trace,
    warnings: showsTrace && !trace ? [`${input.task.task} has no landmarks or steps to trace`] : [],
    remark:
      fault && input.errorFor(new InvalidTask('roster', `code ${fault.code}: ${fault.cause}`, fault.line)).message,
  };
}
