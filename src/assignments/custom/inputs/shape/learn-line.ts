// The form of a line: fields, a list, a command with its operands, or free text.
import { groupBy } from '../../../../group-by';
import { times } from '../../../random';
import { fixed, isList, isNumber, type Part, partsIn, row } from './form';
import {
  areKeywords,
  type Context,
  contextAt,
  countOf,
  distinct,
  highestOf,
  isNumeric,
  learnList,
  learnSpelling,
  learnWords,
  rowsOf,
  textLimits,
} from './learn-words';

type Words = readonly string[];

const MOST_FIELDS = 12;
const MOST_COUNTS = 6;

export const wordsOf = (line: string): string[] => line.match(/\S+/g) ?? [];
export const signatureOf = (words: Words): string => words.map((word) => (isNumeric(word) ? '0' : 'a')).join('');

/** Adds the whole numbers of parts that were just learnt, where every sample has them. */
export function contextAfter(context: Context, parts: readonly Part[]): Context {
  const fieldsOf = (part: Part): Part[] => (isList(part) ? [] : isNumber(part) ? [part] : part.parts.flatMap(fieldsOf));
  const fields = parts.map(fieldsOf);
  const added = fields[0]!.filter(isNumber).flatMap(({ form }, at) => {
    const isEverywhere = fields.every((each) => each[at]?.form === form);
    const values = isEverywhere && form.decimals === 0 && form.low >= 0 && fields.map((each) => Number(each[at]!.text));
    return values ? [{ form, values }] : [];
  });
  return { ...context, counts: [...context.counts, ...added].slice(-MOST_COUNTS) };
}

/** Learns each kind of sample apart, and gives the parts in the samples' order. */
export function learnByKind<Sample>(
  samples: readonly Sample[],
  kindOf: (sample: Sample) => string,
  context: Context,
  learn: (alike: Sample[], context: Context) => Part[],
): Part[] {
  const parts = new Array<Part>(samples.length);
  for (const positions of groupBy([...samples.keys()], (at) => kindOf(samples[at]!)).values()) {
    const alike = positions.map((at) => samples[at]!);
    learn(alike, contextAt(context, positions)).forEach((part, at) => (parts[positions[at]!] = part));
  }
  return parts;
}

/** A list of any length. If every sample ends with one item that comes nowhere else, that stays at the end. */
export function learnOpenList(
  samples: readonly Words[],
  separator: string,
  context: Context,
  learnItems: (items: string[], context: Context) => Part[],
): Part[] {
  const sentinel = samples[0]!.at(-1);
  const isEnded = (items: Words): boolean => items.length > 0 && items.indexOf(sentinel!) === items.length - 1;
  if (samples.length < 2 || !samples.every(isEnded)) return learnList(samples, separator, context, learnItems);
  const bodies = samples.map((items) => items.slice(0, -1));
  const lists = learnList(bodies, separator, context, learnItems, { sentinel });
  return lists.map((list) => row(separator, [list, fixed(sentinel!)]));
}

function learnFields(samples: readonly Words[], width: number, context: Context): [Part[][], Context] {
  const columns = times(width, (at) => {
    const column = samples.map((words) => words[at]!);
    const parts = learnWords(column, context);
    context = contextAfter(context, parts);
    return parts;
  });
  return [columns, context];
}

/** Some fields, and then a list whose length is one of them or an earlier number. */
function learnCountedList(samples: readonly Words[], separator: string, context: Context): Part[] | undefined {
  for (let width = 0; width <= 3 && samples.every(({ length }) => length >= width); width++) {
    const [columns, after] = learnFields(samples, width, context);
    const lists = samples.map((words) => words.slice(width));
    const lengths = lists.map(({ length }) => length);
    const isChance = distinct(lengths).length === 1 && (width > 0 || lengths[0]! < 3);
    const count = isChance ? undefined : countOf(after, lengths);
    if (!count) continue;
    return rowsOf([...columns, learnList(lists, separator, after, learnWords, { count: count.form })], separator);
  }
  return undefined;
}

/** Whether the first word says what follows it, as in `push 3` and `pop`. */
function areCommands(samples: readonly Words[], { hints }: Context): boolean {
  const firsts = samples.map(([first = '']) => first);
  const kinds = [...groupBy(samples, ([first = '']) => first).values()];
  if (kinds.length < 2 || distinct(samples.map(signatureOf)).length < 2) return false;
  if (!firsts.some(isNumeric)) return areKeywords(firsts, hints);
  const isRegular = kinds.every((alike) => distinct(alike.map(signatureOf)).length === 1);
  return isRegular && kinds.length <= 6 && samples.length >= 2 * kinds.length;
}

/** Nothing when the words are free text. */
export function learnRow(samples: readonly Words[], separator: string, context: Context): Part[] | undefined {
  if (samples.every(({ length }) => length === 0)) return samples.map(() => row(separator, []));
  const counted = learnCountedList(samples, separator, context);
  if (counted) return counted;
  if (areCommands(samples, context)) {
    const learnCommand = (alike: Words[], own: Context): Part[] => {
      const operands = alike.map((words) => words.slice(1));
      const parts = learnRow(operands, separator, own) ?? learnList(operands, separator, own, learnWords);
      return parts.map((part, at) =>
        row(separator, [fixed(alike[at]![0] ?? ''), ...(part.parts.length > 0 ? [part] : [])]),
      );
    };
    return learnByKind(samples, ([first = '']) => first, context, learnCommand);
  }
  const [{ length: width }] = samples as [Words];
  if (width <= MOST_FIELDS && samples.every(({ length }) => length === width))
    return rowsOf(learnFields(samples, width, context)[0], separator);
  if (samples.every((words) => words.every(isNumeric))) return learnOpenList(samples, separator, context, learnWords);
  if (!samples.every((words) => /^a0*$/.test(signatureOf(words)))) return undefined;
  const numbers = samples.map((words) => words.slice(1));
  return rowsOf(
    [...learnFields(samples, 1, context)[0], learnList(numbers, separator, context, learnWords)],
    separator,
  );
}

function learnFreeText(lines: readonly string[], context: Context): Part[] {
  const samples = lines.map((line) => (line === '' ? [] : line.split(' ')));
  const longest = highestOf(lines.map(({ length }) => length));
  const limits = { ...textLimits(samples.map(({ length }) => length)), longest };
  const parts = learnList(samples, ' ', context, learnSpelling, limits);
  // It is the line that has to fit a program's buffer, however it is split into words.
  for (const { form } of parts.flatMap((part) => partsIn(part)))
    if (form.kind === 'list') form.most = Math.max(form.most, form.separator === '' ? longest : Math.ceil(longest / 3));
  return parts;
}

export function learnLine(lines: readonly string[], context: Context): Part[] {
  const separator = [', ', ',', ';', '\t'].find(
    (mark) =>
      lines.some((line) => line.includes(mark)) &&
      lines.every((line) => line.split(mark).every((field) => /^\S+$/.test(field))),
  );
  const samples = lines.map((line) => (separator ? line.split(separator) : wordsOf(line)));
  const hasOwnSpacing = (line: string, at: number): boolean =>
    !separator && signatureOf(samples[at]!).includes('a') && line.trimEnd() !== samples[at]!.join(' ');
  const fields = lines.some(hasOwnSpacing) ? undefined : learnRow(samples, separator ?? ' ', context);
  return fields ?? learnFreeText(lines, context);
}
