// What can be measured in each of some samples: single numbers, lists, and the places of symbols.
import { quote } from '../../../../text/visible';
import { times } from '../../../random';
import { distinct, isNumeric } from '../shape/learn-words';
import type { Sample } from './sample';

export interface Variable<Value> {
  name: string;
  /** Undefined where a sample has no such thing. */
  of: (sample: Sample) => Value | undefined;
}

export interface Quantity extends Variable<number> {
  /** `value` is a number as it is written, `digits` is its length, and `size` is the length of a text or a list. */
  kind: 'value' | 'digits' | 'size' | 'sum' | 'tally';
}

export interface Sequence extends Variable<readonly (string | number)[]> {
  kind: 'characters' | 'items' | 'lines';
}

export interface Variables {
  quantities: Quantity[];
  numberLists: Variable<number[]>[];
  sequences: Sequence[];
  /** The offsets at which a symbol stands. */
  symbols: Variable<number[]>[];
}

const MOST_POSITIONS = 6;
const MOST_SYMBOLS = 12;

const sumOf = (numbers: readonly number[]): number => Number(numbers.reduce((sum, each) => sum + each, 0).toFixed(6));

/** The one size that all the samples have, if it is small. Otherwise 0, as positions then mean nothing. */
export function fixedSize(sizes: readonly number[]): number {
  return distinct(sizes).length === 1 && sizes[0]! <= MOST_POSITIONS ? sizes[0]! : 0;
}

/** Adds the variables of one stretch of each sample. `where` names it, as in " of line 2". */
function addStretch(all: Variables, samples: readonly Sample[], where: string, pick: Variable<Sample>['of']): void {
  const own = samples.flatMap((sample) => pick(sample) ?? []);
  const variable = <T>(name: string, of: Variable<T>['of']): Variable<T> => ({
    name: name + where,
    of: (sample) => {
      const stretch = pick(sample);
      return stretch && of(stretch);
    },
  });
  const quantity = (kind: Quantity['kind'], name: string, of: Quantity['of']): number =>
    all.quantities.push({ kind, ...variable(name, of) });
  const sequence = (kind: Sequence['kind'], name: string, of: Sequence['of']): number =>
    all.sequences.push({ kind, ...variable(name, of) });

  const fields = fixedSize(own.map(({ numbers }) => numbers.length));
  times(fields, (at) => quantity('value', `number ${at + 1}`, ({ numbers }) => numbers[at]));
  if (own.some(({ numbers }) => numbers.length > 2)) {
    quantity('sum', 'the sum', ({ numbers }) => sumOf(numbers));
    all.numberLists.push(variable('each number', ({ numbers }) => numbers));
  }
  const hasOnlyNumbers = own.every(({ words }) => words.every(isNumeric));
  if (hasOnlyNumbers) sequence('items', 'the numbers', ({ numbers }) => numbers);
  else sequence('items', 'the words', ({ words }) => words);

  const width = fixedSize(own.map(({ words }) => words.length));
  if (width === 0) quantity('size', 'the number of words', ({ words }) => words.length);
  times(width, (at) => {
    const isNumber = own.every(({ words }) => /^-?[\d.]+$/.test(words[at]!));
    quantity(isNumber ? 'digits' : 'size', `the length of word ${at + 1}`, ({ words }) => words[at]?.length);
    if (!isNumber) sequence('characters', `the characters of word ${at + 1}`, ({ words }) => words[at]?.split(''));
  });
}

/** The kinds of token, and the signs, characters and keywords where there are few enough to be a vocabulary. */
function symbolsOf(samples: readonly Sample[]): Variable<number[]>[] {
  const few = (texts: string[]): string[] | undefined => (distinct(texts).length <= MOST_SYMBOLS ? texts : undefined);
  const tokens = samples.flatMap((sample) => sample.tokens);
  const textsOf = (isWord: boolean): string[] =>
    tokens.flatMap(({ kind, text }) => (kind !== 'number' && (kind === 'word') === isWord ? text : []));
  const words = textsOf(true);
  const keywords = words.length >= 2 * distinct(words).length ? few(words) : undefined;
  const letters = keywords ? [] : few([...words.join('')]);
  const symbol = (name: string, find: (sample: Sample) => number[]): Variable<number[]> => ({
    name,
    of: (sample) => sample.view(`offsets of ${name}`, () => find(sample)),
  });
  const ofTokens = (field: 'kind' | 'text', wanted: string) => (sample: Sample) =>
    sample.tokens.filter((token) => token[field] === wanted).map(({ offset }) => offset);
  const kinds = distinct(tokens.map(({ kind }) => kind));
  return [
    ...(kinds.length > 1 ? kinds : []).map((kind) => symbol(kind, ofTokens('kind', kind))),
    ...distinct([...(few(textsOf(false)) ?? []), ...(keywords ?? [])]).map((text) =>
      symbol(quote(text), ofTokens('text', text)),
    ),
    ...distinct(letters ?? []).map((letter) =>
      symbol(quote(letter), ({ text }) => Array.from(text.matchAll(new RegExp(letter, 'gu')), ({ index }) => index)),
    ),
  ];
}

export function variablesOf(samples: readonly Sample[]): Variables {
  const symbols = symbolsOf(samples);
  const all: Variables = { quantities: [], numberLists: [], sequences: [], symbols };
  for (const { name, of } of symbols)
    all.quantities.push({ kind: 'tally', name: `the ${name} count`, of: (sample) => of(sample)!.length });
  const height = fixedSize(samples.map(({ lines }) => lines.length));
  times(height || 1, (at) =>
    addStretch(all, samples, height === 1 ? '' : ` of line ${at + 1}`, ({ lines }) => lines[at]),
  );
  if (height === 1) return all;

  const rest = ({ lines }: Sample): Sample[] => lines.slice(1);
  all.quantities.push(
    { kind: 'size', name: 'the number of lines', of: ({ lines }) => lines.length },
    {
      kind: 'sum',
      name: 'the sum after line 1',
      of: (sample) => sumOf(rest(sample).flatMap(({ numbers }) => numbers)),
    },
  );
  all.sequences.push({
    kind: 'lines',
    name: 'the lines after the first',
    of: (sample) => rest(sample).map(({ text }) => text),
  });
  if (height > 0) return all;
  times(2, (at) =>
    all.sequences.push({
      kind: 'items',
      name: `the words in column ${at + 1} after line 1`,
      of: (sample) =>
        rest(sample)
          .flatMap(({ words }) => words[at] ?? [])
          .map((word) => (isNumeric(word) ? Number(word) : word)),
    }),
  );
  return all;
}
