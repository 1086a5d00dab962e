import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { reasonOf, UserError } from '../../errors';
import { MIB } from '../../files/read';
import { temporaryFolder, type TemporaryFolder } from '../../files/temporary';
import type { Job, Runner, RunnerOptions } from './job';
import type { Run } from '../../model/program';
import { jobEnvironment } from './programs';
import type { Sandbox } from './sandbox';
import { decodeResult, encodeJob, MessageReader } from './wire';

const NOTHING = Buffer.alloc(0);

/** Runs jobs through native/supervisor, in the sandbox if there is one. The supervisor ends when its stdin does. */
export class SupervisedRunner implements Runner {
  isUsable = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly scratch?: TemporaryFolder;
  private readonly ended: Promise<void>;
  private complaint = '';
  private deliver?: (message: Buffer[] | undefined) => void;

  static async start(supervisor: string, options: RunnerOptions, sandbox?: Sandbox): Promise<SupervisedRunner> {
    const runner = new SupervisedRunner(supervisor, options, sandbox);
    if (await runner.nextMessage()) return runner;
    await runner.close();
    throw new UserError(runner.complaint.trim() || 'the supervisor did not start');
  }

  private constructor(
    supervisor: string,
    private readonly options: RunnerOptions,
    sandbox?: Sandbox,
  ) {
    if (options.scratchMib && !sandbox) this.scratch = temporaryFolder();
    const [command, ...args] = sandbox?.command(supervisor, options) ?? [
      supervisor,
      'open',
      this.scratch?.path ?? '',
      options.shared ?? '',
    ];
    const env = sandbox?.environment ?? jobEnvironment(this.scratch?.path);
    // In a session of its own, Ctrl-C does not end it before it has ended its job.
    this.child = spawn(command!, args, { env, detached: true });
    const reader = new MessageReader();
    this.child.stdout.on('data', (chunk: Buffer) => {
      const message = reader.add(chunk);
      if (message) this.deliver?.(message);
    });
    this.child.stderr.on('data', (chunk: Buffer) => (this.complaint += chunk.toString()));
    this.child.stdin.on('error', () => undefined);
    this.ended = new Promise<void>((resolve) => {
      this.child.on('close', () => resolve());
      this.child.on('error', (error) => {
        this.complaint += `cannot start ${command}: ${reasonOf(error)}`;
        resolve();
      });
    }).then(() => {
      this.isUsable = false;
      this.deliver?.(undefined);
    });
  }

  async run(job: Job): Promise<Run> {
    this.child.stdin.write(encodeJob(job, (this.options.scratchMib ?? 0) * MIB, this.options.isBuild ?? false));
    const message = await this.nextMessage();
    // A complaint is about this machine, such as a full disk; silence means that the job killed the supervisor.
    if (!message && this.complaint) throw new UserError(`cannot run a program: ${this.complaint.trim()}`);
    if (!message) return { ending: 'lost', code: 0, stdout: NOTHING, stderr: NOTHING, files: [] };
    const { result, goesOn } = decodeResult(message);
    this.isUsable &&= goesOn;
    return result;
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.ended;
    this.scratch?.remove();
  }

  private nextMessage(): Promise<Buffer[] | undefined> {
    return new Promise((resolve) => (this.deliver = resolve));
  }
}
