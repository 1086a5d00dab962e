// Flags that make a C++ build faster and leave its program the same.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../errors';
import { compileOurOwn } from '../compiler';
import type { Machine } from '../machine';
import { oncePerMachine } from './once';
import { shownFolder } from './preloads';
import type { Source } from './source';
import { findTool, type Tool } from './toolchain';

export interface QuickBuild {
  compiler: Tool;
  flags: string[];
  dialect: 'c' | 'c++';
  units: Source[];
  machine: Machine;
}

const HEADER = 'standard.h';
/** These may come in any order. Another library's header may define a macro that changes those after it. */
const STANDARD_HEADER =
  /^(?:[a-z_]+|(?:bits\/stdc\+\+|std(?:io|lib|int|def)|string|math|time|ctype|limits|float|assert)\.h)$/;
/** Those that take long to compile. The others are left to the student's own lines. */
const SLOW_HEADERS =
  /^(?:bits\/stdc\+\+\.h|(?:i|o|io|f|s)stream|iomanip|string|vector|(?:unordered_)?(?:map|set)|algorithm|queue|deque|stack|list|array|bitset|memory|functional|numeric|random|chrono|thread|regex|cmath|complex|iterator|tuple)$/;
/** With one of these, `<vector>` may not be the standard's. */
const CHANGES_HEADERS = /^-(?:I|i|nostdinc|x$|@)/;
/** Precompiling costs what three builds save by it, or a dozen that already have their slowest header precompiled. */
const ASKS_WHEN_MOST_ASK = 3;
const ASKS_OTHERWISE = 12;
/** Each takes longer to compile than all that students usually include beside it. */
const SLOWEST_HEADERS = ['bits/stdc++.h', 'iostream'];
const MOST_HEADERS = 6;

/** The slow standard headers that a file includes before it says anything else, and so before any macro of its own. */
export function leadingHeaders({ codeAndStrings }: Source): string[] {
  const headers: string[] = [];
  for (const line of codeAndStrings.split('\n')) {
    const name = /^\s*#\s*include\s*<([\w/+.]+)>\s*$/.exec(line)?.[1];
    if (name !== undefined && STANDARD_HEADER.test(name)) headers.push(name);
    else if (line.trim() !== '') break;
  }
  return [...new Set(headers.filter((name) => SLOW_HEADERS.test(name)))].sort();
}

const common = (sets: string[][]): string[] => sets.reduce((a, b) => a.filter((name) => b.includes(name)));

interface Precompiled {
  headers: string[];
  /** Absent until it is ready, and if it cannot be made. */
  path?: string;
}

function bestAmong(all: readonly Precompiled[], wanted: string[]): Precompiled | undefined {
  const usable = all.filter(({ headers }) => headers.every((name) => wanted.includes(name)));
  return usable.sort((a, b) => b.headers.length - a.headers.length)[0];
}

/** The precompiled headers of one compiler and its flags. A build gets only headers that it includes anyway. */
class HeaderStore {
  private readonly made: Precompiled[] = [];
  private readonly asked: string[][] = [];

  constructor(private readonly build: Pick<QuickBuild, 'compiler' | 'flags' | 'machine'>) {}

  /** Only the build that makes a header waits for it, so that the other processors stay busy. */
  async pathFor(wanted: string[]): Promise<string | undefined> {
    this.asked.push(wanted);
    const headers = this.worthMaking(wanted);
    if (headers) {
      const precompiled: Precompiled = { headers };
      this.made.push(precompiled);
      precompiled.path = await this.make(headers);
    }
    const ready = this.made.filter(({ path }) => path !== undefined);
    return bestAmong(ready, wanted)?.path;
  }

  private servedOf(wanted: string[]): number {
    return bestAmong(this.made, wanted)?.headers.length ?? 0;
  }

  private worthMaking(wanted: string[]): string[] | undefined {
    if (this.made.length >= MOST_HEADERS) return undefined;
    const served = this.servedOf(wanted);
    // Students' sets of headers differ, so the first that is made is one that as many as possible can use.
    const slowest = served === 0 ? SLOWEST_HEADERS.find((name) => wanted.includes(name)) : undefined;
    const offered = slowest === undefined ? wanted : [slowest];
    const gainers = this.asked
      .filter((other) => this.servedOf(other) <= served && common([offered, other]).length > served)
      .sort((a, b) => common([offered, b]).length - common([offered, a]).length);
    const needed = served === 0 && 2 * gainers.length > this.asked.length ? ASKS_WHEN_MOST_ASK : ASKS_OTHERWISE;
    const headers = common([offered, ...gainers.slice(0, needed)]);
    return gainers.length >= needed && headers.length > served ? headers : undefined;
  }

  private async make(headers: string[]): Promise<string | undefined> {
    const { compiler, flags, machine } = this.build;
    const text = headers.map((name) => `#include <${name}>\n`).join('');
    try {
      const folder = await shownFolder(
        machine,
        JSON.stringify([compiler.stamp, flags, text]),
        [HEADER, `${HEADER}.gch`],
        (into) => {
          writeFileSync(join(into, HEADER), text);
          return compileOurOwn(
            [compiler.path, ...flags],
            ['-pthread', '-x', 'c++-header', HEADER, '-o', `${HEADER}.gch`],
            into,
          );
        },
      );
      return join(folder, HEADER);
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}

export async function quickFlags(build: QuickBuild): Promise<string[]> {
  const { compiler, flags, dialect, units, machine } = build;
  if (dialect === 'c') return [];
  const wanted = flags.some((flag) => CHANGES_HEADERS.test(flag)) ? [] : common(units.map(leadingHeaders));
  const store = oncePerMachine(machine, `headers ${compiler.path} ${flags.join(' ')}`, () => new HeaderStore(build));
  const header = wanted.length > 0 ? await store.pathFor(wanted) : undefined;
  // Most of a small program's link is reading libstdc++'s symbols, which gold does in a third of the time.
  const linker = (await findTool('ld.gold', machine)) ? ['-fuse-ld=gold'] : [];
  return [...(header === undefined ? [] : ['-include', header]), ...linker];
}
