import { type TemporaryFolder } from '../files/temporary';
import type { Assignment } from './build/assignment';
import type { Problem } from './build/recipe';
import type { Machine } from '../execution/machine';
import { type Job } from '../execution/process/job';
import { type ProgramFile } from '../model/program';
import { outcomeOf } from './outcome';
import type { RunnerPool } from '../execution/process/pool';
import { keyOfJob, RunStore } from '../execution/run-store';
import type { Outcome } from './subject';

const SCRATCH_MIB = 64;

/** One student's sources for one assignment. They are built only when a job's result is not in the cache. */
export class Program {
  problem?: Problem;
  private readonly store: RunStore;
  private staged?: TemporaryFolder;
  private pools?: Promise<{ visible: RunnerPool; hidden: RunnerPool } | undefined>;

  constructor(
    private readonly sources: ProgramFile[],
    private readonly assignment: Assignment,
    private readonly machine: Machine,
  ) {
    this.problem = assignment.checkIncludes(sources);
    this.store = new RunStore(machine.cache, assignment.keyOf(sources));
  }

  /** Hidden cases never share a sandbox with visible ones, so nothing can carry over from one into feedback. */
  async run(job: Job, isHidden: boolean): Promise<Outcome> {
    const key = keyOfJob(job);
    let result = this.problem ? undefined : this.store.get(key);
    if (!result) {
      const pools = this.problem ? undefined : await (this.pools ??= this.build());
      if (!pools) return { verdict: this.problem!.verdict, message: this.problem!.message };
      result = await pools[isHidden ? 'hidden' : 'visible'].run(job);
      this.store.add(key, result);
    }
    return outcomeOf(result, job);
  }

  async close(): Promise<void> {
    this.store.close();
    const pools = await this.pools?.catch(() => undefined);
    await Promise.all([pools?.visible.close(), pools?.hidden.close()]);
    this.staged?.remove();
  }

  private async build(): Promise<{ visible: RunnerPool; hidden: RunnerPool } | undefined> {
    const built = await this.assignment.build(this.sources);
    if ('problem' in built) return void (this.problem = built.problem);
    this.staged = this.machine.stage(built.files);
    const options = { scratchMib: SCRATCH_MIB, shared: this.staged.path };
    return { visible: this.machine.pool(options), hidden: this.machine.pool(options) };
  }
}
