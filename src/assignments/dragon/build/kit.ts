import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cache } from '../../../execution/cache';
import { Compiler, digestNative, nativeFolder } from '../../../execution/compiler';
import { digest } from '../../../files/digest';

export const STANDARD = '-std=c++11';

export const kitSource = (name: string): string => join(nativeFolder('dragon'), name);

/** What every dragon build shares: main.h, precompiled too, and our driver. */
export class Kit {
  private static readonly byCache = new WeakMap<Cache, Kit>();
  readonly key: string;

  private constructor(
    readonly compiler: Compiler,
    private readonly cache: Cache,
  ) {
    this.key = digest('kit', compiler.identify(), digestNative('dragon'), STANDARD);
  }

  /** There is one for each run, as working out its key starts the compiler. Throws `UserError` when there is none. */
  static for(cache: Cache): Kit {
    if (!Kit.byCache.has(cache)) Kit.byCache.set(cache, new Kit(Compiler.require('building a submission'), cache));
    return Kit.byCache.get(cache)!;
  }

  /** A precompiled header serves only builds with its own flags, so each set has a folder, made when first asked for. */
  folder(flags: readonly string[] = []): Promise<string> {
    const names = ['main.h', 'main.h.gch', 'calls.cpp', 'driver.o'];
    return this.cache.tools(digest(this.key, ...flags), names, async (folder) => {
      for (const name of ['main.h', 'calls.cpp']) copyFileSync(kitSource(name), join(folder, name));
      const compile = (...args: string[]) => this.compiler.compile([STANDARD, ...flags, ...args], folder);
      await Promise.all([
        compile('-x', 'c++-header', kitSource('main.h'), '-o', 'main.h.gch'),
        compile('-c', kitSource('driver.cpp'), '-o', 'driver.o'),
      ]);
    });
  }
}

/** The kit takes a second to make, which the rest of a run's set-up can overlap. Any fault shows when it is needed. */
export function startKit(cache: Cache): void {
  if (!Compiler.find()) return;
  Kit.for(cache)
    .folder()
    .catch(() => undefined);
}
