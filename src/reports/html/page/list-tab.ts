// Tabs made of tables whose rows each have details.
import { type Child, hint } from '../../../page-kit/dom';
import type { Detail, Gesture, Page } from './navigation';
import { Table, type TableOptions } from './table';
import type { Tab } from './tabs';

interface List {
  element: HTMLElement;
  /** Shows the details of the row with the tab stop. False if there are no rows. */
  showCurrent(): boolean;
  unmark(): void;
  /** The other lists of its tab. Only one row among them all is marked. */
  siblings: List[];
}

export function list<Item>(
  page: Page,
  items: readonly Item[],
  describe: (page: Page, item: Item) => Detail,
  options: Omit<TableOptions<Item>, 'onChoose'>,
): List {
  const onChoose = (item: Item, gesture: Gesture): void => {
    for (const sibling of self.siblings) sibling.unmark();
    page.show(describe(page, item), gesture);
  };
  const table = new Table({ ...options, onChoose }, items);
  const self: List = {
    element: table.element,
    siblings: [],
    unmark: () => table.mark(() => false),
    showCurrent() {
      const { current } = table;
      if (current === undefined) return false;
      table.mark((item) => item === current);
      onChoose(current, 'browse');
      return true;
    },
  };
  return self;
}

export function tabOf(page: Page, title: string, lists: List[], content: Child): Tab {
  for (const each of lists) each.siblings = lists.filter((other) => other !== each);
  const onShown = (): void => {
    if (!lists.some((each) => each.showCurrent()))
      page.show({ title, body: hint('There is nothing to show.') }, 'browse');
  };
  return { title, content: () => content, onShown };
}
