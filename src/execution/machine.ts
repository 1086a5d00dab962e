import { UserError } from '../errors';
import { MIB } from '../files/read';
import type { TemporaryFolder } from '../files/temporary';
import type { ProgramFile } from '../model/program';
import { PACKAGE_ROOT } from '../package-root';
import { type Cache, defaultCacheFolder, openToAll } from './cache';
import { Compiler, digestNative } from './compiler';
import { buildSupervisor, Unavailable } from './process/build-supervisor';
import type { Confinement } from './process/confinement';
import { AS_NOBODY, type Guard, isOpenToAll, lightLandlock, NO_GUARD, strictLandlock } from './process/guards';
import { type RunnerOptions, writeJobFiles } from './process/job';
import { openSandbox } from './process/open-sandbox';
import { homeFolder } from './process/disks';
import { RunnerPool } from './process/pool';
import { portableRunner } from './process/portable-runner';
import { type Abilities, SupervisedRunner } from './process/supervised-runner';
import { plainLaunch, Unsandboxed } from './process/unsandboxed';
import { realPaths, View } from './process/view';
import { Workspace } from './process/workspace';
import type { Slots } from './slots';

export interface MachineOptions {
  sandbox: 'required' | 'wanted' | 'off';
  /** Extra folders that the sandbox shows. */
  allowed: string[];
  /** What students' code must not see. The home folder, the cache and this package need not be listed. */
  secrets: (string | undefined)[];
  cache: Cache;
  slots: Slots;
  warn: (message: string) => void;
}

async function orWhyNot<T>(attempt: Promise<T>): Promise<T | Unavailable> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof Unavailable) return error;
    throw error;
  }
}

/** The best way that this machine has of running other people's programs. */
export class Machine {
  private readonly sharedPools = new Map<string, RunnerPool>();
  private readonly workspace = new Workspace();
  private readonly view: View;
  /** Absent where there is no supervisor. */
  private confinement?: Confinement;
  private abilities?: Abilities;
  private hasWarnedOfStack = false;

  private constructor(private readonly options: MachineOptions) {
    const { secrets, cache, allowed } = options;
    const personal = realPaths([homeFolder(), PACKAGE_ROOT]);
    this.view = new View({
      course: realPaths(secrets).filter((path) => !personal.includes(path)),
      ours: () => realPaths([defaultCacheFolder(), ...cache.folders, this.workspace.pathIfMade]),
      personal,
    });
    this.view.show([...allowed, ...(Compiler.find()?.paths ?? [])]);
  }

  static async open(options: MachineOptions): Promise<Machine> {
    const machine = new Machine(options);
    await machine.chooseConfinement();
    return machine;
  }

  get cache(): Cache {
    return this.options.cache;
  }

  /** Whether the user has turned it off, and so expects the suite's commands to reach what they name. */
  get isSandboxOff(): boolean {
    return this.options.sandbox === 'off';
  }

  /** Where a job looks for its commands. */
  get searchPath(): string | undefined {
    return this.confinement ? this.confinement.searchPath : process.env.PATH;
  }

  /** Whether a job can see a file. */
  shows(path: string): boolean {
    return this.confinement?.shows(path) ?? true;
  }

  /**
   * Shows a toolchain, read-only, to all builds and runs from now on. Secrets inside it stay covered. What a recipe
   * shows belongs in its own identity, as the machine's would otherwise depend on which student came first.
   */
  show(paths: readonly string[]): void {
    this.view.show(paths);
  }

  /** For cache keys: a program may act differently under each way of running it. */
  get identity(): string {
    const supervised = this.confinement && [digestNative('supervisor'), this.confinement.name, this.abilities];
    return JSON.stringify([process.platform, process.arch, supervised, this.options.allowed, process.env.PATH]);
  }

  /** Writes a built program where no job can reach it, to be a pool's `shared` folder. */
  stage(files: readonly ProgramFile[]): TemporaryFolder {
    const folder = this.workspace.closedFolder();
    writeJobFiles(folder.path, files);
    openToAll(folder.path);
    return folder;
  }

  pool(options: RunnerOptions): RunnerPool {
    const { confinement } = this;
    if (options.scratchMib && !options.isBuild) this.warnOfStack();
    const start = async () =>
      confinement
        ? SupervisedRunner.start(confinement.launch(options), options)
        : portableRunner(options, this.workspace);
    return new RunnerPool(start, this.options.slots);
  }

  /** A pool that lasts until the machine is closed. */
  sharedPool(options: RunnerOptions): RunnerPool {
    const key = JSON.stringify(options);
    if (!this.sharedPools.has(key)) this.sharedPools.set(key, this.pool(options));
    return this.sharedPools.get(key)!;
  }

  async close(): Promise<void> {
    await Promise.all([...this.sharedPools.values()].map((pool) => pool.close()));
    this.workspace.close();
    this.cache.close();
  }

  private async chooseConfinement(): Promise<void> {
    const { sandbox, warn } = this.options;
    const supervisor = await orWhyNot(buildSupervisor(this.cache));
    let missing: string | undefined;
    if (sandbox !== 'off') {
      const opened =
        supervisor instanceof Unavailable ? supervisor : await orWhyNot(openSandbox(supervisor, this.view));
      if (!(opened instanceof Unavailable)) return void ([this.confinement, this.abilities] = opened);
      missing = `there is no bubblewrap sandbox: ${opened.message}`;
    }
    if (sandbox === 'required') throw new UserError(`${missing}\nTo run students' code without it, give --no-sandbox.`);

    if (supervisor instanceof Unavailable) {
      if (missing) warn(`${missing}\nThe submission runs with all your rights.`);
      return warn(`memory and process limits are off, and CPU time is limited in whole seconds: ${supervisor.message}`);
    }
    this.abilities = await SupervisedRunner.probe(plainLaunch(supervisor));
    const [guard, whatHolds] = this.chooseGuard(this.abilities);
    if (guard === AS_NOBODY) this.cache.lendCopies();
    if (missing) warn(`${missing}\n${whatHolds}`);
    this.confinement = new Unsandboxed(supervisor, guard, this.view, this.workspace, warn);
  }

  private chooseGuard(abilities: Abilities): [Guard, whatHolds?: string] {
    // Under the first version no program could move a file from one of its folders to another.
    const landlock = abilities.landlock >= 2;
    if (this.options.sandbox === 'off') return [landlock ? lightLandlock(this.view) : NO_GUARD];
    if (landlock) {
      return [strictLandlock(this.view), 'Landlock keeps the submission from the cases and your home folder instead.'];
    }
    if (process.getuid?.() !== 0) return [NO_GUARD, 'The submission runs with all your rights.'];
    const open = this.view.kinds.course.filter(isOpenToAll);
    const advice = open.length > 0 ? `, who can read ${open.join(', ')}. Close each with "chmod o-rwx"` : '';
    return [AS_NOBODY, `The submission runs as the user nobody${advice}.`];
  }

  private warnOfStack(): void {
    if (!this.abilities?.mostStackBytes || this.hasWarnedOfStack) return;
    this.hasWarnedOfStack = true;
    const mib = Math.round(this.abilities.mostStackBytes / MIB);
    this.options.warn(
      `programs get at most ${mib} MiB of stack, whatever their memory limit, as "ulimit -H -s" is set`,
    );
  }
}
