// What differs from the run given as `--baseline`.
import type { MarkChange, Verdict } from '../../../model/results';
import { formatMark } from '../../../text/words';
import { type Child, section } from '../../../page-kit/dom';
import { list, tabOf } from './list-tab';
import type { Detail, Page } from './navigation';
import { whole } from '../../../page-kit/numbers';
import { prose } from './pieces';
import { entryOf } from './report';
import { Table, whenActivated } from './table';
import type { Tab } from './tabs';
import { badge } from './verdicts';

const markOrNone = (mark: number | undefined): string => (mark === undefined ? 'no mark' : formatMark(mark));
const verdictOrNone = (verdict: Verdict | undefined): Child => (verdict ? badge(verdict) : 'not in the suite');

function describeChange(page: Page, { name, before, after, cases }: MarkChange): Detail {
  const subject = page.report.subjects.find((each) => each.name === name);
  const table = new Table<MarkChange['cases'][number]>(
    {
      label: 'Changed cases',
      pageSize: 15,
      columns: [
        { title: 'Case', cell: ({ id }) => id },
        { title: 'Before', class: 'verdict', cell: (change) => verdictOrNone(change.before) },
        { title: 'Now', class: 'verdict', cell: (change) => verdictOrNone(change.after) },
      ],
      onChoose: whenActivated(({ id }) => {
        const testCase = page.report.cases.find((each) => each.id === id);
        if (subject && testCase) page.follow(page.describe(entryOf(subject, testCase)));
      }),
    },
    cases,
  );
  const body = [prose(`From ${markOrNone(before)} to ${markOrNone(after)}.`), section('Changed cases', table.element)];
  return { title: name, body };
}

export function changesTab(page: Page, changes: readonly MarkChange[]): Tab {
  const changed = list(page, changes, describeChange, {
    label: 'Changes since the baseline',
    whenEmpty: 'No mark has changed since the baseline.',
    columns: [
      { title: 'Name', cell: ({ name }) => name },
      { title: 'Before', class: 'number', cell: ({ before }) => markOrNone(before) },
      { title: 'Now', class: 'number', cell: ({ after }) => markOrNone(after) },
      { title: 'Cases', class: 'number optional', cell: ({ cases }) => whole(cases.length) },
    ],
  });
  return tabOf(page, 'Changes', [changed], changed.element);
}
