// The run and judge stages, for one subject on every case.
import type { Assignment, CaseRun } from '../assignments/assignment';
import { LONGEST_OUTPUT_KEPT, tryCase } from '../assignments/case-run';
import { mapConcurrently } from '../concurrency';
import { InputError } from '../errors';
import type { BuildProblem } from '../model/program';
import { type CaseInfo, type CaseResult, isFailure } from '../model/results';
import { missingOutput, type TestCase } from '../suite/test-case';
import type { SubjectBuilds } from './builds';
import { exhibitsOf } from './case-exhibits';
import { causeOfProblem, resultOf } from './case-result';
import { DETAILED_FAILURES, detailedPositions, inBrief, PICTURED_CASES, withoutLateDetails } from './details';
import type { Plan } from './plan';
import type { BuildResult, Subject } from './subject';
import { isUpdatable, updateCase } from './update';
import { namedIfForWindows } from './windows-only';

/** How many passed cases are kept for diagnosis, which uses them to rule mistakes out. */
export const PASSES_KEPT = 3000;

/** The settings of a case that reports show. */
export type CaseLabels = Pick<TestCase['settings'], 'hidden' | 'note' | 'allOrNothing' | 'needs' | 'leastOf'>;

export interface Judged {
  subject: Subject;
  cases: CaseResult[];
  /** By position, in order: the failures that keep their details, and the first passes. */
  caseRuns: Map<number, CaseRun>;
  /** By position, for the cases that have any. They are returned here because a large suite is read only once. */
  labels: Map<number, CaseLabels>;
  /** By position: the picture and the exhibits of each of the first cases, unless it was in `pictured`. */
  pictures: Map<number, Partial<CaseInfo>>;
  /** The programs are still open, for the runs that explain a failure. */
  buildResults: Map<Assignment, BuildResult>;
}

export interface JudgeOptions {
  /** The positions whose pictures an earlier subject has returned, and which need not be drawn again. */
  pictured: ReadonlySet<number>;
  onCaseDone: () => void;
}

/** Drops the parts of a run that the explain stage does not read, to save memory. */
function lightened(caseRun: CaseRun): CaseRun {
  const { run, judgement } = caseRun;
  if (run.stdout.length <= LONGEST_OUTPUT_KEPT && run.files.length === 0) return caseRun;
  const stdout = Buffer.from(run.stdout.subarray(0, judgement.verdict === 'pass' ? 0 : LONGEST_OUTPUT_KEPT));
  return { ...caseRun, run: { ...run, stdout, stderr: Buffer.from(run.stderr), files: [] } };
}

const isHuge = ({ input, expected }: TestCase): boolean =>
  input.length + (expected?.length ?? 0) > 16 * LONGEST_OUTPUT_KEPT;

export const runAndJudge = (plan: Plan, builds: SubjectBuilds, options: JudgeOptions): Promise<Judged> =>
  new SubjectJudge(plan, builds, options).judgeAll();

class SubjectJudge {
  private readonly caseRuns: Judged['caseRuns'] = new Map();
  private readonly labels: Judged['labels'] = new Map();
  private readonly pictures: Judged['pictures'] = new Map();
  private readonly seen = { failures: 0, passes: 0 };

  constructor(
    private readonly plan: Plan,
    private readonly builds: SubjectBuilds,
    private readonly options: JudgeOptions,
  ) {}

  async judgeAll(): Promise<Judged> {
    const { jobs, subjects, assignments } = this.plan;
    const { subject } = this.builds;
    // A second lane for each student keeps processors busy when a slow student is left at the end.
    const lanes = subject.isInProcess ? 1 : Math.min(jobs, Math.max(2, Math.ceil(jobs / subjects.length)));
    const judged = await mapConcurrently(this.plan.cases, lanes, async (_, position) => {
      const result = await this.judgeCase(position).catch((error: unknown) => {
        if (error instanceof InputError) return this.uncounted(position, 'broken-case', error.message, error.place);
        throw error;
      });
      if (result.verdict === 'pass') this.seen.passes++;
      else if (isFailure(result.verdict)) this.seen.failures++;
      this.options.onCaseDone();
      return result;
    });
    const cases = withoutLateDetails(judged);
    const passes = [...this.caseRuns.keys()].filter((at) => cases[at]!.verdict === 'pass').sort((a, b) => a - b);
    const kept = [...detailedPositions(cases), ...passes.slice(0, PASSES_KEPT)].filter((at) => this.caseRuns.has(at));
    return {
      subject,
      cases,
      caseRuns: new Map(kept.sort((a, b) => a - b).map((at) => [at, this.caseRuns.get(at)!])),
      labels: this.labels,
      pictures: this.pictures,
      buildResults: await this.builds.inOrderOf(assignments),
    };
  }

  private uncounted(
    position: number,
    verdict: 'broken-case' | 'skipped',
    message: string,
    place?: CaseResult['place'],
  ): CaseResult {
    return { id: this.plan.cases[position]!.id, verdict, score: 0, maxScore: 0, message, ...(place && { place }) };
  }

  private async judgeCase(position: number): Promise<CaseResult> {
    const { suite, options, diagnosis } = this.plan;
    const { subject } = this.builds;
    // Only the first failures and passes are kept. Cases finish out of order, so this may keep a few too many.
    const inDetail = this.seen.failures < DETAILED_FAILURES;
    const keepsPass = diagnosis !== 'differences-only' && this.seen.passes < PASSES_KEPT;
    const files = this.plan.cases[position]!;
    const testCase = suite.load(files);
    const { hidden, note, allOrNothing, needs, leastOf } =
      'fault' in testCase ? suite.settingsOf(files) : testCase.settings;
    if (hidden || note || allOrNothing || needs || leastOf)
      this.labels.set(position, { hidden, note, allOrNothing, needs, leastOf });
    if ('fault' in testCase) return this.uncounted(position, 'broken-case', testCase.fault, testCase.faultPlace);

    const assignment = this.plan.assignments[position]!;
    const onUpdate = options.onUpdate && isUpdatable(assignment, testCase) ? options.onUpdate : undefined;
    if (!testCase.expected && !onUpdate && assignment.checker.needsExpected(testCase))
      throw lackOfOutput(assignment, testCase);
    const skipped = subject.whySkipped(assignment, testCase);
    if (skipped !== undefined) return this.uncounted(position, 'skipped', skipped);
    const unfit = subject.whyBroken?.(testCase);
    if (unfit) throw new InputError(testCase.file, undefined, unfit);

    const points = suite.pointsOf(files, testCase);
    const built = await this.builds.for(assignment);
    const sources = built.source?.files;
    if ('problem' in built)
      return namedIfForWindows(
        this.unbuilt(assignment, testCase, built.problem, points),
        built.problem.log?.join('\n') ?? built.problem.detail,
        sources,
      );

    const caseRun = await (onUpdate
      ? updateCase(assignment, built.program, testCase, onUpdate)
      : tryCase(assignment, built.program, testCase));
    const { verdict } = caseRun.judgement;
    const result = namedIfForWindows(
      resultOf(caseRun, points, inDetail ? assignment : {}),
      caseRun.run.stderr,
      sources,
    );
    if (position < PICTURED_CASES && !this.options.pictured.has(position))
      this.pictures.set(position, { ...assignment.pictureOf?.(caseRun).info, exhibits: exhibitsOf(caseRun) });
    if (verdict === 'pass' && keepsPass && !isHuge(testCase)) this.caseRuns.set(position, lightened(caseRun));
    if (!isFailure(verdict)) return result;
    if (!inDetail) return inBrief(result);
    this.caseRuns.set(position, lightened(caseRun));
    return result;
  }

  private unbuilt(assignment: Assignment, testCase: TestCase, problem: BuildProblem, points: number): CaseResult {
    // This throws for a faulty input, so that the case is broken for everyone, whether or not their code builds.
    assignment.inputOf(testCase);
    const { verdict, message, detail } = problem;
    const cause = isFailure(verdict) ? causeOfProblem(problem) : undefined;
    const result = { id: testCase.id, verdict, score: 0, maxScore: points, message, cause };
    return verdict === 'build-error' && testCase.settings.isOwnBuild ? { ...result, stderr: detail } : result;
  }
}

/** The error for a missing expected output. It includes any fault in the input, at which `--update` would stop next. */
function lackOfOutput(assignment: Assignment, testCase: TestCase): InputError {
  const missing = missingOutput(testCase);
  try {
    assignment.inputOf(testCase);
    return missing;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new InputError(
      missing.file,
      missing.line,
      `${missing.reason}. As a ${testCase.assignment} case it is also faulty: ${error.message}`,
    );
  }
}
