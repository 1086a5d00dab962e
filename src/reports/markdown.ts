import { isOwnFailure, type Results, type SubjectResult } from '../model/results';
import { shorten, visible, visibleLines } from '../text/visible';
import { count, someOf } from '../text/words';
import { describeChange, failureLines } from './failure-text';
import { brokenCases, casesByGroup, formatCounts, formatScore, remarkOn, tally } from './tally';

/** These keep the summary far below GitHub's limit of 1 MiB. */
const MOST_ROWS = 500;
const MOST_FAILURES = 30;

/** Also stops GitHub from reading mentions, emoji, maths and bare links into users' text. */
function escapeMarkdown(text: string): string {
  return shorten(visible(text), 300)
    .replace(/[\\`*_[\]|~$#!]|^[-+=]|(?<=^\d+)[.)]|(?<=www)\./g, '\\$&')
    .replace(/[&<>@]|:(?=\S)/g, (character) => `&#${character.charCodeAt(0)};`);
}

function fenced(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}text\n${visibleLines(text)}\n${fence}`;
}

const moreThan = (most: number, items: unknown[]): string[] =>
  items.length > most ? [`… and ${items.length - most} more.`] : [];

function table(head: string[], rows: (string | number)[][]): string[] {
  const line = (cells: (string | number)[]): string => `| ${cells.join(' | ')} |`;
  const body = rows.slice(0, MOST_ROWS).map((cells) => line(cells.map((cell) => escapeMarkdown(String(cell)))));
  return [[line(head), line(head.map(() => '---')), ...body].join('\n'), ...moreThan(MOST_ROWS, rows)];
}

function list(title: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, MOST_FAILURES).map((item) => `- ${escapeMarkdown(item)}`);
  return [`## ${title}`, shown.join('\n'), ...moreThan(MOST_FAILURES, items)];
}

function oneSubject({ suite }: Results, subject: SubjectResult): string[] {
  const total = tally(subject.cases);
  const failures = subject.cases.filter(isOwnFailure);
  const rows = casesByGroup(suite, subject).map(([group, cases]) => {
    const { passed, failed, broken, skipped, ...marks } = tally(cases);
    return [group, passed, failed, broken, skipped, formatScore(marks)];
  });
  return [
    `# ${escapeMarkdown(subject.name)}: ${formatCounts(total)}`,
    subject.ungraded === undefined
      ? `Score: **${formatScore(total)}**`
      : `Not graded: ${escapeMarkdown(subject.ungraded)}`,
    ...table(['Group', 'Passed', 'Failed', 'Broken', 'Skipped', 'Marks'], rows),
    ...(failures.length > 0 || subject.problems ? ['## Failures'] : []),
    ...(subject.problems ?? []).map(fenced),
    ...failures
      .slice(0, MOST_FAILURES)
      .flatMap((result) => [
        `### ${escapeMarkdown(result.id)}: ${result.verdict}`,
        fenced([visible(result.message ?? ''), ...failureLines(result)].join('\n')),
      ]),
    ...moreThan(MOST_FAILURES, failures),
  ];
}

function wholeClass({ subjects, insight }: Results): string[] {
  const rows = subjects.map((each) => [
    each.name,
    each.ungraded === undefined ? formatScore(each) : 'none',
    remarkOn(each),
  ]);
  return [
    `# ${count(subjects.length, 'student')}`,
    ...table(['Student', 'Mark', 'Remarks'], rows),
    ...list('Mistakes', insight?.sharedMistakes.map(({ title, students }) => `${title}: ${someOf(students)}`) ?? []),
    ...list(
      'Cases to check',
      insight?.suspectCases.map(
        ({ id, agreeing, graded }) => `${id}: ${agreeing} of ${graded} agree on another output`,
      ) ?? [],
    ),
  ];
}

export function summaryMarkdown(results: Results): string {
  const blocks = [
    ...(results.mode === 'class' ? wholeClass(results) : oneSubject(results, results.subjects[0]!)),
    ...list(
      'Broken cases',
      brokenCases(results).map(({ message }) => message),
    ),
    ...list('Changed since the baseline', results.changes?.map(describeChange) ?? []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
