import { Semaphore } from 'async-mutex';
import { readFileSync } from 'node:fs';
import { constants, cpus } from 'node:os';
import { type Run, wallSecondsOf } from '../../model/program';
import { type Job, type Runner } from './job';

/** After this many second tries have ended as the first did, the program's other doubtful endings are believed at once. */
const TRIES_TO_CONFIRM = 2;
/** Without the supervisor, a job that times out on a machine with no idle processor gets this many times the wall time. */
const BUSY_WALL_FACTOR = 10;

const idleMs = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0);

/** How tools say that the system ended or refused a process of theirs. Anyone can print it, so it earns only a second try. */
const SOUNDS_SPOILED = /\bKilled\b|Cannot allocate memory|Resource temporarily unavailable/;

/** How many processes Linux has killed for lack of memory since it started. 0 on other systems. */
function countKills(): number {
  try {
    return Number(/^oom_kill (\d+)/m.exec(readFileSync('/proc/vmstat', 'latin1'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/** It is read again only when a job fails. */
let killsSeen = countKills();

const hasFailed = ({ ending, code }: Run): boolean => ending === 'signal' || (ending === 'exit' && code !== 0);

function isDoubtful(run: Run): boolean {
  if (run.ending === 'wall' || (run.ending === 'signal' && run.code === constants.signals.SIGKILL)) return true;
  return hasFailed(run) && SOUNDS_SPOILED.test(run.stderr.toString('latin1'));
}

/** Runners of one kind, started as jobs need them and then reused. */
export class RunnerPool {
  private readonly idle: Runner[] = [];
  private confirmed = 0;
  private jobsUnderWay = 0;
  /** The jobs that have a slot, or have asked for one. */
  private readonly admitted = new Set<Promise<Run>>();
  private isCloseAsked = false;

  constructor(
    private readonly startRunner: () => Promise<Runner>,
    private readonly slots: Slots,
  ) {}

  async run(job: Job): Promise<Run> {
    this.jobsUnderWay++;
    while (this.shouldWaitForRunner(job)) await Promise.race(this.admitted).catch(() => undefined);
    const running = this.runWithRetry(job);
    this.admitted.add(running);
    try {
      return await running;
    } finally {
      this.admitted.delete(running);
      if (--this.jobsUnderWay === 0 && this.isCloseAsked) await this.close();
    }
  }

  /** Closes idle runners now, and busy ones when their jobs end. An open runner would keep the grader from exiting. */
  async close(): Promise<void> {
    this.isCloseAsked = this.jobsUnderWay > 0;
    await Promise.all(this.idle.splice(0).map((runner) => runner.close()));
  }

  /** Another runner would start another fork server, which gains nothing while every processor has work. */
  private shouldWaitForRunner({ forkServer, isAside }: Job): boolean {
    return forkServer !== undefined && !isAside && this.admitted.size > 0 && this.slots.areFull;
  }

  /** A job that the machine may have spoiled is tried again with no other job running. */
  private async runWithRetry(job: Job): Promise<Run> {
    // A helper job, such as an interactor, takes no slot and no retry: the job that it serves has both.
    if (job.isAside) return this.runOnce(job);
    const first = await this.slots.share(() => this.runWatchingMemory(job));
    const isUnsupervisedWait = first.ending === 'wall' && first.wasBusy === undefined;
    const isInDoubt = isDoubtful(first) && (isUnsupervisedWait || this.confirmed < TRIES_TO_CONFIRM);
    if (!isInDoubt && first.ending !== 'starved') return first;
    const second = await this.slots.alone(() => this.runAlone(job));
    if (isDoubtful(second)) this.confirmed++;
    return second;
  }

  /** A job that fails while the system is killing processes for lack of memory may have lost one of its own. */
  private async runWatchingMemory(job: Job): Promise<Run> {
    const killsBefore = killsSeen;
    const run = await this.runOnce(job);
    if (hasFailed(run)) killsSeen = countKills();
    return hasFailed(run) && killsSeen > killsBefore ? { ...run, ending: 'starved' } : run;
  }

  /** The supervisor leaves waits for a processor out of wall time. Without it, only the machine's load can be seen. */
  private async runAlone(job: Job): Promise<Run> {
    const idleBefore = idleMs();
    killsSeen = countKills();
    const run = await this.runWatchingMemory(job);
    if (run.ending !== 'wall' || run.wasBusy !== undefined) return run;
    const seconds = wallSecondsOf(job.limits);
    const hadRoom = idleMs() - idleBefore > (1000 * seconds) / 4;
    return hadRoom ? run : this.runOnce({ ...job, limits: { ...job.limits, wallSeconds: BUSY_WALL_FACTOR * seconds } });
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

/** Lets a fixed number of jobs run at once, first come first served, or one job with the machine to itself. */
export class Slots {
  private readonly semaphore: Semaphore;

  constructor(readonly size: number) {
    this.semaphore = new Semaphore(size);
  }

  get areFull(): boolean {
    return this.semaphore.isLocked();
  }

  share<T>(job: () => Promise<T>): Promise<T> {
    return this.semaphore.runExclusive(() => job());
  }

  alone<T>(job: () => Promise<T>): Promise<T> {
    return this.semaphore.runExclusive(() => job(), this.size);
  }
}
