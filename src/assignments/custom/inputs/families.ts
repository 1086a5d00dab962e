// The suite's cases as examples to learn from. Those that are given and judged alike are a family, with one shape.
import { isUtf8 } from 'node:buffer';
import { groupBy } from '../../../group-by';
import type { TestCase } from '../../../suite/test-case';
import { plainInputOf } from '../input';
import { fixed, type Hints, type Part, row, textOf } from './shape/form';
import { learnHabits } from './shape/habits';
import { learnByKind, learnRow } from './shape/learn-line';
import { learnTexts } from './shape/learn-text';
import { type Context, learnList, learnWords } from './shape/learn-words';

/** All that a case gives a program. `model` is a case of the suite, whose other settings it takes. */
export interface Draft {
  model: TestCase;
  /** Its parts are the arguments, the input and then each of the model's data files. */
  root: Part;
}

export interface Given {
  args: string[];
  input: string;
  files: string[];
}

/** No argument can hold it. */
const BETWEEN_ARGUMENTS = '\0';
const LONGEST_LEARNT = 64 * 1024;
const MOST_LEARNT = 512 * 1024;

export function givenBy({ root }: Draft): Given {
  const [args, input, ...files] = root.parts.map(textOf);
  return { args: root.parts[0]!.parts.length === 0 ? [] : args!.split(BETWEEN_ARGUMENTS), input: input!, files };
}

export function givenIn(testCase: TestCase): Given {
  const files = (testCase.dataFiles ?? []).map(({ content }) => content.toString());
  return { args: [...(testCase.settings.args ?? [])], input: plainInputOf(testCase).bytes.toString(), files };
}

/** Why no new case can be modelled on this one, if none can. It follows "N cases". */
export function whyNoModel(testCase: TestCase): string | undefined {
  const { settings, expected, dataFiles = [] } = testCase;
  if (settings.dialogue) return 'with a dialogue';
  if (settings.junit !== undefined) return 'judged by a JUnit report';
  if (settings.isOwnBuild || settings.isOwnRun) return 'with a command of its own';
  if (typeof settings.exit === 'number' && settings.exit !== 0) return 'with an error as the right ending';
  if (settings.teacher.interactor !== undefined && expected?.toString().trim())
    return "with an interactor's answer file";
  const contents = [plainInputOf(testCase).bytes, ...dataFiles.map(({ content }) => content)];
  return contents.every((bytes) => isUtf8(bytes)) ? undefined : 'not in text';
}

const isOption = (word: string): boolean => /^--?[a-z]/i.test(word);

export function familyOf({ settings, dataFiles = [], expected }: TestCase): string {
  const { args = [], compare, checkerArgs, writes = {}, exit } = settings;
  const names = [dataFiles.map(({ path }) => path), Object.keys(writes)];
  return JSON.stringify([args.filter(isOption), args.length > 0, names, compare, checkerArgs, exit, !expected]);
}

/** Options and the names of files stay as they are, and where they are. */
function learnArguments(samples: string[][], model: TestCase, hints: Hints): Part[] {
  const names = [...(model.dataFiles ?? []).map(({ path }) => path), ...Object.keys(model.settings.writes ?? {})];
  const isKept = (word: string): boolean =>
    isOption(word) || word === '' || names.includes(word) || /\/|\.[a-z]/i.test(word);
  const layoutOf = (words: string[]): string =>
    words.some(isKept) ? JSON.stringify(words.map((word) => isKept(word) && word)) : String(words.length > 0);
  const learn = (alike: string[][], context: Context): Part[] => {
    if (!alike[0]!.some(isKept))
      return learnRow(alike, BETWEEN_ARGUMENTS, context) ?? learnList(alike, BETWEEN_ARGUMENTS, context, learnWords);
    const wordsAt = (at: number): string[] => alike.map((words) => words[at]!);
    const columns = alike[0]!.map((word, at) =>
      isKept(word) ? wordsAt(at).map(fixed) : learnWords(wordsAt(at), context),
    );
    return alike.map((_, sample) =>
      row(
        BETWEEN_ARGUMENTS,
        columns.map((column) => column[sample]!),
      ),
    );
  };
  return learnByKind(samples, layoutOf, { hints, counts: [] }, learn);
}

const sizeOf = ({ input, files }: Given): number => input.length + files.join('').length;

function learnFamily(members: readonly (Given & { model: TestCase })[], hints: Hints): Part[] {
  const { model, files } = members[0]!;
  const columns = [
    learnArguments(
      members.map(({ args }) => args),
      model,
      hints,
    ),
    learnTexts(
      members.map(({ input }) => input),
      hints,
    ),
    ...files.map((_, at) =>
      learnTexts(
        members.map((member) => member.files[at]!),
        hints,
      ),
    ),
  ];
  for (const column of columns) learnHabits(column, hints);
  return members.map((_, at) =>
    row(
      '',
      columns.map((column) => column[at]!),
    ),
  );
}

/** A draft for each example, in order. The largest are too much to learn from, and `isLearnt` is false for them. */
export function learnDrafts(
  examples: readonly (Given & { model: TestCase })[],
  hints: Hints,
): (Draft & { isLearnt: boolean })[] {
  let room = MOST_LEARNT;
  const small = examples
    .toSorted((a, b) => sizeOf(a) - sizeOf(b))
    .filter((example) => sizeOf(example) <= LONGEST_LEARNT && (room -= sizeOf(example)) >= 0);
  const roots = new Map<Given, Part>();
  for (const members of groupBy(small, ({ model }) => familyOf(model)).values())
    learnFamily(members, hints).forEach((root, at) => roots.set(members[at]!, root));
  const asItIs = ({ args, input, files }: Given): Part =>
    row('', [row(BETWEEN_ARGUMENTS, args.map(fixed)), fixed(input), ...files.map(fixed)]);
  return examples.map((example) => ({
    model: example.model,
    root: roots.get(example) ?? asItIs(example),
    isLearnt: roots.has(example),
  }));
}
