// What differs from the run given as `--baseline`.
import { whole } from '../../../page-kit/numbers';
import { markAfter, markBefore } from './details/change';
import { List, listTab } from './list-tab';
import type { Page } from './navigation';
import { compareNames } from './report';
import type { Tab } from './tabs';

export function changesTab(page: Page): Tab {
  return listTab('Changes', () => {
    const changes = page.report.changes.toSorted((a, b) => compareNames(a.name, b.name));
    const list = new List(page, changes, ({ name }) => ({ change: name }), {
      label: 'Changes since the baseline',
      whenEmpty: 'No mark has changed since the baseline.',
      columns: [
        { title: 'Name', cell: ({ name }) => name },
        { title: 'Before', class: 'count', cell: markBefore },
        { title: 'Now', class: 'count', cell: markAfter },
        { title: 'Cases', class: 'number optional', cell: ({ cases }) => whole(cases.length) },
      ],
    });
    return { lists: [list], content: list.table.element };
  });
}
