// A student's feedback. It reveals nothing about a hidden case except its marks.
import { type Cause, causesOf, problemsOf } from '../model/causes';
import { withoutNoise } from '../model/marking';
import type { CaseInfo, CaseResult, Results, SubjectResult } from '../model/results';
import { oncePer } from '../once-per';
import { shorten, visible } from '../text/visible';
import { count } from '../text/words';
import { costOf, explainCauses, otherProblems, verdictLineOf } from './cause-text';
import { describeCommands } from './class-text';
import { commentInOneLine, commentLines } from './comment-text';
import { findingLines, indented, quoted } from './failure-text';
import { isMarkedByCases, markOf, markSteps, PARTIAL, rubricRemark } from './mark-text';
import { casesByGroup, formatScore, tally } from './tally';

const FOR_A_STUDENT = { withHidden: false };
const EXCERPT_SIZE = { lines: 30, columns: 200 };
const MOST_NAMES = 200;

/** The cases with the marks that a person has given in place of their own. */
function markedCases({ cases, adjustments = [] }: SubjectResult): CaseResult[] {
  const changes = new Map(adjustments.flatMap((step) => (step.case === undefined ? [] : [[step.case, step.marks]])));
  if (changes.size === 0) return cases;
  return cases.map((each) => ({ ...each, score: withoutNoise(each.score + (changes.get(each.id) ?? 0)) }));
}

export const visibleCauses = ({ suite }: Results, subject: SubjectResult): Cause[] =>
  causesOf(suite, { ...subject, cases: markedCases(subject) }, FOR_A_STUDENT);

export interface Counted {
  shown: { result: CaseResult; info: CaseInfo }[];
  hidden: CaseResult[];
}

/** The cases that count towards the mark, split into visible and hidden. */
export function countedCases(suite: readonly CaseInfo[], subject: SubjectResult): Counted {
  const { shown, hidden }: Counted = { shown: [], hidden: [] };
  markedCases(subject).forEach((result, at) => {
    if (result.verdict === 'skipped' || result.verdict === 'broken-case') return;
    if (suite[at]!.hidden) hidden.push(result);
    else shown.push({ result, info: suite[at]! });
  });
  return { shown, hidden };
}

/** Why the student has no mark. `ungraded` could reveal what happened on a hidden case, so it is then replaced. */
function reasonForStudent({ suite }: Results, subject: SubjectResult): string | undefined {
  if (subject.ungraded === undefined) return undefined;
  const { shown, hidden } = countedCases(suite, subject);
  const needsPerson = ({ verdict }: CaseResult): boolean => verdict === 'not-graded';
  if (!hidden.some(needsPerson)) return subject.ungraded;
  return shown.find(({ result }) => needsPerson(result))?.result.message ?? 'a person has to look at it';
}

/** Stands for the mark while it is withheld. A cost is told in full: that it was cut short would show how low the mark is. */
function withheldMarkLines({ adjustments = [] }: SubjectResult): string[] {
  const known = adjustments
    .map((step) => ({ ...step, reason: (step.inFull ?? step).reason, marks: (step.inFull ?? step).marks }))
    .filter(({ kind, marks }) => (kind === 'rule' || kind === 'late') && marks < 0);
  return [
    'Mark: shown when grades are published, because some cases are hidden',
    ...indented(
      known.map(({ item, reason }) => visible(`Marks are taken off for ${item}${reason ? ` (${reason})` : ''}`)),
    ),
  ];
}

function markLines(results: Results, subject: SubjectResult, withholdsMark: boolean): string[] {
  const reason = reasonForStudent(results, subject);
  const { broken } = tally(subject.cases);
  return [
    ...(withholdsMark
      ? withheldMarkLines(subject)
      : [`Mark: ${reason === undefined ? markOf(subject) : 'none yet'}`, ...indented(markSteps(subject))]),
    ...(reason === undefined ? [] : [`Your submission could not be graded: ${visible(reason)}`]),
    ...(results.isPartial ? [PARTIAL] : []),
    ...(broken > 0 ? [`This mark may change: ${count(broken, 'case')} could not be used, by no fault of yours.`] : []),
    ...rubricRemark(results),
  ];
}

function causeBlocks(results: Results, subject: SubjectResult, causes: Cause[]): string[][] {
  const explained = explainCauses(causes, {
    results,
    subject,
    audience: 'student',
    excerptSize: EXCERPT_SIZE,
    mostNames: MOST_NAMES,
  });
  const titles = causes.map((cause, at) => `${at + 1}. ${visible(cause.title)}`);
  const overview = titles.map((title, at) => `${title} [${costOf(causes[at]!)}]`);
  return [
    causes.length > 1 ? ['What went wrong, starting with what cost most:', ...indented(overview)] : [],
    ...causes.map((cause, at) => [
      titles[at]!,
      ...indented([
        `This cost ${costOf(cause)}.${cause.others.length > 0 ? ' Here is the simplest.' : ''}`,
        '',
        `FAIL ${visible(cause.simplest.info.id)}  ${verdictLineOf(cause.simplest)}`,
        ...explained[at]!,
      ]),
    ]),
  ];
}

function groupLines({ suite }: Results, subject: SubjectResult, withholdsMark: boolean): string[] {
  if (!isMarkedByCases(subject)) return [];
  const { shown, hidden } = countedCases(suite, subject);
  const line = (label: string, cases: CaseResult[]): string => {
    const total = tally(cases);
    const isWithheld = cases.some(({ verdict, score, maxScore }) => verdict === 'pass' && score < maxScore);
    const rule = isWithheld ? ' (some of these marks are given only when a whole set of cases passes)' : '';
    return `${visible(label)}: ${total.passed} of ${count(cases.length, 'case')} passed, ${formatScore(total)} marks${rule}`;
  };
  const groups = casesByGroup(
    shown.map(({ info }) => info),
    { ...subject, cases: shown.map(({ result }) => result) },
  );
  return [
    ...groups.map(([group, cases]) => line(group, cases)),
    ...(hidden.length > 0 && !withholdsMark ? [line('Hidden cases', hidden)] : []),
  ];
}

function composeBody(results: Results, subject: SubjectResult, withholdsMark = false): string {
  const causes = visibleCauses(results, subject);
  const { findings = [], notes = [], comments = [], commands } = subject;
  const aboutTheWhole = findings.flatMap((finding) => findingLines(finding, '- '));
  const problems = otherProblems(problemsOf(results.suite, subject, FOR_A_STUDENT), causes);
  const blocks = [
    markLines(results, subject, withholdsMark),
    comments.length > 0 ? ['Comments from your marker:', ...indented(comments.flatMap(commentLines))] : [],
    ...causeBlocks(results, subject, causes),
    ...problems.map((problem) => ['There is a problem with your code:', ...quoted(problem)]),
    aboutTheWhole.length > 0 ? ['Also worth a look:', ...indented(aboutTheWhole)] : [],
    groupLines(results, subject, withholdsMark),
    [
      ...notes.map((note) => `Note: ${visible(note)}`),
      ...(commands ? [`Your code was taken as ${visible(describeCommands(commands))}.`] : []),
    ],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}

/** Cached, because each body goes into three files. */
const bodiesOf = oncePer((results: Results) => oncePer((subject: SubjectResult) => composeBody(results, subject)));

/** The feedback without its heading. */
export function feedbackBody(results: Results, subject: SubjectResult): string {
  return bodiesOf(results)(subject);
}

/** The feedback without the hidden cases' marks, or any total from which they could be worked out. */
export const feedbackWithoutMark = (results: Results, subject: SubjectResult): string =>
  composeBody(results, subject, true);

export function feedbackText(results: Results, subject: SubjectResult): string {
  return `Feedback for ${visible(subject.name)}\n${feedbackBody(results, subject)}\n`;
}

/** The mark, the costliest causes and the marker's comments in one line, for a comment beside the grade. */
export function summaryFor(results: Results, subject: SubjectResult): string {
  const steps = markSteps(subject);
  const causes = visibleCauses(results, subject);
  const comments = (subject.comments ?? []).map(commentInOneLine);
  const first = causes.slice(0, 3).map((cause) => `${shorten(visible(cause.title), 120)} (${costOf(cause)})`);
  const rest = causes.length > first.length ? [`and ${count(causes.length - first.length, 'more cause')}`] : [];
  return [...(steps.length > 0 ? steps : [`Mark: ${markOf(subject)}`]), ...first, ...rest, ...comments].join('; ');
}
