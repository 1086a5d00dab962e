// Tabs made of tables whose rows each have details.
import { type Child, hint } from './dom';
import type { Detail, Page } from './navigation';
import { Table, type TableOptions } from './table';
import type { Tab } from './tabs';

interface List {
  element: HTMLElement;
  /** Shows the details of the row with the tab stop. False if there are no rows. */
  showCurrent(): boolean;
}

export function list<Item>(page: Page, items: readonly Item[], describe: (page: Page, item: Item) => Detail, options: Omit<TableOptions<Item>, 'onChoose'>): List {
  const table = new Table({ ...options, onChoose: (item, gesture) => page.show(describe(page, item), gesture) }, items);
  return {
    element: table.element,
    showCurrent() {
      const { current } = table;
      if (current === undefined) return false;
      table.mark((item) => item === current);
      page.show(describe(page, current), 'browse');
      return true;
    },
  };
}

export function tabOf(page: Page, title: string, lists: List[], content: Child): Tab {
  const onShown = (): void => {
    if (!lists.some((each) => each.showCurrent())) page.show({ title, body: hint('There is nothing to show.') }, 'browse');
  };
  return { title, content: () => content, onShown };
}

