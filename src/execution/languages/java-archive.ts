import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { nativeFolder } from '../compiler';
import type { Machine } from '../machine';
import { shownFolder } from './preloads';
import type { Tool } from './toolchain';

const ARCHIVE = 'classes.jsa';
const LIST = 'classes.txt';
const QUIETLY = '-Xlog:disable';

async function makeArchive(java: Tool, folder: string): Promise<void> {
  const run = (...args: string[]) => promisify(execFile)(java.path, args, { cwd: folder, timeout: 300_000 });
  // Running a source file loads the compiler's classes too.
  await run('-XX:TieredStopAtLevel=1', `-XX:DumpLoadedClassList=${LIST}`, join(nativeFolder('preload'), 'WarmUp.java'));
  // Only under G1 does an archive hold objects as well, which is most of what it saves.
  await run(
    '-Xshare:dump',
    '-XX:+UseG1GC',
    '-Xmx128m',
    `-XX:SharedClassListFile=${LIST}`,
    `-XX:SharedArchiveFile=${ARCHIVE}`,
  );
  rmSync(join(folder, LIST));
}

/** Flags with which javac and a small program find the JDK's classes already loaded. A JVM may have no use for them. */
export async function archiveFlags(java: Tool, machine: Machine): Promise<string[]> {
  try {
    const folder = await shownFolder(machine, `archive ${java.stamp}`, [ARCHIVE], (into) => makeArchive(java, into));
    // A JVM that finds fault with an archive goes on without it, but says so on stdout.
    return [`-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`, QUIETLY];
  } catch {
    return [];
  }
}
