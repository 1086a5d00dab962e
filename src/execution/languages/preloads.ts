// The code of native/preload, which is loaded into a student's program from outside.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../files/digest';
import { Compiler, digestNative, nativeFolder } from '../compiler';
import type { Machine } from '../machine';
import { stampOf } from '../process/programs';
import type { Environment } from './environment';
import { oncePerMachine } from './once';

const SCRIPTS = ['sitecustomize.py', 'seed.cjs'];

const sourceOf = (name: string): string => join(nativeFolder('preload'), name);

/** A folder of our own files that jobs can read. */
export function shownFolder(
  machine: Machine,
  key: string,
  names: string[],
  make: (folder: string) => Promise<void> | void,
): Promise<string> {
  return oncePerMachine(machine, `folder ${key}`, async () => {
    const folder = await machine.cache.tools(digest(key, digestNative('preload')), names, async (into) => make(into));
    machine.show([folder]);
    return folder;
  });
}

export function scriptsFolder(machine: Machine): Promise<string> {
  return shownFolder(machine, 'scripts', SCRIPTS, (folder) => {
    for (const name of SCRIPTS) copyFileSync(sourceOf(name), join(folder, name));
  });
}

/** Has the loader put a library into every process. Absent where that cannot be done. */
export async function preloading(source: string, machine: Machine): Promise<Environment | undefined> {
  const compiler = oncePerMachine(machine, 'compiler', () => Compiler.find());
  if (process.platform !== 'linux' || !compiler) return undefined;
  const library = `grade-${source.replace(/\..*/, '')}.so`;
  const dialect = source.endsWith('.c') ? 'c' : 'c++';
  // A sanitiser named in CXX is meant for students' code.
  const flags = ['-shared', '-fPIC', '-O1', '-w', '-fno-sanitize=all', '-Wl,--as-needed', '-x', dialect];
  const folder = await shownFolder(machine, `${source} ${stampOf(compiler.argv[0])}`, [library], (into) =>
    compiler.compile([...flags, sourceOf(source), '-o', library, '-ldl'], into),
  );
  // LD_PRELOAD cannot hold a path with a space. The address sanitiser would refuse to be loaded second.
  return { LD_LIBRARY_PATH: folder, LD_PRELOAD: library, ASAN_OPTIONS: 'verify_asan_link_order=0' };
}
