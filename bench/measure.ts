import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../src/package-root';

export interface Contender {
  argv: string[];
  /** A run counts only if its stdout shows that it did the work. */
  proof: RegExp;
  /** Not timed. */
  before?: () => void;
}

export const BARE_NODE: Contender = { argv: [process.execPath, '-e', '0'], proof: /^$/ };

export function gradeRun(proof: RegExp, ...args: string[]): Contender {
  return { argv: [process.execPath, join(PACKAGE_ROOT, 'bin', 'grade.js'), ...args], proof };
}

export function shellRun(proof: RegExp, script: string): Contender {
  return { argv: ['sh', '-c', script], proof };
}

export function secondsOf({ argv: [command, ...args], proof, before }: Contender, env = process.env): number {
  before?.();
  const start = performance.now();
  const { stdout, stderr } = spawnSync(command!, args, { encoding: 'utf8', env, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  if (!proof.test(stdout)) throw new Error(`${args.join(' ')} did not print ${proof}:\n${stdout.slice(-800)}${stderr}`);
  return seconds;
}

/** The median time of each. They take turns, so that a busy spell slows them alike. */
export function race<T extends Contender[]>(rounds: number, ...contenders: T): { [K in keyof T]: number } {
  const times = Array.from({ length: rounds }, () => contenders.map((contender) => secondsOf(contender)));
  const medians = contenders.map((_, at) => times.map((round) => round[at]!).sort((a, b) => a - b)[rounds >> 1]!);
  return medians as { [K in keyof T]: number };
}

export interface Usage {
  cpuSeconds: number;
  /** The peak resident memory. */
  megabytes: number;
}

/** What a Node program's own process used. `run` starts it with the environment that it is given. */
export function usageOf(run: (env: NodeJS.ProcessEnv) => unknown): Usage {
  run({ ...process.env, NODE_OPTIONS: `--require "${join(__dirname, 'usage.js')}"`, USAGE_FILE: 'usage.json' });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync('usage.json', 'utf8')) as NodeJS.ResourceUsage;
  return { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

export const peakMegabytes = (contender: Contender): number => usageOf((env) => secondsOf(contender, env)).megabytes;
