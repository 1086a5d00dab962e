import { dirname } from 'node:path';
import { readBytes, readText } from '../../files/read';
import { findHeritage, findKey, type Landmarks } from '../../games/dragon/landmarks';
import type { DragonRules } from '../../games/dragon/rules';
import { InvalidTask } from '../../games/dragon/task';
import { drawMap, traceSteps } from '../../games/dragon/trace';
import { type DragonInput, readDragonInput } from '../../assignments/dragon/formats/input';
import { settingsIn } from '../../suite/settings';
import { MAX_CASE_BYTES } from '../../suite/test-case';
import { visibleLines } from '../../text/visible';
import { EXIT, inform, print, warn } from '../../text/console';

async function simulateLog(file: string): Promise<number> {
  const { MAX_LOG_BYTES, runLogCase } = await import('../../replay/log-case');
  const { transcript, divergence, warnings } = runLogCase(file, readText(file, MAX_LOG_BYTES));
  warnings.forEach(warn);
  process.stdout.write(transcript);
  if (divergence === undefined) return EXIT.passed;
  inform(divergence);
  return EXIT.failed;
}

function traceOf({ task, simulation: { quest } }: DragonInput, rules: DragonRules): string[] | undefined {
  if (!('map' in task) || task.task === 'computeChallengeTime') return undefined;
  if (quest) return [...drawMap(task.map, quest.landmarks, rules), '', ...traceSteps(quest, rules), ''];
  const landmark: Partial<Landmarks> =
    task.task === 'findKeyLocation' ? { key: findKey(task.map, rules) } : { heritage: findHeritage(task.map, rules) };
  return [...drawMap(task.map, landmark, rules), ''];
}

export async function simulateAction(file: string, showsTrace: boolean): Promise<number> {
  if (/\.csv$/i.test(file)) return simulateLog(file);
  const rules = settingsIn(dirname(file)).dragonRules;
  const input = readDragonInput(file, readBytes(file, MAX_CASE_BYTES), rules);
  const { output, fault } = input.simulation;
  if (showsTrace) {
    const trace = traceOf(input, rules);
    if (trace) print(trace.join('\n'));
    else warn(`${input.task.task} has no landmarks or steps to trace`);
  }
  if (fault)
    inform(input.errorFor(new InvalidTask('roster', `code ${fault.code}: ${fault.cause}`, fault.line)).message);
  process.stdout.write(process.stdout.isTTY ? visibleLines(output) : output);
  return EXIT.passed;
}
