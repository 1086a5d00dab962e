import { dirname, resolve } from 'node:path';
import { toUtf8 } from '../../files/encoding';
import { formatCell } from '../../games/dragon/grid';
import type { Checker } from '../../model/checker';
import { oncePer } from '../../once-per';
import type { Settings } from '../../suite/settings';
import type { TestCase } from '../../suite/test-case';
import type { Assignment, CaseRun, RunContext } from '../assignment';
import { LONGEST_OUTPUT_KEPT } from '../case-run';
import { customAssignment } from '../custom/assignment';
import type { Inputs } from '../inputs';
import { joinRows } from '../rows';
import { simulator } from '../simulator';
import { questExhibitOf } from './page/exhibit';
import { requireTask, taskIfValid } from './parsed-case';
import { routeIn } from './route';
import { type TaskInput, taskInputOf } from './task-input';

const questOf = oncePer((testCase: TestCase) => {
  const { task, simulation } = taskIfValid(testCase) ?? {};
  if (task?.task !== 'totalTime' || !simulation?.quest) return undefined;
  const expected = toUtf8(testCase.expected ?? Buffer.from(simulation.output)).toString('latin1', 0, 4096);
  return questExhibitOf(task, simulation.quest, expected);
});

function pictureOf({ testCase, run, judgement }: CaseRun): ReturnType<NonNullable<Assignment['pictureOf']>> {
  const quest = questOf(testCase);
  if (!quest) return {};
  const route = judgement.diff && routeIn(run.stdout.toString('latin1', 0, LONGEST_OUTPUT_KEPT));
  return { info: { quest }, result: { route: route?.map(formatCell).join('') } };
}

function resolvedCase(testCase: TestCase): { fields: object; reads?: string[] } {
  const parsed = taskIfValid(testCase);
  if (!parsed) return { fields: {} };
  const { task, simulation, references } = parsed;
  const reads = references.map(({ path }) => resolve(dirname(testCase.file), path.replaceAll('\\', '/')));
  return { fields: { parsed: { task, simulation, references } }, reads };
}

/** A task whose function is missing gets `build-error`, while the student's other tasks are graded. */
async function withMissingParts(checker: Checker): Promise<Checker> {
  const { missingPart } = await import('./build/driver');
  return {
    ...checker,
    async check(testCase, run, limits) {
      const missing = missingPart(run);
      if (!missing) return checker.check(testCase, run, limits);
      return { verdict: 'build-error', credit: 0, message: missing.text, findings: [missing] };
    },
  };
}

export async function dragonAssignment(settings: Settings, runContext: RunContext): Promise<Assignment> {
  const { solution, mistakes } = settings.teacher;
  const hasCommand = (runContext.exec ?? settings.run) !== undefined;
  const hasDriver = !hasCommand && (runContext.hasSubmissions || (solution ?? mistakes) !== undefined);
  const builder = hasDriver ? await (await import('./builder')).dragonBuilder(settings, runContext) : undefined;
  const base = await customAssignment(settings, runContext, builder);
  const taker = hasCommand ? 'command' : hasDriver ? 'driver' : 'simulator';
  const inputOf = (testCase: TestCase): TaskInput => taskInputOf(testCase, taker);

  const withoutSimulator: Assignment = {
    ...base,
    checker: hasDriver ? await withMissingParts(base.checker) : base.checker,
    inputOf: hasDriver ? oncePer(inputOf) : inputOf,
    pictureOf,
  };
  // A kit has neither the simulator nor the known mistakes. Each of its cases is stored as it was parsed.
  if (settings.teacher.outline) return withoutSimulator;
  return {
    ...withoutSimulator,
    solution:
      base.solution ?? simulator(({ parsed }: TaskInput) => ({ stdout: Buffer.from(parsed!.simulation.output) })),
    mistakes: async () => [...(await import('./row')).MISTAKE_VARIANTS, ...((await base.mistakes?.()) ?? [])],
    rowOf: async (testCase) => joinRows((await import('./row')).rowOf(testCase), await base.rowOf?.(testCase)),
    unfairnessOf: async (testCase) =>
      (await import('./fairness')).findUnfairness(requireTask(testCase).task, testCase.settings.readings),
    inputs: async () => (await import('./inputs')).dragonInputs(settings) as Inputs,
    resolve: (testCase) => Promise.resolve(resolvedCase(testCase)),
  };
}
