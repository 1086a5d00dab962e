import { digest } from '../files/digest';
import type { TemporaryFolder } from '../files/temporary';
import type { Finding } from '../model/findings';
import {
  type BuildProblem,
  type Input,
  type Limits,
  type Program,
  type ProgramFile,
  type Run,
  runNotMade,
} from '../model/program';
import { BUILD_LIMITS } from './building';
import { codeStamp } from './cache';
import { CASE_SCRATCH_MIB, problemOfJob } from './control';
import type { Machine } from './machine';
import { Needs } from './needs';
import { type Job, JobError } from './process/job';
import type { RunnerPool } from './process/pool';
import type { Built, Recipe } from './recipe';
import { digestFiles, keyOfJob, RunStore, withoutUnusedOutput } from './run-store';
import { joinEnvironments } from './toolchain/environment';
import { withForkServer } from './toolchain/fork-server';
import { withoutJvmNotices } from './toolchain/runtimes';

/** A built program, with the findings of its build, such as warnings. */
export interface Build {
  program: Program;
  commands?: Recipe['commands'];
  findings: Finding[];
  /** The paths of the teacher's files. They replaced any of the student's with the same names. */
  teacherFiles?: readonly string[];
}

type BuildSummary = Partial<Pick<Build, 'findings' | 'commands'>> | { problem: BuildProblem };

/** Writes its files to disk only when a run is not in the cache. */
class BuiltProgram implements Program {
  private readonly store: RunStore;
  private staged?: TemporaryFolder;
  private pools?: Promise<{ visible: RunnerPool; hidden: RunnerPool }>;
  /** By path, the time of each staged file that the student handed in. */
  private readonly timesHandedIn = new Map<string, number | undefined>();

  constructor(
    key: string,
    private readonly recipe: Recipe,
    private readonly machine: Machine,
    private loadFiles: () => Promise<ProgramFile[]>,
    private readonly handedIn: ReadonlySet<string>,
    private readonly needs: Needs,
  ) {
    this.store = new RunStore(machine.cache, key);
  }

  async run(input: Input, limits: Limits): Promise<Run> {
    const started = await this.recipe.jobFor(input, limits);
    const provided = await this.needs.environment();
    const job = provided ? { ...started, env: joinEnvironments(started.env, provided) } : started;
    // An interactor's run is cached as part of the run that it talks to. It must start no control run, as that program
    // may hold the last slot.
    if (input.isAside) {
      const run = await this.runAfresh(job, input);
      return { ...run, stderr: withoutJvmNotices(run.stderr) };
    }
    const key = keyOfJob(job, input);
    return this.store.get(key) ?? this.runAndKeep(key, job, input).catch((error: unknown) => this.notMade(error));
  }

  private async runAfresh(job: Job, { isHidden }: Input): Promise<Run> {
    const pools = await (this.pools ??= this.stage());
    const pool = pools[isHidden ? 'hidden' : 'visible'];
    return this.withoutLeftovers(await pool.run(await withForkServer(job, this.machine)));
  }

  private async runAndKeep(key: string, job: Job, input: Input): Promise<Run> {
    const fresh = await this.runAfresh(job, input);
    const run = withoutUnusedOutput((await this.recipe.review?.(fresh, job)) ?? fresh);
    const trial = (argv: string[]) => this.runAfresh({ argv, env: job.env, limits: BUILD_LIMITS }, input);
    const obstacle = run.obstacle ?? (await this.needs.obstacleTo(run, job, trial));
    // Such a run is not kept, so that installing what was missing takes effect.
    if (obstacle !== undefined) return { ...run, obstacle };
    this.store.add(key, run);
    return run;
  }

  private async notMade(error: unknown): Promise<Run> {
    return runNotMade((await problemOfJob(error, this.machine)).message);
  }

  async close(): Promise<void> {
    this.store.close();
    const pools = await this.pools?.catch(() => undefined);
    await Promise.all([pools?.visible.close(), pools?.hidden.close()]);
    this.staged?.remove();
  }

  /** Drops collected files that came with the submission and were not touched, since the program did not write them. */
  private withoutLeftovers(run: Run): Run {
    const isLeftover = ({ path, modifiedMs = Infinity }: ProgramFile): boolean =>
      Math.abs(modifiedMs - (this.timesHandedIn.get(path) ?? -Infinity)) <= 1;
    return run.files.some(isLeftover) ? { ...run, files: run.files.filter((file) => !isLeftover(file)) } : run;
  }

  private async stage(): Promise<{ visible: RunnerPool; hidden: RunnerPool }> {
    const files = await this.loadFiles();
    this.loadFiles = () => Promise.resolve([]);
    for (const { path, modifiedMs } of files) if (this.handedIn.has(path)) this.timesHandedIn.set(path, modifiedMs);
    this.staged = this.machine.stage(files);
    const options = { scratchMib: CASE_SCRATCH_MIB, shared: this.staged.path };
    return { visible: this.machine.pool(options), hidden: this.machine.pool(options) };
  }
}

/** For cache keys. Which file is newest can decide what `make` does, but the times themselves change with each download. */
function ageOrderOf(files: readonly ProgramFile[]): string {
  if (!files.some(({ content }) => content.includes(0))) return '';
  const times = files.map(({ modifiedMs = Infinity }) => modifiedMs);
  const ranks = new Map([...new Set(times)].sort((a, b) => a - b).map((time, rank) => [time, rank]));
  return times.map((time) => ranks.get(time)).join();
}

/** Students who hand in the same files, and cases that differ only in `run`, wait for one build. */
const underWay = new Map<string, Promise<Built>>();

/** Builds through the cache. Throws `UserError` when the machine is at fault. */
export async function buildProgram(
  recipe: Recipe,
  files: readonly ProgramFile[],
  machine: Machine,
  teacherFiles: readonly string[] = [],
): Promise<Build | BuildProblem> {
  const { cache } = machine;
  const source = digest(codeStamp(), machine.identity, digestFiles(files), ageOrderOf(files));
  const buildKey = digest(source, recipe.buildIdentity ?? recipe.identity);

  async function buildAndKeep(): Promise<Built> {
    const built = await recipe
      .build(files)
      .catch(async (error: unknown) => ({ problem: await problemOfJob(error, machine) }));
    if ('files' in built) {
      cache.add(buildKey, 'files', built.files);
      cache.add(buildKey, 'summary', { findings: built.findings, commands: built.commands });
    } else if (built.problem.isRepeatable) cache.add(buildKey, 'summary', built);
    return built;
  }

  function build(): Promise<Built> {
    if (!underWay.has(buildKey))
      underWay.set(
        buildKey,
        buildAndKeep().finally(() => underWay.delete(buildKey)),
      );
    return underWay.get(buildKey)!;
  }

  async function filesFromCache(): Promise<ProgramFile[]> {
    const built = cache.read<ProgramFile[]>(buildKey, 'files')[0] ?? (await build());
    if ('problem' in built) throw new JobError(`a build that once worked now fails: ${built.problem.message}`);
    return 'files' in built ? built.files : built;
  }

  const summary = cache.read<BuildSummary>(buildKey, 'summary')[0] ?? (await build());
  if ('problem' in summary) return summary.problem;
  const { files: fresh } = summary as { files?: ProgramFile[] };
  const loadFiles = fresh ? () => Promise.resolve(fresh) : filesFromCache;
  const handedIn = new Set(files.map(({ path }) => path).filter((path) => !teacherFiles.includes(path)));
  const program = new BuiltProgram(
    digest(source, recipe.identity),
    recipe,
    machine,
    loadFiles,
    handedIn,
    new Needs(files, machine),
  );
  return { program, commands: summary.commands ?? recipe.commands, findings: summary.findings ?? [] };
}
