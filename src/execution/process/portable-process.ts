import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { finallyOrOnExit } from '../../files/temporary';
import { type Run, wallSecondsOf } from '../../model/program';
import { Conversation } from './conversation';
import type { Job, RunnerOptions } from './job';
import { markCut, stderrBytesKept } from './keeping';
import { stackKib } from './messages';
import { IS_WINDOWS } from './programs';

/** How long output may stay open after the program has ended, held by a child that left its process group. */
const LINGER_MS = 500;
/** The time between the warning signal and the kill. */
const GRACE_MS = 1000;
/** Without the supervisor we cannot see that a program waits for input, so we assume it after this much silence. */
const SILENCE_MS = 400;
/** The same before its first output, as an interpreter can be slow to start on a laptop. */
const FIRST_SILENCE_MS = 2000;
const STDERR_ALLOWANCE = 16;
const NO_TERMINAL =
  'the dialogue failed, but this machine has no terminal for it and cannot tell when a program waits; ' +
  'grade it on Linux with a C compiler';

/** Wraps the command in a shell that sets limits, which Node cannot do. The CPU limit is in whole seconds. */
function withLimits(job: Job, options: RunnerOptions, cwd: string): string[] {
  const { argv, limits } = job;
  if (IS_WINDOWS) return argv[0]!.startsWith('./') ? argv.with(0, resolve(cwd, argv[0]!)) : argv;
  const stack = `{ ulimit -S -s ${stackKib(job, options)} || ulimit -S -s "$(ulimit -H -s)"; } 2>/dev/null`;
  return [
    '/bin/sh',
    '-c',
    `ulimit -c 0; ulimit -S -t ${Math.ceil(limits.cpuSeconds)}; ${stack}; exec "$@"`,
    'sh',
    ...argv,
  ];
}

class PortableProcess {
  readonly ended: Promise<Run>;
  readonly conversation?: Conversation;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly endGroup = finallyOrOnExit(() => this.signalGroup('SIGKILL'));
  private readonly stdout: Buffer[] = [];
  private stderr: Buffer = Buffer.alloc(0);
  private readonly printed = { stdout: 0, stderr: 0 };
  private ending?: Run['ending'];
  private timer: NodeJS.Timeout;
  private silence?: NodeJS.Timeout;

  constructor(
    private readonly job: Job,
    private readonly options: RunnerOptions,
    cwd: string,
    env: NodeJS.ProcessEnv,
  ) {
    const [command, ...args] = withLimits(job, options, cwd);
    const child = (this.child = spawn(command!, args, { cwd, env, detached: !IS_WINDOWS, windowsHide: true }));
    this.timer = setTimeout(() => this.passLimit('wall'), Math.min(wallSecondsOf(job.limits) * 1000, 2 ** 31 - 1));
    child.stdout.on('data', (chunk: Buffer) => this.onStdout(chunk));
    child.stderr.on('data', (chunk: Buffer) => this.onStderr(chunk));
    child.stdin.on('error', () => undefined);
    child.on('error', () => this.stop('not-started'));
    child.on('exit', () => {
      this.endGroup();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), LINGER_MS);
    });
    this.ended = new Promise((done) => child.on('close', (code, signal) => done(this.finish(code, signal))));
    if (job.partner) this.conversation = this.converse();
    else child.stdin.end(job.stdin);
  }

  private converse(): Conversation {
    this.awaitSilence();
    return new Conversation({
      write: (bytes) => {
        this.child.stdin.write(bytes);
        this.awaitSilence();
      },
      closeInput: () => this.child.stdin.end(),
      stop: () => this.stop('stopped'),
    });
  }

  private awaitSilence(): void {
    clearTimeout(this.silence);
    const ms = this.printed.stdout > 0 ? SILENCE_MS : Math.min(FIRST_SILENCE_MS, wallSecondsOf(this.job.limits) * 500);
    if (this.job.partner?.usesTerminal) this.silence = setTimeout(() => this.conversation?.onWaiting(), ms);
  }

  private onStdout(chunk: Buffer): void {
    const kept = chunk.subarray(0, Math.max(0, this.job.limits.outputBytes - this.printed.stdout));
    if (kept.length > 0 && this.conversation) this.conversation.onOutput(kept);
    else if (kept.length > 0) this.stdout.push(kept);
    this.printed.stdout += chunk.length;
    if (kept.length < chunk.length) this.passLimit('output');
    this.awaitSilence();
  }

  private onStderr(chunk: Buffer): void {
    const eachEnd = stderrBytesKept(this.options);
    const all = Buffer.concat([this.stderr, chunk]);
    this.stderr = all.length > 2 * eachEnd ? Buffer.concat([all.subarray(0, eachEnd), all.subarray(-eachEnd)]) : all;
    this.printed.stderr += chunk.length;
    if (this.printed.stderr > STDERR_ALLOWANCE * this.job.limits.outputBytes) this.passLimit('output');
  }

  private passLimit(limit: Run['ending']): void {
    if (this.ending) return;
    if (!this.job.warnsBeforeKill || this.child.exitCode !== null || this.child.signalCode !== null)
      return this.stop(limit);
    this.ending = limit;
    this.signalGroup(this.job.warnsBeforeKill);
    clearTimeout(this.timer);
    this.timer = setTimeout(this.endGroup, GRACE_MS);
  }

  private stop(ending: Run['ending']): void {
    this.ending ??= ending;
    this.endGroup();
  }

  private signalGroup(signal: NodeJS.Signals): void {
    const { pid } = this.child;
    // Windows has no process groups, and may already have given an ended process's id to another.
    if (pid === undefined || (IS_WINDOWS && this.child.exitCode !== null)) return;
    try {
      if (!IS_WINDOWS) process.kill(-pid, signal);
      else if (spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']).status !== 0) this.child.kill();
    } catch {
      // The process group has ended already.
    }
  }

  private finish(exitCode: number | null, signal: NodeJS.Signals | null): Run {
    clearTimeout(this.timer);
    clearTimeout(this.silence);
    const ending = this.ending ?? (signal === 'SIGXCPU' ? 'cpu' : signal ? 'signal' : 'exit');
    const code = signal ? constants.signals[signal] : (exitCode ?? 0);
    return {
      ending,
      code: ending === 'not-started' ? Math.abs(code) : code,
      stdout: Buffer.concat(this.stdout),
      stderr: markCut(this.stderr, this.printed.stderr),
      files: [],
    };
  }
}

/** Runs a job as a plain child process. A partner is joined to it by pipes, even one that asks for a terminal. */
export async function execute(job: Job, options: RunnerOptions, cwd: string, env: NodeJS.ProcessEnv): Promise<Run> {
  const { partner } = job;
  const unbuffered = partner?.usesTerminal && { PYTHONUNBUFFERED: '1' };
  const { ended, conversation } = new PortableProcess(job, options, cwd, { ...env, ...unbuffered, ...job.env });
  if (!partner) return ended;
  const run = (await conversation!.hold(partner, ended))!;
  if (!partner.usesTerminal || run.talk?.verdict !== 'wrong-output') return run;
  // The program may be correct: without a terminal its prompt can be late, or stay in its buffer.
  return {
    ...run,
    talk: { transcript: run.talk.transcript, verdict: 'not-graded', message: NO_TERMINAL, wasFirst: true },
  };
}
