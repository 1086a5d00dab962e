import type { Assignment } from '../../assignments/assignment';
import type { Plan } from '../../grading/plan';
import type { TestCase } from '../../suite/test-case';
import { SanitisedSolution } from './sanitised';
import { Stock } from './stock';

/** One assignment, opened for making new cases. */
export class Bench {
  readonly sanitised: SanitisedSolution;
  private opening?: Promise<Stock>;

  constructor(
    readonly assignment: Assignment,
    /** Those that can be read, and have what they need to be judged. */
    readonly cases: readonly TestCase[],
    readonly home: string,
  ) {
    this.sanitised = new SanitisedSolution(assignment);
  }

  /** A case with commands of its own is a program of its own, and mostly has no input to vary. */
  get takesNewInputs(): boolean {
    const isOwn = ({ settings }: TestCase): boolean => Boolean(settings.isOwnBuild) || Boolean(settings.isOwnRun);
    return this.assignment.inputs !== undefined && !this.cases.some(isOwn);
  }

  stock(): Promise<Stock> {
    const { assignment, cases, sanitised, home } = this;
    return (this.opening ??= assignment.inputs!({ cases, sanitiserFaultOn: sanitised.faultOn }).then(
      (inputs) => new Stock(assignment, inputs, home),
    ));
  }

  close(): Promise<void> {
    return this.sanitised.close();
  }
}

/** A bench for each of a plan's assignments that passes a test. */
export function benchesOf({ suite, cases, assignments }: Plan, isWanted: (each: Assignment) => boolean): Bench[] {
  const wanted = [...new Set(assignments)].filter((each) => each !== undefined).filter(isWanted);
  return wanted.map((assignment) => {
    const own = cases.filter((_, at) => assignments[at] === assignment);
    const loaded = own
      .map((files) => suite.load(files))
      .filter(
        (each): each is TestCase => !('fault' in each) && (!!each.expected || !assignment.checker.needsExpected(each)),
      );
    const { folder } = loaded.find(({ settings }) => !settings.hidden)?.files ?? own[0]!;
    return new Bench(assignment, loaded, folder);
  });
}
