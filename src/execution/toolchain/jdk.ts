// Starting javac and the JVM quickly, with no change to what they do.
import { execFile } from 'node:child_process';
import { realpathSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { ProgramFile, Run } from '../../model/program';
import { BUILD_LIMITS, BUILD_RUNNER, buildJob, runCompiler } from '../building';
import type { Machine } from '../machine';
import { nativeFolder } from '../native';
import { isPlainAsked } from '../plain';
import { IS_WINDOWS } from '../process/programs';
import { JavacServer } from './javac-server';
import { shownFolder } from './preloads';
import { jvmFlags } from './runtimes';
import { environmentOf, type Tool } from './tools';

const ARCHIVE = 'classes.jsa';
const SERVER = 'GradeJavac';
/** javac ends before the optimising compiler would pay for itself. */
const QUICK_JAVAC = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];
/** Otherwise a quarter of a short program's time goes on compiling methods that it will hardly call again. */
const LATER_COMPILING = '-XX:CompileThresholdScaling=3';
/** Otherwise a program's first `+` of strings takes longer than the JVM's start. */
const PLAIN_CONCATENATION = '-XDstringConcat=inline';
/** An annotation processor among the student's files would run inside the compiler. */
const NO_PROCESSORS = '-proc:none';
/** So would a plugin, whatever `-proc` says, unless plugins are looked for on an empty path. */
const NO_PLUGINS = ['-processorpath', delimiter];
/** A word that loads no code into javac, sends no file elsewhere, and means nothing to its launcher. */
const ORDINARY_FLAG =
  /^(?:[^-@*][^*]*|-(?:cp|classpath|g|Xlint|Xdiags|Xmax\w+|Werror|nowarn|deprecation|parameters|encoding|source|target|-release|-enable-preview)(?:[:=].*)?)$/;
/** Well under a build's limit, so that only plain javac ever finds a source too large or too deeply nested. */
const SERVER_MEMORY_MIB = 512;

async function makeArchive(java: Tool, folder: string): Promise<void> {
  const run = (...args: string[]) => promisify(execFile)(java.path, args, { cwd: folder, timeout: 300_000 });
  const sourceOf = (name: string): string => join(nativeFolder('preload'), `${name}.java`);
  const list = 'classes.txt';
  await run(...QUICK_JAVAC, `-XX:DumpLoadedClassList=${list}`, sourceOf('WarmUp'), '-d', '.', sourceOf(SERVER));
  // Only under G1 does an archive hold objects as well, which is most of what it saves.
  await run(
    '-Xshare:dump',
    '-XX:+UseG1GC',
    '-Xmx128m',
    `-XX:SharedClassListFile=${list}`,
    `-XX:SharedArchiveFile=${ARCHIVE}`,
  );
  rmSync(join(folder, list));
}

/** The folder with the archive and the server's class. Absent if they cannot be made. */
function archiveFolder(java: Tool, machine: Machine): Promise<string | undefined> {
  const names = [ARCHIVE, `${SERVER}.class`];
  return shownFolder(machine, `archive ${java.stamp}`, names, (into) => makeArchive(java, into)).catch(() => undefined);
}

/** Flags that make a JVM's start cheaper. Where an archive can be made, the JDK's common classes are loaded from it. */
export async function quickStartFlags(java: Tool, machine: Machine): Promise<string[]> {
  const folder = await archiveFolder(java, machine);
  // A JVM that rejects an archive goes on without it, but would log that on stdout.
  const archive = folder === undefined ? [] : [`-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`, '-Xlog:disable'];
  return isPlainAsked() ? archive : [...archive, LATER_COMPILING];
}

/** Absent if the build is left to plain javac. */
async function runOnServer(args: string[], files: readonly ProgramFile[], tools: readonly Tool[], machine: Machine) {
  const java = tools[1]!;
  const folder = await archiveFolder(java, machine);
  const isOneJdk = new Set(tools.map(({ path }) => dirname(realpathSync(path)))).size === 1;
  if (folder === undefined || !isOneJdk || IS_WINDOWS || files.some(({ isLink }) => isLink)) return undefined;
  const argv = [
    ...[java.path, ...jvmFlags({ ...BUILD_LIMITS, memoryMib: SERVER_MEMORY_MIB }), ...QUICK_JAVAC],
    ...(await quickStartFlags(java, machine)),
    ...['-XX:+DisableAttachMechanism', '--add-opens=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED'],
    ...['-cp', folder, SERVER],
  ];
  const server = buildJob(argv, [], environmentOf(tools, machine));
  const pool = machine.sharedPool(BUILD_RUNNER, `javac ${java.stamp}`, (runner) => new JavacServer(runner, server));
  const run = await pool.run(buildJob(args, files));
  return run.ending === 'exit' ? run : undefined;
}

/** `flags` are those of `args` that do not come from the table of languages. `tools` are javac and java. */
export async function runJavac(
  args: readonly string[],
  flags: readonly string[],
  files: readonly ProgramFile[],
  tools: readonly Tool[],
  machine: Machine,
): Promise<Run> {
  const isOrdinary = flags.every((flag) => ORDINARY_FLAG.test(flag));
  const all = [PLAIN_CONCATENATION, NO_PROCESSORS, ...(isOrdinary ? NO_PLUGINS : []), ...args];
  const served = isOrdinary && !isPlainAsked() && (await runOnServer(all, files, tools, machine));
  if (served) return served;
  const forJvm = [...jvmFlags(BUILD_LIMITS), ...QUICK_JAVAC, ...(await quickStartFlags(tools[1]!, machine))];
  const argv = [tools[0]!.path, ...forJvm.map((flag) => `-J${flag}`), ...all];
  return runCompiler(machine, argv, files, environmentOf(tools, machine));
}
