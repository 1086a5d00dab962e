import { join } from 'node:path';
import { UserError } from '../errors';
import { digest } from '../files/digest';
import type { Slots } from './slots';
import { Compiler, digestNative, nativeFolder } from './compiler';
import type { Cache } from './cache';
import type { RunnerOptions } from './process/job';
import { RunnerPool } from './process/pool';
import { portableRunner } from './process/portable-runner';
import { findProgram, stampOf } from './process/programs';
import { Sandbox } from './process/sandbox';
import { SupervisedRunner } from './process/supervised-runner';

export interface MachineOptions {
  sandbox: 'required' | 'wanted' | 'off';
  /** Extra folders that the sandbox shows. */
  allowed: string[];
  /** What students' code must not see. */
  secrets: string[];
  cache: Cache;
  slots: Slots;
  warn: (message: string) => void;
}

async function buildSupervisor(cache: Cache): Promise<string> {
  if (process.platform !== 'linux') throw new UserError('this is not Linux');
  const compiler = Compiler.require('the supervisor');
  const key = digest('supervisor', digestNative('supervisor'), stampOf(compiler.argv[0]), ...compiler.argv);
  const source = join(nativeFolder('supervisor'), 'supervisor.c');
  // A sanitiser named in CXX is meant for students' code.
  const flags = ['-x', 'c', '-w', '-fno-sanitize=all', '-Wl,--as-needed'];
  const folder = await cache.tools(key, ['supervisor'], (into) =>
    compiler.compile([...flags, source, '-o', 'supervisor'], into),
  );
  return join(folder, 'supervisor');
}

async function openSandbox(supervisor: string, { allowed, secrets }: MachineOptions): Promise<Sandbox> {
  const bubblewrap = findProgram('bwrap');
  if (!bubblewrap) throw new UserError('bubblewrap is not installed ("sudo apt install bubblewrap")');
  const sandbox = new Sandbox(bubblewrap, { allowed, secrets, compiler: Compiler.find()?.paths ?? [] });
  try {
    await (await SupervisedRunner.start(supervisor, { isBuild: true }, sandbox)).close();
    return sandbox;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      `bubblewrap, which must be 0.7 or later and allowed to make namespaces, says: ${error.message}`,
    );
  }
}

async function orWhyNot<T>(attempt: Promise<T>): Promise<T | UserError> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** The best way that this machine has of running other people's programs. */
export class Machine {
  private readonly sharedPools = new Map<string, RunnerPool>();

  private constructor(
    private readonly options: MachineOptions,
    private readonly supervisor?: string,
    private readonly sandbox?: Sandbox,
  ) {}

  static async open(options: MachineOptions): Promise<Machine> {
    const supervisor = await orWhyNot(buildSupervisor(options.cache));
    const isSupervised = typeof supervisor === 'string';
    if (options.sandbox !== 'off') {
      const sandbox = isSupervised ? await orWhyNot(openSandbox(supervisor, options)) : supervisor;
      if (sandbox instanceof Sandbox) return new Machine(options, supervisor as string, sandbox);
      const missing = `there is no bubblewrap sandbox: ${sandbox.message}`;
      if (options.sandbox === 'required') {
        throw new UserError(`${missing}\nTo let students' code run with all your rights, give --no-sandbox.`);
      }
      options.warn(`${missing}\nThe submission runs with all your rights.`);
    }
    if (isSupervised) return new Machine(options, supervisor);
    options.warn(`memory and process limits are off, and CPU time is limited in whole seconds: ${supervisor.message}`);
    return new Machine(options);
  }

  get cache(): Cache {
    return this.options.cache;
  }

  /** Where a job looks for its commands. */
  get searchPath(): string | undefined {
    return (this.sandbox?.environment ?? process.env).PATH;
  }

  /** Whether a job can see a file. */
  shows(path: string): boolean {
    return this.sandbox?.shows(path) ?? true;
  }

  /** For cache keys: a program may act differently under each way of running it. */
  get identity(): string {
    return JSON.stringify([
      process.platform,
      process.arch,
      this.supervisor && digestNative('supervisor'),
      this.sandbox && this.options.allowed,
      this.searchPath,
    ]);
  }

  /** A pool that lasts until the machine is closed. */
  sharedPool(options: RunnerOptions): RunnerPool {
    const key = JSON.stringify(options);
    if (!this.sharedPools.has(key)) this.sharedPools.set(key, this.pool(options));
    return this.sharedPools.get(key)!;
  }

  async close(): Promise<void> {
    await Promise.all([...this.sharedPools.values()].map((pool) => pool.close()));
    this.cache.close();
  }

  pool(options: RunnerOptions): RunnerPool {
    const { supervisor, sandbox } = this;
    const start = async () =>
      supervisor ? SupervisedRunner.start(supervisor, options, sandbox) : portableRunner(options);
    return new RunnerPool(start, this.options.slots);
  }
}
