// Judges one unit test by its outcome.
import type { Checker, Judgement } from '../../model/checker';
import { excerptOf, type Exhibit, type Finding } from '../../model/findings';
import type { BuildProblem, Limits, Run, TestOutcome } from '../../model/program';
import type { TestFault } from '../../model/unit-tests';
import { shorten, visible } from '../../text/visible';
import { formatMark } from '../../text/words';
import { judgeEnding } from '../ending';
import { failed, keyOf, passed } from '../method';

const LONGEST_MESSAGE = 200;

/** The first paragraph of a message, or two where the first only leads up to the values. */
function inOneLine(text: string): string {
  const [start = ''] = text.split(/(?<!:)\n\s*\n/);
  const joined = start.replace(/:\s*\n\s*/g, ': ').replace(/\s*\n\s*(?:\+ +(?=where|and))?/g, '; ');
  return visible(shorten(joined, LONGEST_MESSAGE));
}

const placeOf = ({ file, line }: NonNullable<Finding['place']>): string => `${file}:${line}`;

const exhibitsOf = (lines: string[]): Exhibit[] =>
  lines.length > 0 ? [{ kind: 'test', ...excerptOf(Buffer.from(lines.join('\n'))) }] : [];

/** The test's line, and the message too if one line cannot show it as it is. */
function detailsOf({ message, testLine }: TestFault): Exhibit[] {
  const where = testLine ? [`${placeOf(testLine)}: ${testLine.source ?? ''}`] : [];
  return exhibitsOf([...where, ...(inOneLine(message) === message ? [] : [message])]);
}

function judgeAssertion(fault: TestFault): Judgement {
  const message = inOneLine(fault.message || fault.testLine?.source || 'an assertion failed');
  const key = keyOf(fault.testLine ? placeOf(fault.testLine) : message);
  return { ...failed('wrong-output', message, { kind: 'tests-failed', key }), exhibits: detailsOf(fault) };
}

function judgeException(fault: TestFault, isUnloaded: boolean, run: Run, limits: Limits): Judgement {
  // An exception may mean that memory ran out.
  const asEnding = judgeEnding({ ...run, code: 1, stderr: Buffer.from(fault.message) }, limits)!;
  if (asEnding.verdict !== 'crash') return asEnding;
  const { ownLine } = fault;
  const said = inOneLine(fault.message);
  const name = /^[\w.]+(?:Error|Exception|Exit)\b/.exec(said)?.[0];
  const who = ownLine ? placeOf(ownLine) : isUnloaded ? 'loading the code' : 'the test';
  const text = `${who} stops with ${said}`;
  const title = ownLine && name ? `${who} stops with ${name}` : text;
  const finding: Finding = { kind: 'exception', text, title, cause: title, place: ownLine };
  const judgement = failed(
    'crash',
    isUnloaded ? 'the test could not start' : `the test was stopped by ${name ?? 'an error'}`,
    {
      kind: 'tests-failed',
      key: keyOf(title),
    },
  );
  return { ...judgement, findings: [finding], exhibits: detailsOf(fault) };
}

function judgeProblem({ verdict, message, detail }: BuildProblem): Judgement {
  const judgement = failed(verdict, visible(message), { kind: 'build', key: keyOf(message) });
  const finding: Finding = { kind: 'missing', text: judgement.message!, cause: message };
  return { ...judgement, findings: [finding], exhibits: exhibitsOf(detail === message ? [] : [detail]) };
}

function judgeUnfinished(hasStarted: boolean, run: Run, limits: Limits): Judgement {
  const when = hasStarted ? 'before the test had finished' : 'before the test had started';
  const judgement = judgeEnding(run, limits, 'any');
  if (judgement) return hasStarted ? judgement : { ...judgement, message: `${when}: ${judgement.message}` };
  return failed('crash', `exited with code ${run.code} ${when}`, { kind: 'tests-cut-short', value: run.code });
}

function judgeOutcome(outcome: TestOutcome, run: Run, limits: Limits): Judgement {
  switch (outcome.status) {
    case 'pass': {
      const { credit } = outcome;
      if (credit === 1) return passed();
      const message = `the test gave ${formatMark(100 * credit)}% of its marks`;
      return { verdict: 'wrong-output', credit, message, cause: { kind: 'partial-score' } };
    }
    case 'fail':
    case 'error':
    case 'unloaded': {
      const { status, credit } = outcome;
      const judgement =
        status === 'fail' ? judgeAssertion(outcome) : judgeException(outcome, status === 'unloaded', run, limits);
      return credit ? { ...judgement, verdict: 'wrong-output', credit } : judgement;
    }
    case 'skip':
    case 'missing': {
      const what = outcome.status === 'skip' ? 'was skipped' : 'did not run';
      return failed('wrong-output', `the test ${what} with this code`, { kind: 'tests-failed', key: outcome.status });
    }
    case 'unfinished':
      return judgeUnfinished(outcome.hasStarted, run, limits);
    case 'unbuilt':
      return judgeProblem(outcome.problem);
  }
}

export const unitTestChecker: Checker = {
  needsExpected: () => false,
  prepare: () => ({}),
  check: (_testCase, run, limits) => Promise.resolve(judgeOutcome(run.unitTest ?? { status: 'missing' }, run, limits)),
};
