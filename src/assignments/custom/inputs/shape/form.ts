// An input as a tree of parts. Each part has a form, which holds what the examples showed of all the parts like it.

export interface Relation {
  /** A number that comes earlier in the input. */
  other: NumberForm;
  is: '<' | '<=' | '>=' | '!=';
}

export interface NumberForm {
  kind: 'number';
  low: number;
  high: number;
  seen: number[];
  decimals: number;
  /** Whether every decimal place is written, even a last 0. */
  hasFixedPoint: boolean;
  /** The digits that zeros fill it up to. */
  width: number;
  /** Whether it gives the length of a list. */
  isCount?: boolean;
  relations: Relation[];
}

/** A keyword, a fixed text, or one character of a text. */
export interface SymbolForm {
  kind: 'symbol';
  /** The simplest first. */
  usual: string[];
  /** Those of the usual ones that the solution names, or that are at the edge of their class. */
  telling: string[];
  unusual: string[];
}

/** A fixed number of parts. */
export interface RowForm {
  kind: 'row';
  separator: string;
}

export interface ListForm {
  kind: 'list';
  separator: string;
  /** The examples' items, which new ones are modelled on. */
  items: Part[];
  least: number;
  most: number;
  count?: NumberForm;
  order?: 'rising' | 'falling';
  /** Whether it holds each of 1 to its length once. */
  isPermutation?: boolean;
  isDistinct?: boolean;
  /** The item that follows the list and ends it. */
  sentinel?: string;
  /** For a text: the most characters, and a pattern that every example fits. */
  longest?: number;
  pattern?: RegExp;
}

export type Form = NumberForm | SymbolForm | RowForm | ListForm;

/** A number or a symbol has a text, and a row or a list has parts. */
export interface Part<Kind extends Form = Form> {
  form: Kind;
  text: string;
  parts: Part[];
}

/** The literals of the teacher's programs. */
export interface Hints {
  numbers: readonly number[];
  characters: readonly string[];
  strings: readonly string[];
}

export const isNumber = (part: Part): part is Part<NumberForm> => part.form.kind === 'number';
export const isSymbol = (part: Part): part is Part<SymbolForm> => part.form.kind === 'symbol';
export const isList = (part: Part): part is Part<ListForm> => part.form.kind === 'list';

export const leaf = (form: NumberForm | SymbolForm, text: string): Part => ({ form, text, parts: [] });
export const fixed = (text: string): Part => leaf({ kind: 'symbol', usual: [text], telling: [], unusual: [] }, text);
export const row = (separator: string, parts: Part[]): Part => ({ form: { kind: 'row', separator }, text: '', parts });

export const copyOf = ({ form, text, parts }: Part): Part => ({ form, text, parts: parts.map(copyOf) });

/** In the order of the text. */
export function partsIn(part: Part, all: Part[] = []): Part[] {
  all.push(part);
  for (const inner of part.parts) partsIn(inner, all);
  return all;
}

export function textOf({ form, text, parts }: Part): string {
  if (form.kind === 'number' || form.kind === 'symbol') return text;
  // A list of no lines is no line, though a list of no words is an empty one.
  const takesRoom = (part: Part): boolean =>
    !isList(part) || part.parts.length > 0 || part.form.separator !== form.separator;
  return parts.filter(takesRoom).map(textOf).join(form.separator);
}

export function writeNumber({ decimals, hasFixedPoint, width }: NumberForm, value: number): string {
  const rounded = Number(value.toFixed(decimals));
  const digits = Math.abs(rounded).toFixed(decimals);
  const trimmed = hasFixedPoint || decimals === 0 ? digits : digits.replace(/\.?0+$/, '');
  return (rounded < 0 ? '-' : '') + trimmed.padStart(width, '0');
}

/** The numbers that a part could depend on: those before it, but not those of a list's other items. */
export type Earlier = ReadonlyMap<NumberForm, Part>;

const MOST_REMEMBERED = 24;

/** Visits a part before what is in it, so `visit` may change that. */
export function walk(root: Part, visit: (part: Part, earlier: Earlier) => void): void {
  function enter(part: Part, earlier: Map<NumberForm, Part>): void {
    visit(part, earlier);
    for (const inner of part.parts) {
      enter(inner, isList(part) && inner.form.kind === 'row' ? new Map(earlier) : earlier);
      if (!isList(part) && isNumber(inner) && (inner.form.isCount || earlier.size < MOST_REMEMBERED))
        earlier.set(inner.form, inner);
    }
  }
  enter(root, new Map());
}
