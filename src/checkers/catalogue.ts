// The one list of the ways to judge a case.
import type { Checker } from '../model/checker';
import { judgeRun } from './judge';
import type { Method, TeacherPrograms } from './method';
import { byOutput } from './methods/output';

export { outputsMatch } from './compare';
export type { TeacherProgram, TeacherPrograms } from './method';
export { faultInSettings } from './settings';

export function createChecker(programs: TeacherPrograms = {}): Checker {
  const methods: Method[] = [byOutput];
  void programs;
  return {
    // A case that checks nothing else would pass any program.
    needsExpected: (testCase) =>
      typeof testCase.settings.exit !== 'number' &&
      !methods.some((method) => method !== byOutput && method.appliesTo(testCase)),
    prepare: () => ({}),
    check: (testCase, run, limits) =>
      judgeRun(
        methods.filter((method) => method.appliesTo(testCase)),
        testCase,
        run,
        limits,
      ),
  };
}
