import { causesOf } from '../model/causes';
import type { CaseResult, Results, SubjectResult } from '../model/results';
import { visible, visibleLines } from '../text/visible';
import { costOf, explainCauses } from './cause-text';
import { describeCommands } from './class-text';
import { failureLines, findingLines } from './failure-text';
import { markSteps } from './mark-text';
import { casesByGroup, tally } from './tally';

const ROOM = { lines: 20, columns: 200 };
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML cannot hold most control characters at all, so they have been made visible before this. */
const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);

function openingOf(name: string, attributes: Record<string, string | number>): string {
  let opening = `<${name}`;
  for (const key in attributes) opening += ` ${key}="${escapeXml(visible(String(attributes[key])))}"`;
  return opening;
}

function textElement(name: string, attributes: Record<string, string>, text: string): string {
  return `${openingOf(name, attributes)}>${escapeXml(visibleLines(text))}</${name}>`;
}

/** The body of each failure, by its case's id. GitLab shows only the body, and takes no file above 30 MB. */
function failureBodies(results: Results, subject: SubjectResult): Map<string, string> {
  const causes = causesOf(results.suite, subject, { withHidden: true });
  const explained = explainCauses(causes, { results, subject, audience: 'teacher', room: ROOM, mostNames: 3 });
  const bodies = new Map<string, string>();
  causes.forEach((cause, at) => {
    const { id, message = '' } = cause.simplest.result;
    bodies.set(id, [message, ...explained[at]!, `This cost ${costOf(cause)}.`].join('\n'));
    for (const { result } of cause.others) {
      const own = results.mode === 'class' ? [] : [result.message ?? '', ...failureLines(result)];
      bodies.set(result.id, [...own, `See ${visible(id)}.`].join('\n'));
    }
  });
  return bodies;
}

function outcomeElement({ verdict, message = '' }: CaseResult, body = message): string {
  if (verdict === 'skipped') return `${openingOf('skipped', { message })}/>`;
  const isError = verdict === 'broken-case' || verdict === 'not-graded';
  return textElement(isError ? 'error' : 'failure', { type: verdict, message }, body);
}

function remarksOn(subject: SubjectResult): string {
  const { findings = [], commands } = subject;
  return [
    ...markSteps(subject),
    ...findings.flatMap((finding) => findingLines(finding, '')),
    ...(commands ? [describeCommands(commands)] : []),
  ].join('\n');
}

function countsOf(cases: readonly CaseResult[]) {
  const { failed, broken, notGraded, skipped } = tally(cases);
  return { tests: cases.length, failures: failed, errors: broken + notGraded, skipped };
}

function* testSuite(name: string, cases: CaseResult[], bodies: Map<string, string>, remarks: string): Iterable<string> {
  yield ` ${openingOf('testsuite', { name, ...countsOf(cases) })}>\n`;
  const start = `  ${openingOf('testcase', { classname: name })} name="`;
  for (const result of cases) {
    const opening = `${start}${escapeXml(visible(result.id))}"`;
    if (result.verdict === 'pass') yield `${opening}/>\n`;
    else yield `${opening}>${outcomeElement(result, bodies.get(result.id))}</testcase>\n`;
  }
  if (remarks) yield `  ${textElement('system-out', {}, remarks)}\n`;
  yield ' </testsuite>\n';
}

/** A test suite for each student of a class, or else for each group. */
export function* junitXml(results: Results): Iterable<string> {
  const { mode, suite, subjects } = results;
  const counts = subjects.map(({ cases }) => countsOf(cases));
  const total = (key: keyof (typeof counts)[number]): number => counts.reduce((sum, each) => sum + each[key], 0);
  const totals = { tests: total('tests'), failures: total('failures'), errors: total('errors') };
  yield `<?xml version="1.0" encoding="UTF-8"?>\n${openingOf('testsuites', totals)}>\n`;
  for (const subject of subjects) {
    const bodies = failureBodies(results, subject);
    const parts = mode === 'class' ? [[subject.name, subject.cases] as const] : casesByGroup(suite, subject);
    for (const [at, [name, cases]] of parts.entries()) {
      yield* testSuite(name, cases, bodies, at === 0 ? remarksOn(subject) : '');
    }
  }
  yield '</testsuites>\n';
}
