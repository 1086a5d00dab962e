import type { Assignment, Unfairness } from '../assignments/assignment';
import { tryCase } from '../assignments/trial';
import { InputError, UserError } from '../errors';
import type { Plan } from '../grading/plan';
import type { Diff } from '../model/results';
import type { Variant } from '../model/variants';
import { missingOutput, type TestCase } from '../suite/test-case';

/** What `grade audit --json` prints. */
export interface Audit {
  version: 1;
  /** How many cases were looked at, and how many known mistakes there are. */
  cases: number;
  mistakes: number;
  uncaught: { mistake: string; title: string; rule: string }[];
  unfair: (Unfairness & { id: string })[];
  disagreeing: { id: string; file: string; diff: Diff }[];
  broken: { id: string; message: string }[];
}

/** Only a case that is fair, and whose expected output is right, counts as catching a mistake. */
export async function auditSuite({ suite, cases, assignments }: Plan): Promise<Audit> {
  const audit: Audit = { version: 1, cases: 0, mistakes: 0, uncaught: [], unfair: [], disagreeing: [], broken: [] };
  const known = new Map<string, Variant>();
  const caught = new Set<string>();

  async function examine(assignment: Assignment, testCase: TestCase): Promise<void> {
    const { id } = testCase;
    const mistakes = await assignment.mistakes!();
    for (const mistake of mistakes) known.set(mistake.name, mistake);
    const unfair = (await assignment.unfairnessOf?.(testCase)) ?? [];
    if (!testCase.expected) throw missingOutput(testCase);
    const { judgement } = await tryCase(assignment, assignment.solution!, testCase);
    audit.cases++;
    audit.unfair.push(...unfair.map((each) => ({ id, ...each })));
    if (judgement.diff) audit.disagreeing.push({ id, file: testCase.files!.expected, diff: judgement.diff });
    const row = judgement.verdict === 'pass' && unfair.length === 0 ? await assignment.rowOf?.(testCase) : undefined;
    for (const mistake of mistakes)
      if (!caught.has(mistake.name) && row?.predict([mistake])?.mayPass === false) caught.add(mistake.name);
  }

  for (const [position, files] of cases.entries()) {
    const [testCase, assignment] = [suite.load(files), assignments[position]];
    try {
      if ('fault' in testCase) audit.broken.push({ id: files.id, message: testCase.fault });
      else if (assignment?.solution && assignment.mistakes) await examine(assignment, testCase);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      audit.broken.push({ id: files.id, message: error.message });
    }
  }
  if (audit.cases + audit.broken.length === 0) throw new UserError('there are no cases to audit');
  const uncaught = [...known.values()].filter(({ name }) => !caught.has(name));
  return {
    ...audit,
    mistakes: known.size,
    uncaught: uncaught.map(({ name, title, rule = '' }) => ({ mistake: name, title, rule })),
  };
}
