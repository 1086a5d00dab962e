import { button, type Child, el, fill, onKeys, setAttributes } from '../../../page-kit/dom';

export interface Tab {
  title: string;
  /** Called each time that the tab is turned to. */
  content: () => Child;
  /** Called once the content is on the page. */
  onShown: () => void;
}

export class Tabs {
  readonly element: HTMLElement;
  private readonly buttons: HTMLElement[];
  private readonly panel = el('div', { id: 'panel', class: 'panel' });
  private index = 0;

  constructor(private readonly tabs: readonly Tab[]) {
    this.buttons = tabs.map((tab, index) =>
      button(tab.title, () => this.turnTo(tab), { role: 'tab', id: `tab-${index}`, 'aria-controls': 'panel' }),
    );
    const list = el('div', { role: 'tablist', 'aria-label': 'Views' }, this.buttons);
    const moveTo = (index: number): void => {
      this.turnTo(tabs.at(index % tabs.length)!);
      this.buttons[this.index]!.focus();
    };
    onKeys(list, {
      ArrowLeft: () => moveTo(this.index - 1),
      ArrowRight: () => moveTo(this.index + 1),
      Home: () => moveTo(0),
      End: () => moveTo(-1),
    });
    this.element = el('section', { class: 'card views', 'aria-label': 'Results' }, tabs.length > 1 && list, this.panel);
  }

  turnTo(tab: Tab): void {
    this.index = this.tabs.indexOf(tab);
    this.buttons.forEach((each, at) =>
      setAttributes(each, { 'aria-selected': at === this.index, tabindex: at === this.index ? 0 : -1 }),
    );
    if (this.tabs.length > 1) setAttributes(this.panel, { role: 'tabpanel', 'aria-labelledby': `tab-${this.index}` });
    fill(this.panel, tab.content());
    tab.onShown();
  }
}
