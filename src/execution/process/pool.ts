import type { Slots } from '../slots';
import { type Job, type Runner } from './job';
import { type Run, wallSecondsOf } from '../../model/program';

/** After this many second tries have found a program asleep again, the rest of the class no longer waits for more. */
const SLEEPS_TO_CONFIRM = 2;
const PATIENCE_WHEN_STARVED = 10;

/** Runners of one kind, started as jobs need them and then reused. */
export class RunnerPool {
  private readonly idle: Runner[] = [];
  private confirmedSleeps = 0;
  private jobsUnderWay = 0;
  private isCloseAsked = false;

  constructor(
    private readonly startRunner: () => Promise<Runner>,
    private readonly slots: Slots,
  ) {}

  async run(job: Job): Promise<Run> {
    this.jobsUnderWay++;
    try {
      return await this.runPatiently(job);
    } finally {
      if (--this.jobsUnderWay === 0 && this.isCloseAsked) await this.close();
    }
  }

  /** The runners of jobs still under way are closed after them, or they would keep the grader from exiting. */
  async close(): Promise<void> {
    this.isCloseAsked = this.jobsUnderWay > 0;
    await Promise.all(this.idle.splice(0).map((runner) => runner.close()));
  }

  /** Running out of wall time may be the machine's fault, so the job is then tried again with nothing beside it. */
  private async runPatiently(job: Job): Promise<Run> {
    // The job that it serves holds a slot, and is the one to be tried again.
    if (job.isAside) return this.runOnce(job);
    const first = await this.slots.share(() => this.runOnce(job));
    if (first.ending !== 'wall' || (!first.wasBusy && this.confirmedSleeps >= SLEEPS_TO_CONFIRM)) return first;
    const patience = first.wasBusy && job.limits.wallSeconds === undefined ? PATIENCE_WHEN_STARVED : 1;
    const limits = { ...job.limits, wallSeconds: patience * wallSecondsOf(job.limits) };
    const second = await this.slots.alone(() => this.runOnce({ ...job, limits }));
    if (second.ending === 'wall' && second.wasBusy === false) this.confirmedSleeps++;
    return second;
  }

  private async runOnce(job: Job): Promise<Run> {
    for (;;) {
      const idle = this.idle.pop();
      const runner = idle ?? (await this.startRunner());
      let run: Run | undefined;
      try {
        if (!idle || idle.isUsable) run = await runner.run(job);
      } finally {
        if (run) this.idle.push(runner);
        else await runner.close();
      }
      if (run) return run;
    }
  }
}
