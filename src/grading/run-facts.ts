// What the results say of the run as a whole.
import { UserError } from '../errors';
import type { Marking } from '../model/marking';
import type { Invocation, Results } from '../model/results';
import type { GradeOptions, RunOptions } from './options';
import type { Plan } from './plan';

/** The options that a run needs again to give the same results, as words of a command line. */
export function flagsOf(options: Partial<GradeOptions>): string[] {
  const { exec, compare, timeLimit, memoryLimit, layout, roster, sandboxAllow = [] } = options;
  const values = {
    '--exec': exec,
    '--compare': compare,
    '--time-limit': timeLimit,
    '--memory-limit': memoryLimit,
    '--layout': layout,
    '--roster': roster,
  };
  return [
    ...Object.entries(values).flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)])),
    ...sandboxAllow.flatMap((folder) => ['--sandbox-allow', folder]),
    ...(options.sandbox === false ? ['--no-sandbox'] : []),
  ];
}

const invocationOf = (options: RunOptions): Invocation => ({
  paths: [...options.paths],
  flags: flagsOf(options),
  submission: options.submission,
  class: options.class,
});

/** The run's rubric and late policy. A student has one mark, so all the suite.json files must agree on them. */
export function markingOf({ suite }: Pick<Plan, 'suite'>): Marking | undefined {
  const byFolder = new Map(suite.cases.map((files) => [files.folder, files]));
  const settings = [...byFolder.values()].map((files) => suite.settingsOf(files));
  const only = <Field extends keyof Marking>(field: Field): Marking[Field] => {
    const [value, ...others] = new Map(
      settings.flatMap((each) => (each[field] ? [[JSON.stringify(each[field]), each[field]]] : [])),
    ).values();
    if (others.length > 0)
      throw new UserError(`the suite.json files of these cases differ on "${field}"; give it once, above them all`);
    return value;
  };
  const marking = { rubric: only('rubric'), late: only('late') };
  return (marking.rubric ?? marking.late) ? marking : undefined;
}

export function runFactsOf(
  plan: Plan,
): Pick<Results, 'version' | 'mode' | 'invocation' | 'marking' | 'isPartial' | 'strays'> {
  const { mode, options, suite, strays } = plan;
  return {
    version: 1,
    mode,
    invocation: invocationOf(options),
    marking: markingOf(plan),
    isPartial: suite.isPartial || undefined,
    strays,
  };
}
