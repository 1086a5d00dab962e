import { clamp, range, whole } from '../../../page-kit/numbers';

/** The grid's rows or its columns. */
export class Axis<Item> {
  items: readonly Item[] = [];
  /** The one with the focus. */
  active = 0;
  /** The first in view, and how many fit. */
  first = 0;
  fit = 1;

  get beyondView(): number {
    return Math.max(0, this.items.length - this.fit);
  }

  get inView(): number[] {
    return range(Math.min(this.fit, this.items.length), this.first);
  }

  /** Which are in view, unless all are. Many browsers draw no scroll bar that would tell. */
  describe(noun: string): string | undefined {
    if (this.beyondView === 0) return undefined;
    return `${noun} ${whole(this.first + 1)}–${whole(this.first + this.fit)} of ${whole(this.items.length)}`;
  }

  scrollTo(first: number): void {
    this.first = clamp(first, 0, this.beyondView);
  }

  moveTo(index: number): void {
    this.active = clamp(index, 0, this.items.length - 1);
    this.scrollTo(clamp(this.first, this.active - this.fit + 1, this.active));
  }
}
