// The code of native/preload, which is loaded into a student's program from outside.
import { copyFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest } from '../../files/digest';
import { type Language, languageNamed } from '../../languages/table';
import type { Machine } from '../machine';
import { digestNative, nativeFolder } from '../native';
import { compileOurOwn, CPP, requireCompiler } from './compiler';
import { type Environment, joinEnvironments } from './environment';
import { ignoreUserError } from './tools';

const SCRIPTS = ['sitecustomize.py', 'seed.cjs'];
/** Once a loop is hot, the JVM would read the real clock directly, and not through the library that we replace. */
const JVM_ASKS_FOR_THE_TIME = '-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_nanoTime,_currentTimeMillis';

const sourceOf = (name: string): string => join(nativeFolder('preload'), name);

/** A cached folder of our own files that jobs can read. `make` fills it with the files in `names`. */
export function shownFolder(
  machine: Machine,
  key: string,
  names: string[],
  make: (folder: string) => Promise<void> | void,
): Promise<string> {
  return machine.once(`folder ${key}`, async () => {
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

/** The path of a library that is built from one of our files. Absent without Linux and a compiler. */
export async function libraryToPreload(source: string, machine: Machine): Promise<string | undefined> {
  const compilerFor = (language: Language) => requireCompiler(language, machine).catch(ignoreUserError);
  const dialect = source.endsWith('.c') ? 'c' : 'c++';
  const compiler =
    process.platform === 'linux' && ((await compilerFor(CPP)) ?? (await compilerFor(languageNamed(dialect)!)));
  if (!compiler) return undefined;
  const library = `grade-${source.replace(/\..*/, '')}.so`;
  // A sanitiser named in CXX is meant for students' code.
  const flags = ['-shared', '-fPIC', '-O1', '-w', '-fno-sanitize=all', '-Wl,--as-needed', '-x', dialect];
  const folder = await shownFolder(machine, `${source} ${compiler.tool.stamp}`, [library], (into) =>
    compileOurOwn(compiler, [...flags, sourceOf(source), '-o', library, '-ldl'], into),
  );
  return join(folder, library);
}

/** The variables that load such a library into every process. */
export async function preloading(source: string, machine: Machine): Promise<Environment | undefined> {
  const path = await libraryToPreload(source, machine);
  if (path === undefined) return undefined;
  // LD_PRELOAD cannot hold a path with a space. The address sanitiser would refuse to be loaded second.
  return { LD_LIBRARY_PATH: dirname(path), LD_PRELOAD: basename(path), ASAN_OPTIONS: 'verify_asan_link_order=0' };
}

/** Makes random numbers and clocks repeat, in whichever language a job turns out to be. */
export async function seedEnvironment(seed: number, machine: Machine): Promise<Environment> {
  const scripts = await scriptsFolder(machine);
  return joinEnvironments(await preloading('seed.c', machine), {
    GRADE_SEED: String(seed),
    PYTHONPATH: scripts,
    NODE_OPTIONS: `--require ${JSON.stringify(join(scripts, 'seed.cjs'))}`,
    JAVA_TOOL_OPTIONS: JVM_ASKS_FOR_THE_TIME,
  });
}
