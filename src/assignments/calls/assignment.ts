// The assignment of the cases that have a `call`.
import { posix } from 'node:path';
import { failed, keyOf } from '../../checkers/method';
import { InputError } from '../../errors';
import { isNotebook } from '../../languages/notebook';
import type { Checker } from '../../model/checker';
import type { ProgramFile } from '../../model/program';
import { isFailure } from '../../model/results';
import { openSubmission } from '../../submissions/open';
import type { Settings } from '../../suite/settings';
import type { TeacherSide } from '../../suite/teacher-paths';
import type { Assignment, Builder, RunContext } from '../assignment';
import { customAssignment } from '../custom/assignment';
import { openBuilder } from '../custom/builder';
import type { Declaration } from '../missing-parts/declarations';
import { readSources } from '../sources';
import { callsBuilder } from './builder';
import { isInReach, readCode } from './project';

/** A call that cannot be made gets `build-error`, while the student's other calls are graded. */
const withCallOutcomes = (checker: Checker): Checker => ({
  ...checker,
  async check(testCase, run, limits) {
    const { call } = run;
    if (call && 'refusal' in call)
      return { verdict: 'build-error', credit: 0, message: call.refusal.text, findings: [call.refusal] };
    if (call && 'problem' in call) {
      const { verdict, message } = call.problem;
      return failed(verdict, message, isFailure(verdict) ? { kind: 'build', key: keyOf(message) } : undefined);
    }
    if (call && testCase.settings.exit !== 0)
      return failed('crash', 'the program exited before the call had returned', { kind: 'call-cut-short' });
    return checker.check(testCase, run, limits);
  },
});

/** A lone file such as solution.py stands for the one file of its kind that students hand in. */
function selectAnswer({ select }: Builder, { submit = [] }: Settings): Builder['select'] {
  return (files) => {
    const names =
      files.length === 1 ? submit.filter((name) => posix.extname(name) === posix.extname(files[0]!.path)) : [];
    return names.length === 1 && !isNotebook(names[0]!)
      ? Promise.resolve({ kind: 'found', files: [{ ...files[0]!, path: names[0]! }], notes: [] })
      : select(files);
  };
}

export async function declarationsOfAnswer(files: readonly ProgramFile[]): Promise<Declaration[]> {
  return (await readCode(files)).flatMap((file) =>
    file.declarations.map((each) => (isInReach(each, file) ? { ...each, scope: undefined } : each)),
  );
}

async function declarationsAskedFor(
  { solution, outline }: TeacherSide,
  select: Builder['select'],
): Promise<Declaration[]> {
  if (solution === undefined)
    return (outline?.declarations ?? []).map((each) => ({ ...each, place: { file: '', line: 0, source: '' } }));
  const sources = await readSources(openSubmission(solution), select);
  return declarationsOfAnswer('files' in sources ? sources.files : []);
}

export async function callsAssignment(suiteSettings: Settings, runContext: RunContext): Promise<Assignment> {
  // The suite's commands start a main program, which a call does without.
  const settings = { ...suiteSettings, build: undefined, run: undefined };
  const plain = await openBuilder(settings, runContext);
  const select = selectAnswer(plain, settings);
  let asked: Promise<Declaration[]> | undefined;
  const builder = callsBuilder(
    plain,
    settings,
    runContext,
    () => (asked ??= declarationsAskedFor(settings.teacher, select)),
  );
  const base = await customAssignment(settings, runContext, { ...builder, select });
  return {
    ...base,
    select: builder.select,
    checker: withCallOutcomes(base.checker),
    inputOf(testCase) {
      if (settings.teacher.interactor !== undefined)
        throw new InputError(testCase.file, undefined, `${testCase.id}: a call cannot talk with an interactor`);
      return { ...base.inputOf(testCase), args: undefined, call: testCase.settings.call };
    },
  };
}
