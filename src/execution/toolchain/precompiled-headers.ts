// Flags that make a C++ build faster and leave its program the same.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../errors';
import { isHeader, languageOf } from '../../languages/table';
import type { Purpose } from '../../model/program';
import type { Sources } from '../../model/sources';
import { withoutComments } from '../../syntax/c-text';
import type { Machine } from '../machine';
import { isPlainAsked } from '../plain';
import { type Compiler, CPP, fastLinkFlags, precompiledNames, precompileHeader } from './compiler';
import { shownFolder } from './preloads';

const HEADER = 'standard.h';
/** Standard headers may be included in any order. Any other may define a macro that changes those after it. */
const STANDARD_HEADER =
  /^(?:[a-z_]+|(?:bits\/stdc\+\+|std(?:io|lib|int|def)|string|math|time|ctype|limits|float|assert)\.h)$/;
/** Only these take long enough to be worth precompiling. */
const SLOW_HEADERS =
  /^(?:bits\/stdc\+\+\.h|(?:i|o|io|f|s)stream|iomanip|string|vector|(?:unordered_)?(?:map|set)|algorithm|queue|deque|stack|list|array|bitset|memory|functional|numeric|random|chrono|thread|regex|cmath|complex|iterator|tuple)$/;
/** Flags with which `<vector>` may not be the standard library's. */
const CHANGES_HEADERS = /^-(?:I|i|nostdinc|x$|@)/;
/** About how long a header takes to parse, where `<vector>` takes 1. */
const PARSE_TIMES: Record<string, number> = { 'bits/stdc++.h': 32, regex: 12, iostream: 5 };
/** Precompiling some headers takes about this many times as long as parsing them. */
const PRECOMPILE_FACTOR = 4.5;
const MOST_PRECOMPILED = 6;
/** This many builds show well enough what the rest will include. */
const SAMPLE_SIZE = 60;

/** The slow standard headers at the very top of a file, where none of its own macros can change them. */
export function leadingHeaders(text: string): string[] {
  const headers: string[] = [];
  for (const line of withoutComments(text).replaceAll('\0', '').split('\n')) {
    const name = /^\s*#\s*include\s*<([\w/+.]+)>\s*$/.exec(line)?.[1];
    if (name !== undefined && STANDARD_HEADER.test(name)) headers.push(name);
    else if (line.trim() !== '') break;
  }
  return [...new Set(headers.filter((name) => SLOW_HEADERS.test(name)))].sort();
}

const common = (sets: string[][]): string[] => sets.reduce((a, b) => a.filter((name) => b.includes(name)));

const holdsAll = (wanted: string[], headers: string[]): boolean => headers.every((name) => wanted.includes(name));
const parseTimeOf = (headers: string[] = []): number =>
  headers.reduce((sum, name) => sum + (PARSE_TIMES[name] ?? 1), 0);

/** A build gets only headers that it includes anyway, so that none can make up for a forgotten include. */
const bestFor = (wanted: string[], sets: readonly string[][]): string[] | undefined =>
  sets.filter((headers) => holdsAll(wanted, headers)).sort((a, b) => parseTimeOf(b) - parseTimeOf(a))[0];

/** The part of `wanted` that would save `builds` the most time beyond the sets already `made`, if any repays its making. */
export function worthMaking(wanted: string[], builds: readonly string[][], made: readonly string[][]) {
  const spared = builds.map((build) => parseTimeOf(bestFor(build, made)));
  function gainOf(headers: string[]): number {
    const time = parseTimeOf(headers);
    const savings = builds.map((build, at) => (holdsAll(build, headers) ? Math.max(0, time - spared[at]!) : 0));
    return savings.reduce((sum, each) => sum + each, -PRECOMPILE_FACTOR * time);
  }
  return [...wanted.map((name) => [name]), ...builds.map((build) => common([wanted, build]))]
    .map((headers) => ({ headers, gain: gainOf(headers) }))
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)[0]?.headers;
}

async function headersOfClass(students: AsyncIterable<Sources>): Promise<string[][]> {
  const builds: string[][] = [];
  for await (const { files } of students) {
    const units = files.filter(({ path }) => languageOf(path) === CPP && !isHeader(path));
    builds.push(units.length > 0 ? common(units.map(({ text = '' }) => leadingHeaders(text))) : []);
    if (builds.length === SAMPLE_SIZE) break;
  }
  return builds;
}

const classes = new WeakMap<Machine, AsyncIterable<Sources>>();

/** Lets the first builds of a class see what the later ones include. Nothing is read until some C++ must be built. */
export const expectClass = (students: AsyncIterable<Sources>, machine: Machine): void =>
  void classes.set(machine, students);

interface Precompiled {
  /** Gives nothing if it cannot be made. */
  path: Promise<string | undefined>;
  isReady: boolean;
  waiting: number;
}

/** The precompiled headers of one compiler and its flags. */
class HeaderStore {
  private readonly made = new Map<string[], Precompiled>();
  private asked: string[][] = [];

  constructor(
    private readonly compiler: Compiler,
    private readonly machine: Machine,
  ) {}

  /** Where no builds are `expected`, those so far stand for those to come. */
  async pathFor(wanted: string[], expected: readonly string[][]): Promise<string | undefined> {
    const { made } = this;
    this.asked = [...this.asked, wanted].slice(-SAMPLE_SIZE);
    const builds = this.asked.length > expected.length ? this.asked : expected;
    const headers = made.size < MOST_PRECOMPILED && worthMaking(wanted, builds, [...made.keys()]);
    if (headers) {
      const path = this.make(headers).finally(() => (made.get(headers)!.isReady = true));
      made.set(headers, { path, isReady: false, waiting: 0 });
    }
    // A class has one more student under way than there are processors. So one build can wait for a header beside the
    // build that makes it, and any other goes on without, to leave no processor idle.
    const open = [...made].filter(([, { isReady, waiting }]) => isReady || waiting < 2).map(([set]) => set);
    const best = made.get(bestFor(wanted, open) ?? []);
    if (best) best.waiting++;
    return best?.path;
  }

  private async make(headers: string[]): Promise<string | undefined> {
    const { compiler, machine } = this;
    const text = headers.map((name) => `#include <${name}>\n`).join('');
    try {
      const folder = await shownFolder(
        machine,
        JSON.stringify([compiler.tool.stamp, compiler.flags, text]),
        [HEADER, ...precompiledNames(HEADER)],
        (into) => {
          writeFileSync(join(into, HEADER), text);
          return precompileHeader({ ...compiler, flags: [...compiler.flags, '-pthread'] }, HEADER, into);
        },
      );
      return join(folder, HEADER);
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}

/** `units` are the texts of the C++ files that will be compiled. */
export async function quickFlags(
  compiler: Compiler,
  units: readonly string[],
  purpose: Purpose,
  machine: Machine,
): Promise<string[]> {
  const { tool, flags } = compiler;
  const linking = await fastLinkFlags(machine);
  const wanted = common(units.map(leadingHeaders));
  if (isPlainAsked() || wanted.length === 0 || flags.some((flag) => CHANGES_HEADERS.test(flag))) return linking;
  // Only a few students' failures need a build to explain them.
  const students = purpose !== 'explain' && classes.get(machine);
  const expected = students ? await machine.once('headers of the class', () => headersOfClass(students)) : [];
  const store = machine.once(`headers ${tool.path} ${flags.join(' ')}`, () => new HeaderStore(compiler, machine));
  const header = await store.pathFor(wanted, expected);
  return header === undefined ? linking : ['-include', header, ...linking];
}
