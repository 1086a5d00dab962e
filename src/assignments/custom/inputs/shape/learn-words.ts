// The forms of single words and of lists. Each function takes the same place in every example, and gives its parts.
import { times } from '../../../random';
import { fixed, type Hints, leaf, type ListForm, type NumberForm, type Part, row, type SymbolForm } from './form';

/** A whole number that came earlier, with its value for each sample. It may be the length of what follows. */
export interface Count {
  form: NumberForm;
  values: number[];
}

export interface Context {
  hints: Hints;
  counts: Count[];
  /** Whether a line may not be a list of unexplained length. */
  isStrict?: boolean;
}

const NUMBER = /^-?\d{1,15}(?:\.\d{1,9})?$/;
const charactersFrom = (first: string, last: string): string[] =>
  times(last.charCodeAt(0) - first.charCodeAt(0) + 1, (at) => String.fromCharCode(first.charCodeAt(0) + at));
const CLASSES = [charactersFrom('a', 'z'), charactersFrom('A', 'Z'), charactersFrom('0', '9')];
const PUNCTUATION = charactersFrom('!', '~').filter((each) => !/[a-z\d]/i.test(each));
const NAME = /^[A-Z][a-z]+$/;
const LONG_NUMBER = /^(?:0|-?[1-9]\d*)$/;

export const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];
export const isNumeric = (word: string): boolean => NUMBER.test(word);
export const lowestOf = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
export const highestOf = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);

/** The context of other samples, each of which comes from the sample at a position. */
export function contextAt(context: Context, positions: readonly number[]): Context {
  const counts = context.counts.map(({ form, values }) => ({ form, values: positions.map((at) => values[at]!) }));
  return { ...context, counts };
}

export function countOf({ counts }: Context, lengths: readonly number[]): Count | undefined {
  return counts.findLast(({ values }) => values.every((value, at) => value === lengths[at]));
}

export function learnList<Item>(
  samples: readonly (readonly Item[])[],
  separator: string,
  context: Context,
  learnItems: (items: Item[], context: Context) => Part[],
  known: Partial<ListForm> = {},
): Part[] {
  const owners = samples.flatMap((sample, at) => sample.map(() => at));
  const items = owners.length === 0 ? [] : learnItems(samples.flat(), contextAt(context, owners));
  const lengths = samples.map(({ length }) => length);
  const [least, most] = [lowestOf(lengths), highestOf(lengths)];
  const count = most > 1 ? countOf(context, lengths)?.form : undefined;
  const form: ListForm = { kind: 'list', separator, items, least, most, count, ...known };
  let taken = 0;
  return lengths.map((length) => ({ form, text: '', parts: items.slice(taken, (taken += length)) }));
}

/** Samples that differ in length show that any shorter text will do, but not that an empty one will. */
export function textLimits(lengths: readonly number[]): Partial<ListForm> {
  return distinct(lengths).length > 1 || lengths.length === 1 ? { least: Math.min(1, lowestOf(lengths)) } : {};
}

function learnNumbers(words: readonly string[]): Part[] | undefined {
  if (!words.every(isNumeric)) return undefined;
  const isPadded = words.some((word) => /^-?0\d/.test(word));
  if (isPadded && words.some(({ length }) => length !== words[0]!.length || length > 4)) return undefined;
  const seen = distinct(words.map(Number));
  const places = words.map((word) => word.split('.')[1]?.length ?? 0);
  const form: NumberForm = {
    kind: 'number',
    low: lowestOf(seen),
    high: highestOf(seen),
    seen,
    decimals: highestOf(places),
    hasFixedPoint: lowestOf(places) > 0,
    width: isPadded ? words[0]!.length : 0,
    relations: [],
  };
  return words.map((word) => leaf(form, word));
}

/** A few characters that keep coming, as in a maze, are the whole alphabet. Otherwise each stands for its class. */
function learnCharacters(characters: string[], { hints }: Context): Part[] {
  const seen = distinct(characters).sort();
  const isClosed = seen.length <= 6 && characters.length >= 5 * seen.length;
  const named = distinct([...hints.characters, ...hints.strings.filter((text) => /^\S+$/.test(text)).join('')]);
  const classes = CLASSES.filter((members) => members.some((each) => seen.includes(each)));
  const marks = PUNCTUATION.filter((each) => seen.includes(each)).length >= 8 ? PUNCTUATION : [];
  const letters = classes.length > 0 ? hints.characters.filter((each) => /^[a-z\d]$/i.test(each)) : [];
  const usual = isClosed ? seen : distinct([...classes.flat(), ...seen, ...marks, ...letters]);
  const edges = classes.flatMap((members) => [members[0]!, members.at(-1)!]);
  const form: SymbolForm = {
    kind: 'symbol',
    usual,
    telling: [...named, ...edges].filter((each) => usual.includes(each)),
    unusual: [...CLASSES.flat(), ...PUNCTUATION].filter((each) => !usual.includes(each)),
  };
  return characters.map((character) => leaf(form, character));
}

/** Words that the solution names, or that keep coming, are chosen from and never spelt anew. */
export function areKeywords(words: readonly string[], { strings, characters }: Hints): boolean {
  const seen = distinct(words);
  const isNamed = (word: string): boolean => strings.includes(word) || characters.includes(word);
  return seen.every(isNamed) || (seen.length <= 12 && words.length >= (seen.length === 1 ? 2 : 3) * seen.length);
}

function learnKeywords(words: readonly string[], { strings, characters }: Hints): Part[] {
  const usual = distinct(words);
  const others = usual.every(({ length }) => length === 1) ? characters : strings;
  const isChoice = usual.some((word) => others.includes(word));
  const unusual = isChoice ? others.filter((word) => /^[^\s%]+$/.test(word) && !usual.includes(word)) : [];
  const form: SymbolForm = { kind: 'symbol', usual, telling: [], unusual };
  return words.map((word) => leaf(form, word));
}

/** Such as 12:30 or (3,4): numbers in a frame that is always the same. */
function learnFramedNumbers(words: readonly string[], context: Context): Part[] | undefined {
  const pieces = words.map((word) => word.split(/((?<![\w)])-\d+(?:\.\d+)?|\d+(?:\.\d+)?)/));
  const frames = distinct(pieces.map((each) => each.filter((_, at) => at % 2 === 0).join('\n')));
  if (frames.length > 1 || pieces[0]!.length === 1 || frames[0] === '\n') return undefined;
  const columns = pieces[0]!.map((piece, at) => {
    const column = pieces.map((each) => each[at]!);
    return at % 2 === 0 ? column.map(() => fixed(piece)) : learnWords(column, context);
  });
  return rowsOf(columns, '');
}

export const rowsOf = (columns: readonly Part[][], separator: string): Part[] =>
  columns[0]!.map((_, at) =>
    row(
      separator,
      columns.map((column) => column[at]!),
    ),
  );

export function learnSpelling(words: readonly string[], context: Context): Part[] {
  const spelt = words.map((word) => [...word]);
  if (words.every((word) => NAME.test(word))) {
    const initials = learnCharacters(
      words.map((word) => word[0]!),
      context,
    );
    return rowsOf(
      [
        initials,
        learnSpelling(
          words.map((word) => word.slice(1)),
          context,
        ),
      ],
      '',
    );
  }
  const pattern = words.every((word) => LONG_NUMBER.test(word)) ? LONG_NUMBER : undefined;
  return learnList(spelt, '', context, learnCharacters, { ...textLimits(spelt.map(({ length }) => length)), pattern });
}

export function learnWords(words: readonly string[], context: Context): Part[] {
  const lengths = words.map(({ length }) => length);
  // A row of a grid may be all digits.
  if (highestOf(lengths) > 2 && countOf(context, lengths)) return learnSpelling(words, context);
  return (
    learnNumbers(words) ??
    (areKeywords(words, context.hints) ? learnKeywords(words, context.hints) : undefined) ??
    learnFramedNumbers(words, context) ??
    learnSpelling(words, context)
  );
}
