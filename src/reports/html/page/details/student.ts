import { isFailure } from '../../../../model/results';
import { groupBy } from '../../../../group-by';
import { el, link, section } from '../../../../page-kit/dom';
import { groupTotals } from '../group-totals';
import type { Detail, Page } from '../navigation';
import { whole } from '../../../../page-kit/numbers';
import { outOf } from '../marks';
import { gist, noticesOn, studentName } from '../pieces';
import { entriesOf, type Entry, isGraded, type Subject } from '../report';
import { Table, whenActivated } from '../table';
import { badge } from '../verdicts';

const LMS_NAMES = { moodle: 'Moodle', canvas: 'Canvas', gradescope: 'Gradescope' };

/** A row for each known mistake, and one for each other kind of failure. */
function reasonsTable(page: Page, failures: Entry[]): HTMLElement {
  const alike = groupBy(failures, ({ outcome }) => `${outcome.verdict} ${outcome.mistakes?.join()}`);
  return new Table<Entry[]>(
    {
      label: 'Failures by reason',
      pageSize: 10,
      columns: [
        { title: 'Verdict', class: 'verdict', cell: ([first]) => badge(first!.outcome.verdict) },
        { title: 'Cases', class: 'number', cell: (group) => whole(group.length) },
        { title: 'The first of them', cell: ([first]) => gist(first!.outcome) },
      ],
      onChoose: whenActivated(([first]) => page.follow(page.describe(first!))),
    },
    [...alike.values()].sort((a, b) => b.length - a.length),
  ).element;
}

export function describeStudent(page: Page, subject: Subject): Detail {
  const { lms } = subject;
  const failures = entriesOf(page.report, subject).filter(({ outcome }) => isFailure(outcome.verdict));
  const body = [
    el(
      'p',
      { class: 'byline' },
      isGraded(subject) && el('b', {}, `${outOf(subject)} marks`),
      lms && el('span', {}, `${LMS_NAMES[lms.system]} id ${lms.id}`),
      link('List this student’s cases', () => page.listCases({ subject })),
    ),
    noticesOn(subject),
    failures.length > 0 && section('Failures by reason', reasonsTable(page, failures)),
    isGraded(subject) && section('Totals by group', groupTotals(page, subject)),
  ];
  return { title: studentName(subject), body };
}
