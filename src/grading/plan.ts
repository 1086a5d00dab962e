// The collect stage: finds the cases, their assignments and the subjects, before anything runs.
import { availableParallelism } from 'node:os';
import type { Assignment, RunContext } from '../assignments/assignment';
import { ASSIGNMENT_KINDS, kindNamed } from '../assignments/catalogue';
import { describesOwnPrograms } from '../assignments/custom/kind';
import { OpenAssignments } from '../assignments/open-assignments';
import { openRunContext } from '../assignments/run-context';
import { UserError } from '../errors';
import type { Results } from '../model/results';
import type { TestList } from '../model/unit-tests';
import type { Submission } from '../submissions/submission';
import type { CaseFiles } from '../suite/case-files';
import type { TestLists } from '../suite/discover';
import { Suite } from '../suite/suite';
import type { RunOptions } from './options';
import { withErrorsAsOwnMatter } from './own-matter';
import { commandSubject, solutionSubject, type Subject } from './subject';

export interface Plan {
  options: RunOptions;
  mode: Results['mode'];
  /**
   * How failures are diagnosed. The solution has no mistakes to find, so it gets `differences-only`. One shard of the
   * cases cannot rule mistakes out, so it stores evidence, and the diagnosis is made `at-merge`.
   */
  diagnosis: 'full' | 'at-merge' | 'differences-only';
  jobs: number;
  suite: Suite;
  runContext: RunContext;
  /** This shard's cases, and the assignment of each. A case with faulty settings has none. */
  cases: readonly CaseFiles[];
  assignments: readonly (Assignment | undefined)[];
  subjects: readonly Subject[];
  /** How many students, or cases, are divided among the shards. */
  shardTotal: number;
  /** As `assignments` and `subjects`, for all the shards together. */
  everyAssignment: readonly (Assignment | undefined)[];
  allSubjects: readonly Subject[];
  /** The work of each subject that is a student, by name. */
  submissions: ReadonlyMap<string, Submission>;
  strays?: string[];
  /** Strings that identify what is graded. They are equal in every shard of one run, on any machine. */
  identify(): Promise<string[]>;
  close(): Promise<void>;
}

function modeOf(options: RunOptions): Results['mode'] {
  if (options.class !== undefined && options.submission !== undefined)
    throw new UserError('give a class or a submission, not both');
  if (options.class !== undefined) return 'class';
  for (const flag of ['student', 'roster'] as const)
    if (options[flag] !== undefined) throw new UserError(`--${flag} needs --class`);
  return (options.submission ?? options.exec) === undefined ? 'simulator' : 'program';
}

export function openSuite(options: RunOptions, testLists?: TestLists): Suite {
  const work = options.class ?? options.submission;
  const suite = new Suite(options.paths, {
    formats: ASSIGNMENT_KINDS,
    filters: options.filter,
    ids: options.case,
    compare: options.compare,
    limits: { time: options.timeLimit, memory: options.memoryLimit },
    solution: options.solution,
    skipped: [work ?? [], options.reportDir ?? []].flat(),
    isForProgram: (work ?? options.exec ?? options.solution) !== undefined,
    isReused: work !== undefined,
    testLists,
  });
  if (suite.unlisted.length === 0) for (const warning of suite.warnings) options.onWarning?.(warning);
  return suite;
}

/** Only a run of the solution shows which unit tests there are. The suite is then read again, with each as a case. */
async function withUnitTests(suite: Suite, options: RunOptions, runContext: RunContext): Promise<Suite> {
  if (suite.unlisted.length === 0) return suite;
  if (runContext.exec !== undefined && !runContext.hasSubmissions)
    throw new UserError('"tests" are built with the code that they test; give --submission DIR in place of --exec');
  const { listTests } = await import('../assignments/unit-tests/list-tests');
  const lists = new Map<string, TestList>();
  for (const settings of suite.unlisted) lists.set(settings.teacher.tests!.home, await listTests(settings, runContext));
  return openSuite(options, lists);
}

/** If the suite has an assignment with its own way to build submissions, cases with no settings are for another program. */
function skipperFor(suite: Suite, { exec }: RunContext): Subject['whySkipped'] {
  const builder = suite.cases
    .map((files) => kindNamed(suite.formatOf(files).name)!)
    .find((kind) => kind.buildsSubmissions);
  return ({ notForSubmissions }, { assignment, settings }) => {
    const isUndescribed =
      !kindNamed(assignment)!.buildsSubmissions &&
      (exec ?? settings.assignment) === undefined &&
      !describesOwnPrograms(settings);
    return builder && (isUndescribed || notForSubmissions)
      ? `a ${builder.name} submission cannot run this kind of case`
      : notForSubmissions;
  };
}

export async function makePlan(options: RunOptions): Promise<Plan> {
  const { shard, jobs = availableParallelism() } = options;
  const mode = modeOf(options);
  const found = openSuite(options);
  const runContext = openRunContext(options, () => found.secrets);
  const open = new OpenAssignments(runContext);
  const close = (): Promise<void> => open.close().finally(() => runContext.close());
  const inShard = <T>(items: T[]): T[] =>
    shard ? items.filter((_, at) => at % shard.count === shard.index - 1) : items;

  try {
    const suite = await withUnitTests(found, options, runContext);
    const students = runContext.hasSubmissions ? await import('./student') : undefined;
    const work = await students?.findWork(options, suite.secrets);
    const everyAssignment = await open.forCases(suite, suite.cases);
    const distinct = [...new Set(everyAssignment)].filter((each) => each !== undefined);
    const whySkipped = work && skipperFor(suite, runContext);
    const allSubjects =
      work?.submissions
        .map((submission) => students!.studentSubject(submission, whySkipped!))
        .map((student) => (mode === 'class' || options.isHosted ? withErrorsAsOwnMatter(student) : student)) ??
      (options.exec === undefined ? [solutionSubject(distinct)] : [await commandSubject(options.exec, runContext)]);

    async function identify(): Promise<string[]> {
      const parts = [mode, options.exec ?? ''];
      const used = work ? distinct.filter(({ notForSubmissions }) => !notForSubmissions) : distinct;
      for (const subject of allSubjects) parts.push(...(await subject.identify(used)));
      return parts;
    }

    const share =
      mode === 'class'
        ? {
            cases: suite.cases,
            assignments: everyAssignment,
            subjects: inShard(allSubjects),
            shardTotal: allSubjects.length,
          }
        : {
            cases: inShard(suite.cases),
            assignments: inShard(everyAssignment),
            subjects: allSubjects,
            shardTotal: suite.cases.length,
          };
    return {
      options,
      mode,
      diagnosis: ({ simulator: 'differences-only', program: shard ? 'at-merge' : 'full', class: 'full' } as const)[
        mode
      ],
      jobs,
      suite,
      runContext,
      ...share,
      everyAssignment,
      allSubjects,
      submissions: new Map(work?.submissions.map((each) => [each.name, each])),
      strays: work?.strays,
      identify,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
