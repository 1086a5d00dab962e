import { join } from 'node:path';
import type { Machine } from '../machine';
import { type Environment, joinEnvironments } from './environment';
import { preloading, scriptsFolder } from './preloads';

/** Once a loop is hot, the JVM would read the real clock without asking the library that we replace. */
const ASK_FOR_THE_TIME = '-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_nanoTime,_currentTimeMillis';

/** Makes random numbers and clocks repeat, in whichever language a job turns out to be. */
export async function seedEnvironment(seed: number, machine: Machine): Promise<Environment> {
  const scripts = await scriptsFolder(machine);
  return joinEnvironments(await preloading('seed.c', machine), {
    GRADE_SEED: String(seed),
    PYTHONPATH: scripts,
    NODE_OPTIONS: `--require ${JSON.stringify(join(scripts, 'seed.cjs'))}`,
    JAVA_TOOL_OPTIONS: ASK_FOR_THE_TIME,
  });
}
