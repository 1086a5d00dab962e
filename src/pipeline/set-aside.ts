// Keeps judged students on disk until the whole class has its marks. Their runs would not fit in memory.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { inputFor } from '../assignments/case-run';
import { UserError } from '../errors';
import type { Build } from '../execution/program';
import type { Judged } from '../grading/judge-subject';
import type { Plan } from '../grading/plan';
import type { BuildResult } from '../grading/subject';
import type { BuildProblem, Program } from '../model/program';
import { oncePer } from '../once-per';
import type { TestCase } from '../suite/test-case';

const FILE = 'judged';

/** By position. They are the same for every student, so one of each stays in memory. */
const testCasesOf = oncePer<Plan, Map<number, TestCase>>(() => new Map());

/** Few explanations run the graded program again, so it is built only then. The cache usually has it. */
function builtOnDemand(build: () => Promise<Build | BuildProblem>): Program {
  let building: ReturnType<typeof build> | undefined;
  return {
    async run(input, limits) {
      const built = await (building ??= build());
      if ('verdict' in built) throw new UserError(`a build that once worked now fails: ${built.message}`);
      return built.program.run(input, limits);
    },
    async close() {
      const built = await building?.catch(() => undefined);
      if (built && 'program' in built) await built.program.close();
    },
  };
}

/** All of a judged student that is plain data. */
function dataOf({ cases, caseRuns, buildResults }: Judged) {
  return {
    cases,
    runs: [...caseRuns].map(([position, { limits, run, judgement }]) => ({ position, limits, run, judgement })),
    builds: [...buildResults.values()].map(({ source, ...rest }) => ({
      files: source?.files,
      facts: 'program' in rest ? { ...rest, program: null } : rest,
    })),
  };
}

/** Calls `use` with the student as judged, and then closes any program that it ran. */
export type TakeUp = <T>(use: (judged: Judged) => Promise<T>) => Promise<T>;

export async function setAside(judged: Judged, plan: Plan): Promise<TakeUp> {
  const { subject, caseRuns, buildResults } = judged;
  const testCases = testCasesOf(plan);
  for (const [position, { testCase }] of caseRuns) testCases.set(position, testCase);
  const builders = [...buildResults].map(([assignment, { source }]) => ({ assignment, build: source?.build }));
  // It holds the outputs of hidden cases, so it goes where no student's program can read it.
  const folder = (await plan.runContext.machine()).stage([{ path: FILE, content: serialize(dataOf(judged)) }]);

  return async (use) => {
    const { cases, runs, builds } = deserialize(readFileSync(join(folder.path, FILE))) as ReturnType<typeof dataOf>;
    folder.remove();
    const programs: Program[] = [];
    const restored: Judged = {
      subject,
      cases,
      labels: new Map(),
      pictures: new Map(),
      caseRuns: new Map(),
      buildResults: new Map(),
    };
    for (const { position, ...ran } of runs) {
      const testCase = testCases.get(position)!;
      restored.caseRuns.set(position, { ...ran, testCase, input: inputFor(plan.assignments[position]!, testCase) });
    }
    for (const [at, { assignment, build }] of builders.entries()) {
      const { files, facts } = builds[at]!;
      const source = files && build && { files, build };
      const program = builtOnDemand(() => source!.build(source!.files, 'grade'));
      const built: BuildResult = 'problem' in facts ? { ...facts, source } : { ...facts, source, program };
      programs.push(program);
      restored.buildResults.set(assignment, built);
    }
    return use(restored).finally(() => Promise.all(programs.map((program) => program.close())));
  };
}
