// Makes a class of C++ submissions of about 800 lines, some of which are disguised copies. Honest students solve the
// same task: for most steps they pick from the same few statements, some of which are far more popular than others.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FUNCTIONS = 27;
const STARTER_FUNCTIONS = 4;
const STEPS = 9;
const WAYS = 5;
const OWN_INVENTION = 0.2;

/** A statement's names are `@0` to `@4`, until a student's style names them. */
type Statement = string | { heading: string; body: string[] };
type Program = Statement[][];

export const DISGUISES = ['renamed', 'reordered', 'padded', 'a third'] as const;
export interface Copy {
  students: [string, string];
  disguise: (typeof DISGUISES)[number];
}

let state = 1;
const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const below = (limit: number): number => Math.floor(random() * limit);
const oneOf = (words: string): string => words.split(' ')[below(words.split(' ').length)]!;
const times = <T>(length: number, make: (at: number) => T): T[] => Array.from({ length }, (_, at) => make(at));

const name = (): string => `@${below(5)}`;
const operand = (): string => [name, name, () => `table[${name()}]`, () => oneOf('0 1 1 2 10 100')][below(4)]!();
const expression = (): string =>
  times(1 + below(3), operand).reduce((all, next) => `${all} ${oneOf('+ - * %')} ${next}`);
const test = (): string => `${name()} ${oneOf('< > == != <=')} ${expression()}`;
const simple = (): string =>
  random() < 0.2 ? `cout << ${expression()} << endl;` : `${name()} ${oneOf('= = += -=')} ${expression()};`;

function statement(): Statement {
  const counter = name();
  const headings = [
    `if (${test()})`,
    `while (${test()})`,
    `for (${counter} = 0; ${counter} < ${operand()}; ${counter}++)`,
  ];
  return random() < 0.45 ? simple() : { heading: headings[below(3)]!, body: times(1 + below(2), simple) };
}

/** Each student has their own names, indentation, braces and comments. */
function textOf(program: Program): string {
  const names = times(5, (at) => oneOf('count total row value left index sum step') + 'abcde'[at]!);
  const [indent, brace, omitsBraces] = [oneOf('2 4 8'), random() < 0.5 ? ' {' : '\n{', random() < 0.3];
  const margin = ' '.repeat(Number(indent));
  const linesOf = (each: Statement): string[] => {
    const comment = random() < 0.1 ? [`// step ${below(99)}`] : [];
    if (typeof each === 'string') return [...comment, each];
    const body = each.body.map((line) => margin + line);
    const isBare = omitsBraces && body.length === 1;
    return [...comment, ...(isBare ? [each.heading, ...body] : [...(each.heading + brace).split('\n'), ...body, '}'])];
  };
  const functions = program.map((body, at) => {
    const lines = ['int @2 = 0, @3 = 0, @4 = 0;', ...body.flatMap(linesOf), 'return @2;'];
    return `int ${oneOf('find count solve')}${at}(int table[], int @0, int @1)${brace}\n${margin}${lines.join(`\n${margin}`)}\n}\n`;
  });
  const text = `#include <iostream>\nusing namespace std;\n\n${functions.join('\n')}`;
  return text.replace(/@(\d)/g, (_, index: string) => names[Number(index)]!);
}

/** Writes `class/STUDENT/main.cpp` and `starter/main.cpp`. One student in ten has copied from the one before. */
export function writeCopiedClass(folder: string, size: number): Copy[] {
  state = 1;
  const starter = times(STARTER_FUNCTIONS, () => times(STEPS, statement));
  const usual = times(FUNCTIONS - STARTER_FUNCTIONS, () => times(STEPS, () => times(WAYS, statement)));
  const step = (ways: Statement[]): Statement =>
    random() < OWN_INVENTION ? statement() : ways[Math.floor(random() ** 2 * WAYS)]!;
  const honest = (): Program => usual.map((steps) => steps.map(step));
  const shuffled = (program: Program): Program =>
    program
      .map((body) => ({ body, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ body }) => body);
  const disguised: Record<Copy['disguise'], (original: Program) => Program> = {
    renamed: (original) => original,
    reordered: shuffled,
    padded: (original) =>
      shuffled(original.map((body) => body.flatMap((each) => (random() < 0.4 ? [each, simple()] : [each])))),
    'a third': (original) => honest().map((own, at) => (at % 3 === 0 ? original[at]! : own)),
  };
  const write = (path: string, program: Program): void => {
    mkdirSync(join(folder, path), { recursive: true });
    writeFileSync(join(folder, path, 'main.cpp'), textOf([...starter, ...program]));
  };

  write('starter', []);
  const copies: Copy[] = [];
  const nameOf = (index: number): string => `student${String(index).padStart(4, '0')}`;
  for (let index = 0, program: Program = []; index < size; index++) {
    const disguise = index % 10 === 9 ? DISGUISES[copies.length % DISGUISES.length] : undefined;
    if (disguise) copies.push({ students: [nameOf(index - 1), nameOf(index)], disguise });
    program = disguise ? disguised[disguise](program) : honest();
    write(join('class', nameOf(index)), program);
  }
  return copies;
}
