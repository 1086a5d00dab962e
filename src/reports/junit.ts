import type { CaseResult, Results } from '../model/results';
import { visible, visibleLines } from '../text/visible';
import { failureLines } from './failure-text';
import { casesByGroup, tally, whyNotRun } from './tally';

interface XmlElement {
  name: string;
  attributes: Record<string, string | number>;
  content?: XmlElement[] | string;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML cannot hold most control characters at all, so they have been made visible before this. */
const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);

function serialise({ name, attributes, content }: XmlElement, indent = ''): string {
  let opening = `${indent}<${name}`;
  for (const key in attributes) opening += ` ${key}="${escapeXml(visible(String(attributes[key])))}"`;
  if (!content?.length) return `${opening}/>\n`;
  if (typeof content === 'string') return `${opening}>${escapeXml(visibleLines(content))}</${name}>\n`;
  return `${opening}>\n${content.map((child) => serialise(child, `${indent} `)).join('')}${indent}</${name}>\n`;
}

function outcomeOf(result: CaseResult, details: string[]): XmlElement[] {
  const { verdict, message = '' } = result;
  if (verdict === 'pass') return [];
  if (verdict === 'skipped') return [{ name: 'skipped', attributes: { message } }];
  // GitLab shows only the body, so the message is repeated there.
  const content = [message, ...details].join('\n');
  return [{ name: verdict === 'broken-case' ? 'error' : 'failure', attributes: { type: verdict, message }, content }];
}

function testSuite(name: string, cases: CaseResult[], problems: string[] = []): XmlElement {
  const { failed, broken, skipped } = tally(cases);
  const firstUnbuilt = whyNotRun(cases);
  return {
    name: 'testsuite',
    attributes: { name, tests: cases.length, failures: failed, errors: broken, skipped },
    content: cases.map((result) => ({
      name: 'testcase',
      attributes: { classname: name, name: result.id },
      content: outcomeOf(result, result === firstUnbuilt ? problems : failureLines(result)),
    })),
  };
}

/** A test suite for each student of a class, or else for each group. */
export function junitXml({ mode, suite, subjects }: Results): string {
  const suites = subjects.flatMap((subject) =>
    mode === 'class'
      ? [testSuite(subject.name, subject.cases, subject.problems)]
      : casesByGroup(suite, subject).map(([group, cases]) => testSuite(group, cases, subject.problems)),
  );
  const total = (key: string): number => suites.reduce((sum, { attributes }) => sum + Number(attributes[key]), 0);
  const attributes = { tests: total('tests'), failures: total('failures'), errors: total('errors') };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${serialise({ name: 'testsuites', attributes, content: suites })}`;
}
