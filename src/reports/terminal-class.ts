// The terminal's report of a class: a row for each student, then what they have in common.
import { createColors } from 'picocolors';
import type { EarlyMark } from '../grading/options';
import type { Insight, Results } from '../model/results';
import { shorten, visible } from '../text/visible';
import { count, formatMark, someOf } from '../text/words';
import { commandsByLanguage, describeMistake, describeStrays, howToNameMistake, waitingFor } from './class-text';
import { indented } from './failure-text';
import { adjustmentLines, isFinal, isMarkedByCases, markFromCases, markOf } from './mark-text';
import { formatScore, remarkOn, tally } from './tally';
import { firstOf, MOST_LISTED, table, type TerminalStyle } from './terminal-parts';
import { describeZeros } from './zeros';

function classTable({ subjects }: Results, { colors }: TerminalStyle): string {
  const isAdjusted = subjects.some((subject) => adjustmentLines(subject).length > 0);
  const rows = subjects.map((subject) => {
    const { passed, failed } = tally(subject.cases);
    const tint = !isFinal(subject) ? colors.yellow : failed > 0 ? String : colors.green;
    return [
      shorten(visible(subject.name), 32),
      tint(markOf(subject)),
      ...(isAdjusted ? [markFromCases(subject)] : []),
      isMarkedByCases(subject) ? `${passed}/${passed + failed}` : '-',
      shorten(visible(remarkOn(subject)), 72),
    ];
  });
  const numbers = ['Mark', ...(isAdjusted ? ['From cases'] : []), 'Passed'];
  return table(
    ['Student', ...numbers, 'Remarks'],
    ['left', ...numbers.map(() => 'right' as const), 'left'],
    rows,
    colors,
  );
}

/** What a person sees while the failures are still being explained. */
export function earlyMarksTable(marks: readonly EarlyMark[]): string {
  const rows = marks.map((mark) => [
    shorten(visible(mark.name), 32),
    mark.ungraded === undefined ? formatScore(mark) : 'none',
  ]);
  const drawn = table(['Student', 'Mark'], ['left', 'right'], rows, createColors(false));
  return `Marks, before any lateness, rubric or adjustments:\n${drawn}`;
}

function titled(title: string, items: string[], style: TerminalStyle, most?: number): string[] {
  const lines = firstOf(
    items.map((item) => `- ${visible(item)}`),
    'like these',
    style,
    most,
  );
  return items.length > 0 ? [style.colors.bold(title), ...lines.map((line) => `  ${line}`)] : [];
}

function insightSections(results: Results, insight: Insight, style: TerminalStyle): string[][] {
  const mistakes = insight.sharedMistakes.map(describeMistake);
  const outputs = insight.sharedOutputs.map(({ cases, students }) => `${someOf(students)} on ${someOf(cases, 2)}`);
  const naming = howToNameMistake(results);
  const hardest = insight.passRates
    .filter(({ passed, graded }) => passed < graded)
    .sort((a, b) => a.passed / a.graded - b.passed / b.graded)
    .map(({ id, passed, graded }) => `${id}: ${passed} of ${graded}`);
  const suspects = insight.suspectCases.map(
    ({ id, agreeing, graded }) =>
      `${style.colors.yellow('CHECK')} ${visible(id)}: ${agreeing} of ${graded} students agree on an output other than the expected one`,
  );
  return [
    titled('Mistakes', mistakes, style, 10),
    [
      ...titled('The same wrong output', outputs, style, 5),
      ...(naming ? [`  ${visible(naming.advice)}`, ...indented(naming.lines)] : []),
    ],
    titled('Lowest pass rates, among programs that ran', hardest, style, 5),
    firstOf(suspects, 'cases', style),
  ];
}

export function classSections(results: Results, style: TerminalStyle): string[][] {
  const { subjects, insight } = results;
  const { colors, verbose } = style;
  const mostNames = verbose ? Infinity : MOST_LISTED;
  const adjusted = subjects
    .filter(({ adjustments }) => adjustments?.length)
    .map((subject) => `${subject.name}: ${adjustmentLines(subject).join('; ')}`);
  return [
    [classTable(results, style)],
    titled('Commands', commandsByLanguage(results), style),
    titled('Adjustments', adjusted, style),
    ...(insight ? insightSections(results, insight, style) : []),
    waitingFor(results, mostNames).map((text) => `${colors.yellow('NOT MARKED YET')} ${visible(text)}`),
    describeStrays(results, mostNames).map((text) => `${colors.yellow('STRAY')} ${visible(text)}`),
  ];
}

export function zerosSection(results: Results, style: TerminalStyle): string[] {
  const { title, lines } = describeZeros(results);
  return titled(title, lines, style);
}

export function classClosing({ subjects }: Results): string[] {
  const graded = subjects.filter(({ ungraded }) => ungraded === undefined);
  const marks = graded.filter(isFinal).map(({ score }) => score);
  const waiting = graded.length - marks.length;
  return [
    [
      `${graded.length} of ${count(subjects.length, 'student')} graded`,
      ...(waiting > 0 ? [`${waiting} with no final mark yet, and so left out of any upload`] : []),
      ...(marks.length > 0 ? [`mean mark ${formatMark(marks.reduce((sum, mark) => sum + mark) / marks.length)}`] : []),
    ].join('; '),
  ];
}
