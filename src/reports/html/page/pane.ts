import { button, el, fill, onKeys } from '../../../page-kit/dom';
import type { Detail, Gesture } from './navigation';

interface Visit {
  detail: Detail;
  /** What had the focus when this was opened. */
  opener: Element | null;
}

/** The details beside the lists, or below them in a narrow window. */
export class Pane {
  readonly element = el('section', { class: 'card pane', tabindex: 0, 'aria-label': 'Details' });
  private readonly backButton = button('Back', () => this.back(), { class: 'back', 'aria-keyshortcuts': 'Escape' });
  /** What was chosen in a list, then each link followed from there. */
  private trail: Visit[] = [];

  constructor(
    private readonly onShown: (detail: Detail) => void,
    private readonly focusList: () => void,
  ) {
    onKeys(this.element, { Escape: () => this.back() });
  }

  /** Shows what was chosen in a list. */
  show(detail: Detail, gesture: Gesture): void {
    this.trail = [{ detail, opener: gesture === 'browse' ? null : document.activeElement }];
    this.draw();
    const isBelowLists = getComputedStyle(this.element).position !== 'sticky';
    if (gesture === 'enter' || (gesture === 'click' && isBelowLists)) this.element.focus();
  }

  /** Follows a link in the pane itself. */
  follow(detail: Detail): void {
    this.trail.push({ detail, opener: document.activeElement });
    this.draw();
    this.element.focus();
  }

  private back(): void {
    const opener = this.trail.at(-1)?.opener;
    if (this.trail.length > 1) {
      this.trail.pop();
      this.draw();
    }
    if (opener instanceof HTMLElement && opener.isConnected && opener !== document.body) opener.focus();
    else this.focusList();
  }

  private draw(): void {
    const { detail } = this.trail.at(-1)!;
    this.element.classList.toggle('followed', this.trail.length > 1);
    fill(this.element, el('header', {}, el('h2', {}, detail.title), this.backButton), detail.body);
    this.element.scrollTop = 0;
    this.onShown(detail);
  }
}
