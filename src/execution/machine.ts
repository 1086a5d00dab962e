import { UserError } from '../errors';
import { MIB } from '../files/read';
import type { TemporaryFolder } from '../files/temporary';
import type { ProgramFile } from '../model/program';
import { PACKAGE_ROOT } from '../package-root';
import { type Cache, defaultCacheFolder, openToAll } from './cache';
import { digestNative } from './native';
import { buildSupervisor, Unavailable } from './process/build-supervisor';
import { homeFolder } from './process/disks';
import {
  AS_NOBODY,
  type Guard,
  isOpenToAll,
  lightLandlock,
  NO_GUARD,
  nobodyInLandlock,
  strictLandlock,
} from './process/guards';
import { type Runner, type RunnerOptions, writeJobFiles } from './process/job';
import { openSandbox } from './process/open-sandbox';
import type { Slots } from './process/pool';
import { RunnerPool } from './process/pool';
import { portableRunner } from './process/portable-runner';
import { Sandbox } from './process/sandbox';
import type { Confinement } from './process/supervised-runner';
import { type Abilities, SupervisedRunner } from './process/supervised-runner';
import { plainLaunch, Unsandboxed } from './process/unsandboxed';
import { realPaths, View } from './process/view';
import { WorkFolders } from './process/work-folders';

export interface MachineOptions {
  sandbox: 'required' | 'wanted' | 'off';
  /** Whether the user wrote the code, and so needs no warning that this machine cannot confine it. */
  isOwnWork?: boolean;
  /** Whether this is a service's container. With no sandbox, root then runs jobs as `nobody`, and never unguarded. */
  isHosted?: boolean;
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

/** Runs other people's programs, under the strongest confinement that this machine offers. */
export class Machine {
  private readonly sharedPools = new Map<string, RunnerPool>();
  private readonly remembered = new Map<string, unknown>();
  private readonly workFolders = new WorkFolders();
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
      ours: () => realPaths([defaultCacheFolder(), ...cache.folders, this.workFolders.pathIfMade]),
      personal,
    });
    this.view.show(allowed);
  }

  static async open(options: MachineOptions): Promise<Machine> {
    const machine = new Machine(options);
    await machine.chooseConfinement();
    return machine;
  }

  get cache(): Cache {
    return this.options.cache;
  }

  /** A user who turns the sandbox off expects the suite's commands to reach any file that they name. */
  get isSandboxOff(): boolean {
    return this.options.sandbox === 'off';
  }

  get isSandboxed(): boolean {
    return this.confinement instanceof Sandbox;
  }

  /** Where a job looks for its commands. */
  get searchPath(): string | undefined {
    return this.confinement ? this.confinement.searchPath : process.env.PATH;
  }

  /** Works a value out for the first student who needs it, and gives it to the rest. One key always gives one type. */
  once<T>(key: string, make: () => T): T {
    if (!this.remembered.has(key)) this.remembered.set(key, make());
    return this.remembered.get(key) as T;
  }

  /** Whether a job can see a file. */
  shows(path: string): boolean {
    return this.confinement?.shows(path) ?? true;
  }

  /**
   * Lets all later builds and runs read a toolchain's folders. Secrets inside them stay hidden. The paths are left out of
   * `identity`, which must not depend on which student came first, so a recipe puts its tools in its own.
   */
  show(paths: readonly string[]): void {
    this.view.show(paths);
  }

  /** For cache keys, as a program may act differently under another kind of confinement. */
  get identity(): string {
    const supervised = this.confinement && [digestNative('supervisor'), this.confinement.name, this.abilities];
    return JSON.stringify([process.platform, process.arch, supervised, this.options.allowed, process.env.PATH]);
  }

  /** Writes a built program where no job can reach it, to be a pool's `shared` folder. */
  stage(files: readonly ProgramFile[]): TemporaryFolder {
    const folder = this.workFolders.closedFolder();
    writeJobFiles(folder.path, files);
    openToAll(folder.path);
    return folder;
  }

  /** `wrap` makes a runner of another kind, which does its work through one of the machine's. */
  pool(options: RunnerOptions, wrap = (runner: Runner) => runner): RunnerPool {
    const { confinement } = this;
    if (options.scratchMib && !options.isBuild) this.warnOfStack();
    const start = async () =>
      confinement
        ? SupervisedRunner.start(confinement.launch(options), options)
        : portableRunner(options, this.workFolders);
    return new RunnerPool(() => start().then(wrap), this.options.slots);
  }

  /** A pool that lasts until the machine is closed. One key always goes with the same `wrap`. */
  sharedPool(options: RunnerOptions, key = JSON.stringify(options), wrap?: (runner: Runner) => Runner): RunnerPool {
    if (!this.sharedPools.has(key)) this.sharedPools.set(key, this.pool(options, wrap));
    return this.sharedPools.get(key)!;
  }

  async close(): Promise<void> {
    await Promise.all([...this.sharedPools.values()].map((pool) => pool.close()));
    this.workFolders.close();
    this.cache.close();
  }

  private async chooseConfinement(): Promise<void> {
    const { sandbox, isOwnWork, isHosted } = this.options;
    const warn = isOwnWork ? () => undefined : this.options.warn;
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
      if (isHosted) throw new UserError(`nothing can confine students' code: ${supervisor.message}`);
      if (missing) warn(`${missing}\nThe submission runs with all your rights.`);
      return warn(`memory and process limits are off, and CPU time is limited in whole seconds: ${supervisor.message}`);
    }
    this.abilities = await SupervisedRunner.probe(plainLaunch(supervisor));
    const [guard, whatHolds] = this.chooseGuard(this.abilities);
    if (guard.isNobody) this.cache.lendCopies();
    if (missing) warn(`${missing}\n${whatHolds}`);
    this.confinement = new Unsandboxed(supervisor, guard, this.view, this.workFolders, this.options.warn);
  }

  private chooseGuard(abilities: Abilities): [Guard, whatHolds?: string] {
    // Landlock's first version would stop a program from moving a file between its own folders.
    const landlock = abilities.landlock >= 2;
    if (this.options.sandbox === 'off') return [landlock ? lightLandlock(this.view) : NO_GUARD];
    const isRoot = process.getuid?.() === 0;
    if (landlock && isRoot && this.options.isHosted)
      return [nobodyInLandlock(this.view), 'The submission runs as the user nobody, and under Landlock, instead.'];
    if (landlock) {
      return [strictLandlock(this.view), 'Landlock keeps the submission from the cases and your home folder instead.'];
    }
    if (!isRoot) return [NO_GUARD, 'The submission runs with all your rights.'];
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
