// The page's state, and every way to change it. The state is the address, so the two are always in step.
import type { Gesture } from '../../../page-kit/code';
import { Visits } from '../../../page-kit/visits';
import { type Address, hashOf, type ListSettings, type PagePlace, readAddress } from './address';
import type { Filter } from './filter';
import type { OpenView, Page, View } from './navigation';
import type { PageReport } from './report';

/** Where the reader's attention should go once a change is drawn. */
export type Attention = 'details' | 'details-in-sight' | 'click-for-details' | 'list' | 'search';

export interface ExplorerState {
  address: Address;
  view: View;
  opened: OpenView;
  /** Describes the parts of the address that the report lacks. */
  unknown: string[];
  wasFollowed: boolean;
  attention?: Attention;
}

const withoutPages = (settings: ListSettings): ListSettings =>
  Object.fromEntries(Object.entries(settings).filter(([key, value]) => value !== undefined && !key.endsWith('.page')));

export class Explorer implements Page {
  state: ExplorerState;
  onChange: (state: ExplorerState) => void = () => undefined;
  private last: { view: View; filter: Filter; key: string; opened: OpenView } | undefined;
  private readonly visits = new Visits((isTyped) => this.publish(this.read(isTyped)));

  constructor(
    readonly report: PageReport,
    readonly views: readonly View[],
  ) {
    this.state = this.read(true);
  }

  show = (place: PagePlace, gesture: Gesture): void => {
    if (gesture === 'browse') this.go(this.at(place), 'amend');
    else this.go(this.at(place), 'add', gesture === 'enter' ? 'details' : 'click-for-details');
  };

  follow = (place: PagePlace): void => this.go(this.at(place), 'follow', 'details');

  listCases = (filter: Filter): void =>
    this.go({ view: this.nameOf('cases'), filter, settings: withoutPages(this.address.settings) }, 'add', 'list');

  setFilter = (filter: Filter): void =>
    this.go(this.keepingPlace({ ...this.address, filter, settings: withoutPages(this.address.settings) }), 'amend');

  arrange = (changes: ListSettings): void =>
    this.go({ ...this.address, settings: { ...this.address.settings, ...changes } }, 'add');

  search = (changes: ListSettings): void =>
    this.go({ ...this.address, place: undefined, settings: { ...this.address.settings, ...changes } }, 'amend');

  leaveDetails = (): void => {
    if (this.state.wasFollowed) history.back();
    else this.publish({ ...this.state, attention: 'list' });
  };

  turnTo(view: string, attention?: Attention): void {
    const { opened, address } = this.state;
    const place = address.place ?? opened.firstPlace(address.settings);
    this.go(this.keepingPlace({ ...address, view: this.nameOf(view), place }), 'add', attention);
  }

  private get address(): Address {
    return this.state.address;
  }

  private nameOf(view: string): string | undefined {
    return view === this.views[0]!.name ? undefined : view;
  }

  /** Filtering and sorting a large class is slow, so the last view opened is kept. */
  private open({ view: name, filter, settings }: Address): { view: View; opened: OpenView } {
    const view = this.views.find((each) => each.name === name) ?? this.views[0]!;
    const key = JSON.stringify(withoutPages(settings));
    if (this.last?.view !== view || this.last.filter !== filter || this.last.key !== key)
      this.last = { view, filter, key, opened: view.open(this.report, filter, settings) };
    return { view, opened: this.last.opened };
  }

  private at(place: PagePlace): Address {
    return { ...this.address, place, settings: { ...this.address.settings, ...this.state.opened.locate(place) } };
  }

  /** After a change of tab or filter, the details stay only if their row is still listed. */
  private keepingPlace(address: Address): Address {
    const found = address.place && this.open(address).opened.locate(address.place);
    return found ? { ...address, settings: { ...address.settings, ...found } } : { ...address, place: undefined };
  }

  private read(isTyped: boolean): ExplorerState {
    const names = this.views.map(({ name }) => name);
    const { address, unknown } = readAddress(this.report, names);
    // After Back and Forward the browser restores the scroll position itself.
    const attention = isTyped && address.place ? 'details-in-sight' : undefined;
    return { address, ...this.open(address), unknown, wasFollowed: this.visits.wasFollowed, attention };
  }

  private go(address: Address, how: 'amend' | 'add' | 'follow', attention?: Attention): void {
    if (how === 'amend') this.visits.amend(hashOf(address));
    else this.visits.add(hashOf(address), how === 'follow');
    const wasFollowed = how !== 'amend' && this.visits.wasFollowed;
    this.publish({ address, ...this.open(address), unknown: [], wasFollowed, attention });
  }

  private publish(state: ExplorerState): void {
    this.state = state;
    this.onChange(state);
  }
}
