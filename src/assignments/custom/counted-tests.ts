// Which of a JUnit report's tests count. A student's own run cannot say, as broken code makes a runner report fewer.
import { availableParallelism } from 'node:os';
import { testsReportedIn } from '../../checkers/methods/junit';
import type { ReportedTest } from '../../checkers/methods/junit-report';
import { mapConcurrently } from '../../concurrency';
import { isTest } from '../../execution/languages/source';
import { ignoreUserError } from '../../execution/toolchain/tools';
import { groupBy } from '../../group-by';
import { limitsFor, type Program } from '../../model/program';
import type { Submission } from '../../submissions/submission';
import type { TestCase } from '../../suite/test-case';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import type { Assignment, RunContext } from '../assignment';
import { inputFor } from '../case-run';
import { readCandidates } from '../sources';
import { filesNamedIn } from './named-files';
import { readTeacherFiles } from './teacher-files';

const namesOf = (tests: readonly ReportedTest[]): string[] => tests.map(({ name }) => name);

async function testsRunBy(program: Program, assignment: Assignment, testCase: TestCase): Promise<ReportedTest[]> {
  const input = inputFor(assignment, testCase);
  const tests = await testsReportedIn(await program.run(input, limitsFor(testCase)), testCase.settings.junit!);
  return Array.isArray(tests) ? tests.filter(({ fault, isBreak }) => !fault?.isSkip && !isBreak) : [];
}

async function testsOfStudent(
  student: Submission,
  assignment: Assignment,
  testCase: TestCase,
): Promise<ReportedTest[]> {
  const found = await readCandidates(student, assignment);
  const likeliest = 'list' in found ? found.list[0] : undefined;
  const built = likeliest && (await assignment.build(likeliest.files, 'grade', likeliest.entryPoint));
  if (!built || 'verdict' in built) return [];
  return testsRunBy(built.program, assignment, testCase).finally(() => built.program.close());
}

/** One student's code can add tests too. So a list that most of the class ran, and someone passed, beats one that only adds to it. */
export function fullestOf(lists: readonly ReportedTest[][]): string[] {
  const alike = [...groupBy(lists, (tests) => JSON.stringify(namesOf(tests).sort())).values()];
  const [fullest] = alike.sort((a, b) => b[0]!.length - a[0]!.length || b.length - a.length);
  const names = namesOf(fullest?.[0] ?? []);
  const usual = alike.find(
    (each) =>
      2 * each.length > lists.length &&
      each.some((tests) => tests.every(({ fault }) => !fault)) &&
      each[0]!.every(({ name }) => names.includes(name)),
  );
  return usual && fullest!.length === 1 ? namesOf(usual[0]!) : names;
}

/** Whether each student brings the tests, so that no two lists need agree. */
function runsOwnTests({ settings, dataFiles = [] }: TestCase, hasSolution: boolean): boolean {
  const given = [...readTeacherFiles(settings.teacher.files ?? []), ...dataFiles].map(({ path }) => path);
  const named = filesNamedIn([settings.build ?? [], settings.run ?? []].flat());
  return given.length === 0
    ? !hasSolution
    : named.some((path) => isTest(path) && /\.\w+$/.test(path) && !path.endsWith('.xml') && !given.includes(path));
}

async function testsThatCount(assignment: Assignment, testCase: TestCase, runContext: RunContext): Promise<string[]> {
  const { solution } = assignment;
  const isOwn = runsOwnTests(testCase, solution !== undefined);
  if (solution && !isOwn) return namesOf(await testsRunBy(solution, assignment, testCase));
  const warn = (text: string): void => runContext.warn(`${visible(testCase.id)}: ${text}`);
  const students = isOwn ? [] : await runContext.wholeClass();
  if (students.length < 2) {
    const remedy = isOwn ? "they are the student's own" : 'there is no "solution" in suite.json';
    warn(`the number of tests is unchecked, as ${remedy}; code that keeps a test from running loses nothing for it`);
    return [];
  }
  // Every student is run, even for one shard or one student, so that all get the marks of a whole run.
  const lists = await mapConcurrently(students, availableParallelism(), async (student) =>
    testsOfStudent(student, assignment, testCase).catch(ignoreUserError),
  );
  const names = fullestOf(lists.filter((tests): tests is ReportedTest[] => Boolean(tests?.length)));
  warn(`there is no "solution" in suite.json, so the fullest list in the class counts: ${count(names.length, 'test')}`);
  return names;
}

/** Tells the assignment's checker, or a kit, the names of the tests that count in each case with `junit`. */
export function countingTests(assignment: Assignment, runContext: RunContext): Pick<Assignment, 'checker' | 'resolve'> {
  const { checker } = assignment;
  const known = new Map<string, Promise<string[]>>();
  function namesFor(testCase: TestCase): Promise<string[]> {
    if (!known.has(testCase.id)) known.set(testCase.id, testsThatCount(assignment, testCase, runContext));
    return known.get(testCase.id)!;
  }
  return {
    checker: {
      ...checker,
      async check(testCase, run, limits) {
        const names = testCase.testNames ?? (await namesFor(testCase as TestCase));
        return checker.check({ ...testCase, testNames: names.length > 0 ? names : undefined }, run, limits);
      },
    },
    resolve: async (testCase) => ({ fields: { testNames: await namesFor(testCase) } }),
  };
}
