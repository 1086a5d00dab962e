// The rule `cleanMemory`. It is the last part of the judge stage: the cases are run again under the address sanitiser.
import { type MemoryReport, memoryReportOf } from '../analysis/tracing/memory-report';
import { canSanitise } from '../analysis/tracing/sanitiser-probe';
import type { Assignment } from '../assignments/assignment';
import { inputFor, tryCase } from '../assignments/case-run';
import { keyOf } from '../checkers/method';
import { InputError, UserError } from '../errors';
import type { Build } from '../execution/program';
import { SLOW_STACKS } from '../execution/toolchain/sanitisers';
import { SubjectBuilds } from '../grading/builds';
import { withFindings } from '../grading/case-result';
import type { Judged } from '../grading/judge-subject';
import type { Plan } from '../grading/plan';
import { solutionSubject } from '../grading/subject';
import { groupBy } from '../group-by';
import { languageOf, LANGUAGES } from '../languages/table';
import type { Finding } from '../model/findings';
import { type BuildProblem, type Input, type Limits, limitsFor } from '../model/program';
import type { CaseResult, Verdict } from '../model/results';
import type { Violation } from '../model/rules';
import type { TestCase } from '../suite/test-case';

interface RuledCase {
  testCase: TestCase;
  assignment: Assignment;
}

type Breach = Violation & { findings?: Finding[] };

/** An unoptimised, sanitised program is much slower and larger, and that must not cost a mark. */
const roomy = (limits: Limits): Limits => ({
  ...limits,
  cpuSeconds: 10 * limits.cpuSeconds + 5,
  wallSeconds: limits.wallSeconds && limits.wallSeconds + 20 * limits.cpuSeconds + 10,
  memoryMib: 4 * limits.memoryMib + 1024,
  processes: limits.processes + 8,
});

/** A case that ends in one of these ways has failed already, and its program never reaches the check for leaks. */
const NEVER_ENDED = /-limit$|^(?:build-error|not-graded|broken-case|skipped)$/;

/** The cases under each form of the rule, visible ones first. A shard checks them all, so that every shard agrees. */
function casesByRule({ suite, everyAssignment }: Plan): RuledCase[][] {
  const ruled = suite.cases.flatMap((files, position) => {
    const assignment = everyAssignment[position];
    const testCase = assignment && suite.settingsOf(files).rules.cleanMemory && suite.load(files);
    return testCase && !('fault' in testCase) ? { testCase, assignment } : [];
  });
  ruled.sort((a, b) => Number(a.testCase.settings.hidden) - Number(b.testCase.settings.hidden));
  return [...groupBy(ruled, ({ testCase }) => String(costsOf(testCase))).values()];
}

function costsOf({ settings: { rules } }: TestCase): number | undefined {
  return typeof rules.cleanMemory === 'object' ? rules.cleanMemory.costs : undefined;
}

class MemoryCheck {
  private readonly sanitised = new Map<Assignment, Promise<Build | BuildProblem>>();

  /** `verdicts` are those of the cases that have been judged, by id. */
  constructor(
    private readonly plan: Plan,
    private readonly builds: SubjectBuilds,
    private readonly verdicts: ReadonlyMap<string, Verdict>,
  ) {}

  /** The first fault in the cases' order. Failing that, the first case that could not be checked. */
  async breachAmong(cases: readonly RuledCase[]): Promise<Breach | undefined> {
    let unchecked: Exclude<MemoryReport['kind'], 'clean' | 'faulty'> | undefined;
    try {
      for (let from = 0; from < cases.length; from += this.plan.jobs) {
        const batch = cases.slice(from, from + this.plan.jobs);
        for (const [at, report] of (await Promise.all(batch.map((each) => this.reportOn(each)))).entries()) {
          if (report.kind === 'faulty') return breachOn(batch[at]!.testCase, report.findings);
          if (report.kind !== 'clean') unchecked ??= report.kind;
        }
      }
    } finally {
      for (const building of this.sanitised.values()) {
        const built = await building.catch(() => undefined);
        if (built && 'program' in built) await built.program.close();
      }
      this.sanitised.clear();
    }
    return (
      unchecked && { messages: [`"cleanMemory" could not be checked: ${await this.why(unchecked)}`], isUndecided: true }
    );
  }

  private async why(kind: 'unsanitised' | 'unfinished'): Promise<string> {
    if (!(await canSanitise('memory', await this.plan.runContext.machine())))
      return "the address sanitiser cannot run on this machine; it needs Linux, gcc's libasan and leave to use ptrace";
    return kind === 'unfinished'
      ? 'with the address sanitiser, the program did not reach its end on a case'
      : 'this program could not be built and run with the address sanitiser; its commands must call gcc, g++ or cc by name, and use no other sanitiser or valgrind';
  }

  private async reportOn({ testCase, assignment }: RuledCase): Promise<MemoryReport> {
    const clean = { kind: 'clean' } as const;
    const known = this.verdicts.get(testCase.id);
    if (this.builds.subject.whySkipped(assignment, testCase) !== undefined) return clean;
    const built = await this.builds.for(assignment);
    if ('problem' in built || !built.source) return clean;
    const { files, build } = built.source;
    // A Python program may have a stray C file beside it.
    const language = LANGUAGES.find(({ title }) => title === built.commands?.language);
    const formats = language?.traces ? [language.traces] : files.map(({ path }) => languageOf(path)?.traces);
    if (!formats.includes('native')) return clean;
    const own = files.filter(({ path }) => !built.teacherFiles?.includes(path));
    const limits = limitsFor(testCase);
    try {
      const input = inputFor(assignment, testCase);
      const verdict = known ?? (await tryCase(assignment, built.program, testCase)).judgement.verdict;
      if (NEVER_ENDED.test(verdict)) return clean;
      if (!this.sanitised.has(assignment)) this.sanitised.set(assignment, build(files, 'memory'));
      const sanitised = await this.sanitised.get(assignment)!;
      if ('verdict' in sanitised) return { kind: 'unsanitised' };
      const reportWith = async (more: Partial<Input>) =>
        memoryReportOf(await sanitised.program.run({ ...input, ...more }, roomy(limits)), own);
      // A seed makes a program that uses chance or the clock take the same path each time.
      let given: Partial<Input> = { seed: input.seed ?? 1 };
      let report = await reportWith(given);
      if (report.kind === 'unsanitised' || report.kind === 'unfinished')
        report = await reportWith((given = { attempt: 1 }));
      // A program that aborts, or recurses without end, never reaches the check either.
      if (report.kind === 'unfinished' && verdict === 'crash') return clean;
      if (report.kind !== 'faulty' || report.findings.every(({ place }) => place)) return report;
      const traced = await reportWith({ ...given, env: SLOW_STACKS });
      return traced.kind === 'faulty' ? traced : report;
    } catch (error) {
      // A broken case is reported with the marks.
      if (error instanceof InputError) return clean;
      throw error;
    }
  }
}

/** Nothing of a hidden case is told, as students read this. */
function breachOn(testCase: TestCase, findings: Finding[]): Breach {
  const penalty = { costs: costsOf(testCase), item: 'clean memory' };
  if (testCase.settings.hidden)
    return { messages: ['the program leaks or misuses memory on a hidden case'], ...penalty };
  const placed = findings.map((finding) => ({ ...finding, text: `${finding.text}, in the case ${testCase.id}` }));
  return { messages: placed.map(({ text }) => text), ...penalty, findings: placed };
}

/** A case that earned marks loses them. One that failed keeps its own explanation. */
function withoutMarks(result: CaseResult, { messages: [message], findings = [] }: Breach): CaseResult {
  if (result.verdict !== 'pass') return { ...result, score: 0 };
  const { id, maxScore } = result;
  const cause = { kind: 'rule', key: keyOf(message!) } as const;
  return withFindings({ id, verdict: 'rule-violation', score: 0, maxScore, message, cause }, findings);
}

/** Without `costs`, a fault on any case takes the marks of all the cases under the rule, as with the other rules. */
export async function withMemoryRule(judged: Judged, builds: SubjectBuilds, plan: Plan): Promise<Judged> {
  const check = new MemoryCheck(plan, builds, new Map(judged.cases.map(({ id, verdict }) => [id, verdict])));
  let { cases } = judged;
  const violations: Violation[] = [];
  for (const ruled of casesByRule(plan)) {
    const breach = await check.breachAmong(ruled);
    if (!breach) continue;
    const ids = new Set(ruled.map(({ testCase }) => testCase.id));
    if (breach.costs !== undefined || breach.isUndecided) violations.push(breach);
    else cases = cases.map((result) => (ids.has(result.id) ? withoutMarks(result, breach) : result));
  }
  const buildResults = new Map(
    [...judged.buildResults].map(([assignment, built]) => [
      assignment,
      { ...built, violations: [...(built.violations ?? []), ...violations] },
    ]),
  );
  return { ...judged, cases, buildResults };
}

/** If the solution breaks the rule, a driver or a call may well leak for every student. */
export async function trySolutionsMemory(plan: Plan): Promise<void> {
  const builds = new SubjectBuilds(solutionSubject(plan.everyAssignment.filter((each) => each !== undefined)));
  for (const ruled of casesByRule(plan)) {
    const breach = await new MemoryCheck(plan, builds, new Map()).breachAmong(ruled);
    if (breach && !breach.isUndecided)
      throw new UserError(`the solution breaks the rule "cleanMemory", so nobody was marked: ${breach.messages[0]}`);
  }
}
