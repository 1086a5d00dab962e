import { isFailure, type Verdict } from '../../../model/results';
import { button, type Child, el, hint, link } from '../../../page-kit/dom';
import { describeCase } from './details/case';
import { describeStudent } from './details/student';
import { groupTotals } from './group-totals';
import type { Page } from './navigation';
import { counted, whole } from '../../../page-kit/numbers';
import { percent, shareOf } from './marks';
import { callout, meter, noticesOn } from './pieces';
import { isGraded, type Report, type Subject } from './report';
import { bigScore, spreadOfMarks } from './spread';
import { badge, countVerdicts, LOOKS } from './verdicts';

const MOST_NAMED = 8;

function card(title: string, ...children: Child[]): HTMLElement {
  return el('section', { class: 'card', 'aria-label': title }, el('h2', {}, title), children);
}

function scoreOf(subject: Subject, counts: Map<Verdict, number>): Child {
  if (!isGraded(subject)) return el('p', { class: 'score' }, el('strong', {}, 'Not graded'));
  const failed = [...counts].reduce((sum, [verdict, amount]) => sum + (isFailure(verdict) ? amount : 0), 0);
  const broken = counts.get('broken-case');
  const passed = counts.get('pass') ?? 0;
  // Game logs carry no marks, and "0 / 0" would read as a failure.
  const hasMarks = subject.maxScore > 0;
  const marks = hasMarks ? subject : { score: passed, maxScore: passed + failed };
  return [
    bigScore(marks.score, marks.maxScore, hasMarks ? undefined : ' passed'),
    marks.maxScore > 0 && meter(shareOf(marks), percent(shareOf(marks))),
    hint(`${counted(passed, 'case')} passed, ${whole(failed)} failed`, broken && `, ${whole(broken)} broken`, '.'),
  ];
}

function verdictCounts(page: Page, counts: Map<Verdict, number>): Child {
  const stripes = [...counts].map(([verdict, amount]) => {
    const stripe = el('span', { class: LOOKS[verdict].tone });
    stripe.style.flexGrow = String(amount);
    return stripe;
  });
  const items = [...counts].map(([verdict, amount]) =>
    el(
      'li',
      {},
      button([badge(verdict), ' ', el('b', {}, whole(amount))], () => page.listCases({ verdict })),
    ),
  );
  return [el('div', { class: 'stripes', 'aria-hidden': true }, stripes), el('ul', { class: 'verdicts' }, items)];
}

function shortList<T>(items: readonly T[], draw: (item: T) => Child, restAreIn: string): HTMLElement {
  const rest = items.length - MOST_NAMED;
  const named = items.slice(0, MOST_NAMED).map((item) => el('li', {}, draw(item)));
  return el('ul', {}, named, rest > 0 && el('li', {}, `and ${whole(rest)} more, under ${restAreIn}`));
}

function classWarnings(page: Page): Child {
  const { cases, subjects, insight } = page.report;
  const suspects = insight?.suspectCases ?? [];
  const ungraded = subjects.filter((subject) => !isGraded(subject));
  const drawSuspect = ({ id, agreeing, graded }: (typeof suspects)[number]): Child => [
    link(id, () =>
      page.show(
        describeCase(
          page,
          cases.find((each) => each.id === id)!,
        ),
        'enter',
      ),
    ),
    `: ${agreeing} of ${graded} students agree on an output other than the expected one`,
  ];
  const drawUngraded = (subject: Subject): Child => [
    link(subject.name, () => page.show(describeStudent(page, subject), 'enter')),
    `: ${subject.ungraded?.split('\n', 1)[0]}`,
  ];
  return [
    suspects.length > 0 &&
      callout(
        'warning',
        `Check ${counted(suspects.length, 'suspect case')} before you release the marks`,
        shortList(suspects, drawSuspect, 'Pass rates'),
      ),
    ungraded.length > 0 &&
      callout(
        'warning',
        `${counted(ungraded.length, 'submission')} could not be graded`,
        shortList(ungraded, drawUngraded, 'Students'),
      ),
  ];
}

export function headline({ mode, subjects, cases }: Report): string {
  const who = mode === 'class' ? counted(subjects.length, 'student') : subjects[0]?.name;
  return [who, counted(cases.length, 'case')].filter(Boolean).join(' · ');
}

export function summary(page: Page): Child {
  const { mode, subjects, shard } = page.report;
  const counts = countVerdicts(subjects);
  const only = mode === 'class' ? undefined : subjects[0];
  return [
    shard &&
      callout(
        'warning',
        `Shard ${shard.index} of ${shard.count}`,
        'This is part of a run. "grade merge" joins the parts.',
      ),
    el(
      'div',
      { class: 'summary' },
      only ? card('Score', scoreOf(only, counts)) : card('Marks', spreadOfMarks(subjects.filter(isGraded))),
      card('Verdicts', verdictCounts(page, counts)),
      el('section', { class: 'card groups', 'aria-label': 'Groups' }, groupTotals(page)),
    ),
    only ? noticesOn(only) : classWarnings(page),
  ];
}
