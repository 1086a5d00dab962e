import type { Child } from '../../../page-kit/dom';
import type { Filter } from './filter';
import type { Entry, Report } from './report';

/** How something was chosen: by moving onto it with the arrow keys, by a click, or by Enter. */
export type Gesture = 'browse' | 'click' | 'enter';

/** What the details pane shows. */
export interface Detail {
  title: Child;
  body: Child;
  /** Set when it is one result, which has an address. */
  entry?: Entry;
}

/** What each part of the page may ask of the rest. */
export interface Page {
  report: Report;
  /** Shows what was chosen in a list. */
  show(detail: Detail, gesture: Gesture): void;
  /** Goes on from the details shown to others, with a way back. */
  follow(detail: Detail): void;
  /** Here so that the details that a result links to can link back to results. */
  describe(entry: Entry): Detail;
  /** Turns to the table of cases, filtered. */
  listCases(filter: Filter): void;
}
