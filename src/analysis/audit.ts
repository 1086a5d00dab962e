import { InputError, UserError } from '../errors';
import { MISTAKES } from '../games/dragon/variants/mistakes';
import { diffOutputs } from '../checkers/diff';
import type { Diff } from '../model/results';
import type { CaseFiles } from '../suite/discover';
import type { Suite } from '../suite/suite';
import { TestCase } from '../suite/test-case';
import { findUnfairness, type Unfairness } from '../assignments/dragon/fairness';
import { knownCaseOf } from '../assignments/dragon/known-case';
import { catches, isSound } from '../assignments/dragon/prediction';

/** What `grade audit --json` prints. */
export interface Audit {
  version: 1;
  /** How many dragon cases were looked at, and how many mistakes the catalogue has. */
  cases: number;
  mistakes: number;
  uncaught: { mistake: string; title: string; rule: string }[];
  unfair: (Unfairness & { id: string })[];
  disagreeing: { id: string; file: string; diff: Diff }[];
  broken: { id: string; message: string }[];
}

/** Only a case that is fair, and whose expected output is right, counts as catching a mistake. */
export function auditSuite(suite: Suite): Audit {
  const audit: Audit = {
    version: 1,
    cases: 0,
    mistakes: MISTAKES.length,
    uncaught: [],
    unfair: [],
    disagreeing: [],
    broken: [],
  };
  let uncaught = MISTAKES;

  function examine(files: CaseFiles, testCase: TestCase): void {
    const { id } = files;
    const { simulation } = testCase.requireDragon();
    const known = knownCaseOf(testCase);
    if (!known) throw testCase.missingOutput();
    audit.cases++;
    const unfair = findUnfairness(known.task, known.readings);
    audit.unfair.push(...unfair.map((each) => ({ id, ...each })));
    if (!isSound(known)) {
      const diff = diffOutputs(testCase.expected!, Buffer.from(simulation.output), known.compare);
      audit.disagreeing.push({ id, file: files.expected, diff });
    } else if (unfair.length === 0) {
      uncaught = uncaught.filter((mistake) => !catches(known, mistake));
    }
  }

  for (const files of suite.cases) {
    const loaded = suite.load(files);
    try {
      if (!(loaded instanceof TestCase)) audit.broken.push({ id: files.id, message: loaded.fault });
      else if (loaded.kind === 'dragon') examine(files, loaded);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      audit.broken.push({ id: files.id, message: error.message });
    }
  }
  if (audit.cases + audit.broken.length === 0) throw new UserError('there are no dragon cases to audit');
  return { ...audit, uncaught: uncaught.map(({ name, title, rule }) => ({ mistake: name, title, rule })) };
}
