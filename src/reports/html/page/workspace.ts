import { isFailure } from '../../../model/results';
import { entryAtAddress, setAddress } from './address';
import { caseTable } from './case-table';
import { changesTab } from './changes-tab';
import { ClassGrid } from './class-grid';
import { classTabs } from './class-tabs';
import { describeResult } from './details/result';
import { el, hint } from '../../../page-kit/dom';
import { applyFilter, type Filter } from './filter';
import { FilterBar } from './filter-bar';
import type { Detail, Gesture, Page } from './navigation';
import { Pane } from './pane';
import { type Entry, isSameEntry, type Report } from './report';
import type { Table } from './table';
import { type Tab, Tabs } from './tabs';

const NO_MATCH: Detail = { title: 'No case', body: undefined };

/** In a class, a result with a reason tells more at first sight than a build error does. */
function mostTelling(entries: readonly Entry[]): Entry | undefined {
  const explained = entries.find(({ outcome }) => outcome.diagnosis !== undefined);
  return explained ?? entries.find(({ outcome }) => isFailure(outcome.verdict)) ?? entries[0];
}

/** The lists, their filter and the details, kept in step. */
export class Workspace implements Page {
  readonly element: HTMLElement;
  private readonly pane: Pane;
  private readonly filterBar: FilterBar;
  private readonly table: Table<Entry>;
  private readonly classGrid: ClassGrid | undefined;
  private readonly tabs: Tabs;
  private readonly casesTab: Tab;
  private readonly firstTab: Tab;
  private matches: Entry[] = [];
  /** The result last shown, which stays chosen from one view or filter to the next if it can. */
  private entry: Entry | undefined;

  constructor(readonly report: Report) {
    this.pane = new Pane(
      ({ entry }) => {
        this.entry = entry ?? this.entry;
        setAddress(report, entry);
      },
      () => this.focusList(),
    );
    this.filterBar = new FilterBar(report, (filter) => this.refilter(filter));
    this.table = caseTable(this);
    this.classGrid = report.mode === 'class' ? new ClassGrid(this) : undefined;
    const keys = hint('Arrow keys move, Enter goes to the details, Esc comes back, and / searches.');
    const filteredTab = (title: string, view: HTMLElement): Tab => ({
      title,
      content: () => [this.filterBar.element, view, keys],
      onShown: () => this.showMatches(),
    });
    this.casesTab = filteredTab('Cases', this.table.element);
    this.firstTab = this.classGrid ? filteredTab('Grid', this.classGrid.element) : this.casesTab;
    const tabs = this.classGrid ? [this.firstTab, this.casesTab, ...classTabs(this)] : [this.casesTab];
    this.tabs = new Tabs(report.changes ? [...tabs, changesTab(this, report.changes)] : tabs);
    this.element = el('div', { class: 'workspace' }, this.tabs.element, this.pane.element);
  }

  /** Starts afresh, on the result that the address names. The grid measures itself, so `element` must be on the page. */
  open(): void {
    this.entry = entryAtAddress(this.report);
    this.filterBar.set({});
    if (!this.filterBar.element.isConnected) this.tabs.turnTo(this.firstTab);
  }

  show(detail: Detail, gesture: Gesture): void {
    this.pane.show(detail, gesture);
  }

  follow(detail: Detail): void {
    this.pane.follow(detail);
  }

  describe(entry: Entry): Detail {
    return describeResult(this, entry);
  }

  listCases(filter: Filter): void {
    this.tabs.turnTo(this.casesTab);
    this.entry = undefined;
    this.filterBar.set(filter);
    this.table.focus();
  }

  focusSearch(): void {
    if (!this.filterBar.element.isConnected) this.tabs.turnTo(this.casesTab);
    this.filterBar.search.focus();
    this.filterBar.search.select();
  }

  private focusList(): void {
    this.tabs.element.querySelector<HTMLElement>('[role="grid"], tbody [tabindex="0"]')?.focus();
  }

  private refilter(filter: Filter): void {
    this.matches = applyFilter(this.report, filter);
    this.filterBar.showCount(this.matches.length);
    if (this.filterBar.element.isConnected) this.showMatches();
  }

  private showMatches(): void {
    const { classGrid, table, matches, entry: last } = this;
    let entry = last && matches.find((each) => isSameEntry(each, last));
    if (classGrid?.element.isConnected) {
      entry ??= mostTelling(matches);
      classGrid.setEntries(matches, entry);
    } else {
      table.setItems(matches);
      entry ??= table.current;
      table.mark((each) => each === entry);
    }
    this.show(entry ? this.describe(entry) : NO_MATCH, 'browse');
  }
}
