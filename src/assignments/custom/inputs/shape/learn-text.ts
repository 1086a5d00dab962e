// The form of a whole text: which lines there are, and which numbers say how many.
import { times } from '../../../random';
import { fixed, type Hints, type Part, partsIn, row } from './form';
import { contextAfter, learnByKind, learnLine, learnOpenList, signatureOf, wordsOf } from './learn-line';
import { type Context, contextAt, type Count, distinct, learnList, rowsOf } from './learn-words';

type Lines = readonly string[];
/** For each place in the text, its part in every sample. */
type Columns = Part[][];
/** How many lines the group that starts with a line has. */
type Measure = (first: string) => number;

const MOST_SINGLE_LINES = 12;
const MEASURES: Measure[] = [
  ...[1, 2, 3, 4].map((size) => () => size),
  ...[0, 1].flatMap((field) => [1, 2].map((more) => (first: string) => Number(wordsOf(first)[field]) + more)),
];

const isNumbers = (line: string): boolean => /^0+$/.test(signatureOf(wordsOf(line.replace(/[,;]/g, ' '))));
const areAlike = (lines: Lines): boolean => lines.every(isNumbers) || lines.filter(isNumbers).length < lines.length / 5;

const hasOpenList = (line: Part): boolean =>
  partsIn(line).some(
    ({ form }) => form.kind === 'list' && form.separator !== '' && !form.count && form.least < form.most,
  );

function takeGroups(lines: Lines, count: number, measure: Measure): Lines[] | undefined {
  const groups: Lines[] = [];
  for (let at = 0; groups.length < count; at += groups.at(-1)!.length) {
    const size = at < lines.length ? measure(lines[at]!) : NaN;
    if (!Number.isInteger(size) || size < 1 || at + size > lines.length) return undefined;
    groups.push(lines.slice(at, at + size));
  }
  return groups;
}

/** As many lines, or groups of lines, as a count says, and then the rest. */
function learnCounted(
  samples: readonly Lines[],
  count: Count,
  measure: Measure,
  context: Context,
): Columns | undefined {
  const groups = samples.map((lines, at) => takeGroups(lines, count.values[at]!, measure));
  if (!groups.every((each) => each !== undefined)) return undefined;
  const rests = samples.map((lines, at) => lines.slice(groups[at]!.flat().length));
  const isToTheEnd = rests.every(({ length }) => length === 0);
  const isPlain = measure === MEASURES[0];
  const isShown = distinct(count.values).length > 1 ? isPlain || isToTheEnd : isToTheEnd && count.values[0]! > 1;
  if (!isShown || (isPlain && !areAlike(groups.flat(2)))) return undefined;

  const owners = groups.flatMap((each, at) => each.map(() => at));
  const inner = learnExactly(groups.flat(), contextAt(context, owners));
  const after = inner && learnExactly(rests, context);
  if (!inner || !after) return undefined;
  const items = inner.length === 1 ? inner[0]! : rowsOf(inner, '\n');
  return [learnList(groups, '\n', context, () => items, { count: count.form }), ...after];
}

/** Nothing unless every line is accounted for: it is always there, or a number says that it is. */
function learnExactly(samples: readonly Lines[], context: Context, singles = 0): Columns | undefined {
  if (samples.every(({ length }) => length === 0)) return [];
  for (const count of context.counts) {
    for (const measure of MEASURES) {
      const others = { ...context, counts: [...context.counts.filter((each) => each !== count), count] };
      const isSingle = samples.every(({ length }) => length <= 1) && count.values.every((value) => value <= 1);
      const columns = isSingle ? undefined : learnCounted(samples, count, measure, others);
      if (columns) return columns;
    }
  }
  // The line of a list with no items is often left out.
  const hasLine = (lines: Lines, at: number): boolean =>
    lines.length > 0 || context.counts.some(({ values }) => values[at] === 0);
  if (singles === MOST_SINGLE_LINES || !samples.every(hasLine)) return undefined;
  const firsts = samples.map(([first = '']) => first);
  const parts = learnLine(firsts, context);
  if (context.isStrict && parts.some(hasOpenList)) return undefined;
  const rests = samples.map((lines) => lines.slice(1));
  const after = learnExactly(rests, contextAfter(context, parts), singles + 1);
  return after && [parts, ...after];
}

/** A few opening lines, and then like lines up to the end or to a closing line. */
function learnOpenEnded(samples: readonly Lines[], context: Context): Columns | undefined {
  const columns: Columns = [];
  for (let rests = samples; columns.length <= 2; rests = rests.map((lines) => lines.slice(1))) {
    const firsts = rests.flatMap((lines) => lines.slice(0, 1));
    const lasts = distinct(rests.map((lines) => lines.at(-1)));
    const body = rests.flatMap((lines) => (lasts.length === 1 && rests.length > 1 ? lines.slice(0, -1) : lines));
    const signatures = (lines: Lines): number => distinct(lines.map((line) => signatureOf(wordsOf(line)))).length;
    const isHeading = firsts.every(isNumbers) && signatures(firsts) === 1 && signatures(body) > 1;
    const followsLength = ({ values }: Count): boolean =>
      distinct(values).length > 1 && distinct(values.map((value, at) => value - rests[at]!.length)).length === 1;
    if (context.counts.some(followsLength)) return undefined;
    if (!isHeading && areAlike(body)) return [...columns, learnOpenList(rests, '\n', context, learnLine)];
    if (firsts.length < rests.length) return undefined;
    columns.push(learnLine(firsts, context));
    context = contextAfter(context, columns.at(-1)!);
  }
  return undefined;
}

/** Where no rule is found, each text keeps its lines and its words' kinds, and learns only from texts just like it. */
function learnEachLayout(samples: readonly Lines[], context: Context): Part[] {
  const layoutOf = (lines: Lines): string => lines.map((line) => signatureOf(wordsOf(line))).join();
  return learnByKind(samples, layoutOf, context, (alike, own) => {
    const lineAt = (at: number): string[] => alike.map((lines) => lines[at]!);
    return rowsOf(
      times(alike[0]!.length, (at) => learnLine(lineAt(at), own)),
      '\n',
    );
  });
}

/** A part for each text. One that is empty or has control characters is kept as it is. */
export function learnTexts(texts: readonly string[], hints: Hints): Part[] {
  const isPlain = (text: string): boolean => text.trim() !== '' && !/[^\P{Cc}\n\t]/u.test(text);
  return learnByKind(
    texts,
    (text) => String(isPlain(text)),
    { hints, counts: [] },
    (alike, context) => {
      if (!isPlain(alike[0]!)) return alike.map(fixed);
      const bodies = alike.map((text) => text.slice(0, text.search(/(?<!\n)\n*$/)));
      const samples = bodies.map((body) => body.split('\n'));
      const columns =
        learnExactly(samples, { ...context, isStrict: true }) ??
        learnExactly(samples, context) ??
        learnOpenEnded(samples, context);
      const parts = columns ? rowsOf(columns, '\n') : learnEachLayout(samples, context);
      const endings = alike.map((text, at) => text.slice(bodies[at]!.length));
      // A blank last line that only some texts have stands for a list with no items.
      const kept = distinct(endings).length === 1 ? endings : endings.map((ending) => ending.slice(0, 1));
      return parts.map((part, at) => row('', [part, fixed(kept[at]!)]));
    },
  );
}
