// Makes a new input from an example, by a few edits that keep its shape.
import { type Random, times } from '../../../random';
import { copyOf, type Hints, isList, isNumber, isSymbol, type ListForm, type Part, partsIn, writeNumber } from './form';
import { compareItems } from './habits';
import { fitCounts, keepHabits, recount } from './settle';
import { type Reach, Values } from './values';

type Edit = (root: Part, reach: Reach) => void;

const isValue = (part: Part): boolean =>
  isNumber(part) ? !part.form.isCount : isSymbol(part) && part.form.usual.length + part.form.unusual.length > 1;

export class Varier {
  private readonly values: Values;

  constructor(
    private readonly random: Random,
    hints: Hints,
  ) {
    this.values = new Values(random, hints);
  }

  /** Only the last edit reaches beyond the examples, so that an input is odd in one way at a time. */
  vary(example: Part, reach: Reach): Part | undefined {
    const { random } = this;
    const root = copyOf(example);
    const small = [this.changeOne, this.changeOne, this.makeEqual, this.swap, this.resize, this.rearrange];
    const odd = [this.changeOne, this.changeOne, this.changeAll, this.resize, this.resize, this.rearrange];
    const fresh = random.chance(75) ? [this.resize, this.resize, this.changeAll] : [];
    const edits = [...fresh, ...times(random.between(fresh.length > 0 ? 0 : 1, 2), () => random.pick(small))];
    const apply = (edit: Edit, far: Reach): boolean => {
      edit(root, far);
      return fitCounts(root, (form) => this.newItem(form));
    };
    if (!edits.every((edit) => apply(edit, 'within'))) return undefined;
    keepHabits(root);
    if (reach === 'within') return root;
    if (!apply(random.pick(odd), reach)) return undefined;
    if (random.chance(70)) keepHabits(root);
    return root;
  }

  private pickFrom<T>(options: readonly T[]): T | undefined {
    return options.length > 0 ? this.random.pick(options) : undefined;
  }

  /** Each form is as likely as any other, so that a long list does not crowd out the number after it. */
  private pickPart<Kind extends Part>(parts: readonly Kind[]): Kind | undefined {
    const form = this.pickFrom([...new Set(parts.map((part) => part.form))]);
    return this.pickFrom(parts.filter((part) => part.form === form));
  }

  private redraw(part: Part, reach: Reach): void {
    if (isNumber(part)) part.text = writeNumber(part.form, this.values.number(part.form, reach));
    else if (isSymbol(part)) part.text = this.values.symbol(part.form, reach);
  }

  private newItem({ items }: ListForm): Part | undefined {
    const model = this.pickFrom(items);
    const item = model && copyOf(model);
    for (const part of item ? partsIn(item).filter(isValue) : []) this.redraw(part, 'within');
    return item;
  }

  /** Gives a part the value of another, or one next to it, if that suits its form. */
  private copyValue(to: Part, from: Part, steps = 0): void {
    if (to.form === from.form && steps === 0) to.text = from.text;
    if (!isNumber(to) || !isNumber(from)) return;
    const value = Number(from.text) + steps * 10 ** -to.form.decimals;
    if (value >= to.form.low && value <= to.form.high) to.text = writeNumber(to.form, value);
  }

  private readonly changeOne: Edit = (root, reach) => {
    const part = this.pickPart(partsIn(root).filter(isValue));
    if (part) this.redraw(part, reach);
  };

  /** All the values anew: freely, with many ties, or with one sign. */
  private readonly changeAll: Edit = (root, reach) => {
    const { random } = this;
    const parts = partsIn(root).filter(isValue);
    const style = random.pick(reach === 'within' ? ['free', 'free', 'ties', 'ties', 'sign'] : ['ties', 'sign']);
    const [sign, tieChance] = [reach === 'within' ? random.pick([1, -1]) : -1, random.pick([30, 60, 100])];
    parts.forEach((part, at) => {
      this.redraw(part, isNumber(part) && style === 'ties' ? reach : 'within');
      if (style === 'ties' && at > 0 && random.chance(tieChance))
        this.copyValue(part, parts[random.between(0, at - 1)]!);
      if (style !== 'sign' || !isNumber(part)) return;
      const value = sign * (Math.abs(Number(part.text)) || 1);
      if (reach !== 'within' || (value >= part.form.low && value <= part.form.high))
        part.text = writeNumber(part.form, value);
    });
  };

  private readonly makeEqual: Edit = (root) => {
    const parts = partsIn(root);
    const [to, from] = [this.pickPart(parts.filter(isValue)), this.pickPart(parts.filter((each) => each.text !== ''))];
    if (to && from) this.copyValue(to, from, this.random.pick([0, 0, 0, 1, -1]));
  };

  private readonly swap: Edit = (root) => {
    const parts = partsIn(root).filter(isValue);
    const [a, b] = [this.pickFrom(parts), this.pickFrom(parts)];
    if (!a || !b) return;
    const before = copyOf(a);
    this.copyValue(a, b);
    this.copyValue(b, before);
  };

  private readonly resize: Edit = (root, reach) => {
    const list = this.pickPart(partsIn(root).filter(isList));
    if (!list || list.form.items.length === 0) return;
    const length = this.values.lengthOf(list.form, reach);
    while (list.parts.length < length) list.parts.push(this.newItem(list.form)!);
    list.parts.length = length;
    recount(root, list);
  };

  private readonly rearrange: Edit = (root) => {
    const list = this.pickPart(partsIn(root).filter(isList));
    if (!list || list.parts.length < 2) return;
    const { random } = this;
    const { parts } = list;
    list.parts = random.pick([
      () => parts.toSorted(compareItems),
      () => parts.toSorted(compareItems).reverse(),
      () => random.shuffle(parts),
      () => parts.with(random.between(0, parts.length - 1), copyOf(random.pick(parts))),
      () => parts.map((_, at) => copyOf(parts[Math.min(at, parts.length - 1 - at)]!)),
    ])();
  };
}
