import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../src/package-root';

export interface Contender {
  argv: string[];
  /** Throws unless the run did all of its work, and gave the right verdicts. */
  check: (stdout: string) => void;
  /** Not timed. */
  before?: () => void;
}

export const prints = (pattern: RegExp) => (stdout: string) => {
  if (!pattern.test(stdout)) throw new Error(`it did not print ${pattern}`);
};

export const allPass = (count: number) => prints(new RegExp(`^${count} passed, 0 failed$`, 'm'));

export function gradeRun(check: Contender['check'], ...args: string[]): Contender {
  return { argv: [process.execPath, join(PACKAGE_ROOT, 'bin', 'grade.js'), ...args], check };
}

export function withEmptyCache(contender: Contender): Contender {
  return { ...contender, before: () => rmSync(process.env.GRADE_CACHE_DIR!, { recursive: true, force: true }) };
}

export function secondsOf({ argv: [command, ...args], check, before }: Contender, env = process.env): number {
  before?.();
  const start = performance.now();
  const { stdout, stderr } = spawnSync(command!, args, { encoding: 'utf8', env, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  try {
    check(stdout);
  } catch (cause) {
    throw new Error(`${args.join(' ')} went wrong:\n${stdout.slice(-800)}${stderr.slice(-800)}`, { cause });
  }
  return seconds;
}

/** The median time of each. They take turns, so that a busy spell slows them alike. */
export function race<T extends Contender[]>(rounds: number, ...contenders: T): { [K in keyof T]: number } {
  const times = Array.from({ length: rounds }, () => contenders.map((contender) => secondsOf(contender)));
  const medians = contenders.map((_, at) => times.map((round) => round[at]!).sort((a, b) => a - b)[rounds >> 1]!);
  return medians as { [K in keyof T]: number };
}

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  /** The peak resident memory. */
  megabytes: number;
}

/** What a Node program's own process used. */
export function usageOf(contender: Contender): Usage {
  const preload = `--require "${join(__dirname, 'usage.js')}"`;
  rmSync('usage.json', { force: true });
  const seconds = secondsOf(contender, { ...process.env, NODE_OPTIONS: preload, USAGE_FILE: 'usage.json' });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync('usage.json', 'utf8')) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}
