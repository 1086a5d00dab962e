import { readFileSync } from 'node:fs';
import type { Machine } from '../../../execution/machine';
import type { Job } from '../../../execution/process/job';
import { MAX_DRAGONS, readRoster } from '../../../games/dragon/roster';
import { InvalidTask, type Task } from '../../../games/dragon/task';
import type { Limits } from '../../../model/program';
import type { Built, Recipe } from '../../../subjects/build/recipe';
import { limitsFor } from '../../../subjects/outcome';
import { selectNamedFiles } from '../../../submissions/select';
import type { TestCase } from '../../../suite/test-case';
import { inputFor, PROGRAM } from './driver-input';
import { kitSource, STANDARD } from './kit';
import { DRAGON_GLOBALS, DRAGON_INCLUDES, dragonRecipe } from './recipe';

export function jobForTask(task: Task, limits: Limits): Job {
  const { args = [], files } = inputFor(task);
  return { argv: [`./${PROGRAM}`, ...args], files, limits };
}

function jobFor(testCase: TestCase): Job {
  const { task, errorFor } = testCase.requireDragon();
  const roster = 'roster' in task ? readRoster(task.roster, testCase.settings.dragonRules) : undefined;
  if (roster && 'dragons' in roster && roster.dragons.length > MAX_DRAGONS) {
    throw errorFor(
      new InvalidTask('roster', `N is ${roster.dragons.length}, but students' arrays hold ${MAX_DRAGONS} dragons`),
    );
  }
  return jobForTask(task, limitsFor(testCase));
}

export function oldDragonRecipe(machine: Machine): Recipe {
  const recipe = dragonRecipe(machine, 'grade');
  return {
    identity: recipe.identity,
    includes: DRAGON_INCLUDES,
    requiredGlobals: DRAGON_GLOBALS,
    compileWith: { flags: [STANDARD], files: [{ path: 'main.h', content: readFileSync(kitSource('main.h')) }] },
    select: (files) => selectNamedFiles(files, Object.keys(DRAGON_INCLUDES)),
    build: (sources) => recipe.build(sources) as Promise<Built>,
    jobFor,
  };
}
