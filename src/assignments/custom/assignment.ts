import { createChecker } from '../../checkers/catalogue';
import type { Settings } from '../../suite/settings';
import type { Assignment, Builder, RunContext } from '../assignment';
import type { Inputs } from '../inputs';
import { plainInputOf } from './input';

/**
 * The assignment that some settings describe. A built-in one starts from this too, and may bring its own `builder`.
 * The code that builds programs is loaded only when there is a program to build.
 */
export async function customAssignment(
  settings: Settings,
  runContext: RunContext,
  builder?: Builder,
): Promise<Assignment> {
  const { teacher: named } = settings;
  const builders = runContext.hasSubmissions || Object.keys(named).length > 0 ? await import('./builder') : undefined;
  const run = settings.isOwnRun ? settings.run : (runContext.exec ?? settings.run);
  const students =
    builder ?? (runContext.hasSubmissions ? await builders!.openBuilder({ ...settings, run }, runContext) : undefined);
  const teacher = builders && (await (await import('./teacher')).openTeacher(settings, runContext, builder));

  const assignment: Assignment = {
    checker: createChecker(teacher?.judges),
    identity: teacher?.identity,
    inputOf: (testCase) => plainInputOf(testCase),
    select: (files) => students!.select(files),
    candidates: students?.candidates,
    checkRules: (files, entryPoint) => students!.checkRules(files, entryPoint),
    build: (files, purpose, entryPoint) => students!.build(files, purpose, entryPoint),
    solution: teacher?.solution,
    close: async () => teacher?.close(),
  };
  if (settings.junit !== undefined)
    Object.assign(assignment, (await import('./counted-tests')).countingTests(assignment, runContext));
  if (teacher?.solution) {
    assignment.inputs = async (context) =>
      (await (await import('./inputs/inputs')).customInputs(assignment, settings, teacher, context)) as Inputs;
  }
  if (teacher && named.validator !== undefined)
    assignment.unfairnessOf = async (testCase) => (await import('./inputs/tools')).refusalsOf(teacher, testCase);
  if (teacher && named.mistakes) {
    Object.assign(
      assignment,
      (await import('./mistakes')).namedMistakes(named.mistakes, teacher, assignment, runContext),
    );
  }
  return assignment;
}
