import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../../files/digest';
import type { Cache } from '../../../execution/cache';
import { type Compiler, digestNative, nativeFolder } from '../../../execution/compiler';

export const STANDARD = '-std=c++11';

export const kitSource = (name: string): string => join(nativeFolder('dragon'), name);

export const kitKey = (compiler: Compiler): string =>
  digest('kit', compiler.identify(), digestNative('dragon'), STANDARD);

/** The folder of what every dragon build shares: main.h, precompiled too, and our driver. */
export function dragonKit(compiler: Compiler, key: string, cache: Cache): Promise<string> {
  return cache.tools(key, ['main.h', 'main.h.gch', 'calls.cpp', 'driver.o'], async (folder) => {
    for (const name of ['main.h', 'calls.cpp']) copyFileSync(kitSource(name), join(folder, name));
    await Promise.all([
      compiler.compile([STANDARD, '-x', 'c++-header', kitSource('main.h'), '-o', 'main.h.gch'], folder),
      compiler.compile([STANDARD, '-c', kitSource('driver.cpp'), '-o', 'driver.o'], folder),
    ]);
  });
}
