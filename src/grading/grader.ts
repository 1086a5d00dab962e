import { type Failure, failureOn, type KnownCase, knownCaseOf } from '../assignments/dragon/known-case';
import { InputError } from '../errors';
import { toUtf8 } from '../files/encoding';
import { writeAtomically } from '../files/write';
import type { Outcome, Subject } from '../subjects/subject';
import type { CaseFiles } from '../suite/discover';
import type { Suite } from '../suite/suite';
import { TestCase } from '../suite/test-case';
import { outputsMatch } from '../checkers/compare';
import { DETAILED_FAILURES, EXHIBITED_CASES, tailOf, totalsOf, trimDetails } from './details';
import { type CaseInfo, type CaseResult, isFailure, isOwnFailure, type SubjectResult } from '../model/results';
import { mapInLanes } from '../execution/slots';

export interface GraderOptions {
  lanes: number;
  /** Set for `--update`, and told of each expected file that is written. */
  onUpdate?: (file: string, isNew: boolean) => void;
  onCaseDone?: () => void;
}

export interface Graded {
  result: SubjectResult;
  /** By position: the detailed failures on dragon cases that the program ran. */
  failures: Map<number, Failure>;
}

/** Runs subjects on a list of cases and marks what they do. It does not know what kind of subject it grades. */
export class Grader {
  /** Filled in as cases are first graded. */
  readonly infos: CaseInfo[];

  constructor(
    private readonly suite: Suite,
    readonly cases: readonly CaseFiles[],
    private readonly options: GraderOptions,
  ) {
    this.infos = cases.map((files) => ({ id: files.id, group: suite.groupOf(files), file: files.input }));
  }

  async grade(subject: Subject): Promise<Graded> {
    const failures = new Map<number, Failure>();
    let failedSoFar = 0;
    const gradeCase = async (files: CaseFiles, position: number): Promise<CaseResult> => {
      // Cases start in order, so this is true of at least the first failures, whichever of them ends first.
      const inDetail = failedSoFar < DETAILED_FAILURES;
      const result = await this.gradeCase(subject, files, position, inDetail ? failures : undefined);
      if (isFailure(result.verdict)) failedSoFar++;
      this.options.onCaseDone?.();
      return result;
    };
    try {
      const cases = await mapInLanes(this.cases, this.options.lanes, gradeCase);
      const detailed = trimDetails(cases).filter((position) => failures.has(position));
      return {
        result: { name: subject.name, ...totalsOf(cases), ...(await subject.close()), cases },
        failures: new Map(detailed.map((position) => [position, failures.get(position)!])),
      };
    } catch (error) {
      await subject.close();
      throw error;
    }
  }

  knownCaseAt(position: number): KnownCase | undefined {
    const loaded = this.suite.load(this.cases[position]!);
    return loaded instanceof TestCase ? knownCaseOf(loaded) : undefined;
  }

  private async gradeCase(
    subject: Subject,
    files: CaseFiles,
    position: number,
    failures?: Map<number, Failure>,
  ): Promise<CaseResult> {
    const { id } = files;
    const uncounted = (verdict: 'broken-case' | 'skipped', message: string): CaseResult => ({
      id,
      verdict,
      score: 0,
      maxScore: 0,
      message,
    });
    const testCase = this.suite.load(files);
    const info = this.infos[position]!;
    if (testCase instanceof TestCase ? testCase.hidden : this.suite.settingsOf(files).hidden) info.hidden = true;
    if (!(testCase instanceof TestCase)) return uncounted('broken-case', testCase.fault);
    if (testCase.details.note) info.note = testCase.details.note;

    try {
      const mayUpdate = this.options.onUpdate !== undefined && !testCase.settings.frozen;
      if (!testCase.expected && !mayUpdate) throw testCase.missingOutput();
      const outcome = await subject.run(testCase);
      if (outcome.verdict === 'skipped') return uncounted('skipped', outcome.message);

      const points = this.suite.pointsOf(testCase);
      const passes =
        outcome.stdout !== undefined &&
        (this.matches(testCase, outcome.stdout) || (mayUpdate && this.update(testCase, outcome.stdout)));
      if (position < EXHIBITED_CASES || (!passes && failures)) this.exhibit(info, testCase, outcome);
      if (passes) return { id, verdict: 'pass', score: points, maxScore: points };

      const result: CaseResult = { id, verdict: outcome.verdict ?? 'wrong-output', score: 0, maxScore: points };
      if (outcome.verdict) result.message = outcome.message;
      else
        Object.assign(
          result,
          (await import('./wrong-output')).describeWrongOutput(testCase, outcome.stdout, failures !== undefined),
        );
      if (!failures) return result;
      const known = isOwnFailure(result) && knownCaseOf(testCase);
      if (known) failures.set(position, failureOn(known, outcome.stdout));
      return { ...result, stderr: tailOf(outcome.stderr) };
    } catch (error) {
      if (error instanceof InputError) return uncounted('broken-case', error.message);
      throw error;
    }
  }

  private matches({ expected, settings }: TestCase, stdout: Buffer): boolean {
    return expected !== undefined && outputsMatch(expected, stdout, settings.compare);
  }

  private update({ files }: TestCase, stdout: Buffer): true {
    writeAtomically(files.expected, stdout);
    this.options.onUpdate?.(files.expected, !files.hasExpected);
    return true;
  }

  private exhibit(info: CaseInfo, testCase: TestCase, { playback }: Outcome): void {
    if (playback) info.playback = playback;
    const dragon = info.quest ? undefined : testCase.dragon;
    if (dragon?.task.task !== 'totalTime') return;
    const { map, damage, hp } = dragon.task;
    const route = /(?:\(-?\d+,-?\d+\))+/.exec(
      toUtf8(testCase.expected ?? Buffer.from(dragon.simulation.output)).toString('latin1', 0, 4096),
    )?.[0];
    info.quest = { map, damage, hp, landmarks: dragon.simulation.quest!.landmarks, route: route ?? '' };
  }
}
