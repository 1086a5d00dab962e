// A javac that stays running, as most of a small build's time goes on starting and warming its JVM.
import { MIB } from '../../files/read';
import type { Channel, ProgramFile, Run, Talk } from '../../model/program';
import type { Job, Runner } from '../process/job';
import { byPath } from '../process/keeping';
import { encode, list, MessageReader } from '../process/wire';

/** A slower build is left to plain javac, so that only a fresh JVM ever decides that a build took too long. */
const PATIENCE_MS = 10_000;
/** The supervisor keeps all of a job's input, so a server is replaced once it has been sent this much. */
const MOST_SENT_BYTES = 64 * MIB;
const NOTHING = Buffer.alloc(0);

/** The run that plain javac would have given: its files are those that were given, with the new ones laid over them. */
function runFrom([code, stderr, ...written]: Buffer[], given: readonly ProgramFile[]): Run {
  const files = new Map(given.map((file) => [file.path, file]));
  for (let at = 0; at < written.length; at += 2) {
    const path = String(written[at]);
    files.set(path, { path, content: written[at + 1]!, executable: false, modifiedMs: Date.now() });
  }
  const all = [...files.values()].sort(byPath);
  return { ending: 'exit', code: Number(String(code)), stdout: NOTHING, stderr: stderr!, files: all };
}

/**
 * Runs native/preload/GradeJavac.java as one long job of another runner, whose sandbox and limits so hold for all of its
 * builds together. The `argv` of its own jobs are javac's arguments. A build that it could not finish ends as `stopped`.
 */
export class JavacServer implements Runner {
  private readonly channel: Promise<Channel>;
  private readonly ended: Promise<undefined>;
  private hasEnded = false;
  private sentBytes = 0;
  private deliver?: (reply: Buffer[]) => void;

  constructor(
    private readonly runner: Runner,
    server: Job,
  ) {
    let connect: (channel: Channel) => void;
    this.channel = new Promise((resolve) => (connect = resolve));
    const talk = async (channel: Channel): Promise<Talk> => {
      connect(channel);
      const reader = new MessageReader((reply) => this.deliver?.(reply));
      for (let heard; (heard = await channel.read()) !== 'ended';) if (heard !== 'waiting') reader.add(heard);
      return { verdict: 'pass', transcript: '', wasFirst: false };
    };
    const end = () => void (this.hasEnded = true);
    this.ended = runner.run({ ...server, partner: { key: '', usesTerminal: false, talk } }).then(end, end);
  }

  get isUsable(): boolean {
    return !this.hasEnded && this.runner.isUsable && this.sentBytes < MOST_SENT_BYTES;
  }

  async run({ argv, files = [] }: Job): Promise<Run> {
    const given = files.map((file) => ({ executable: false, ...file, modifiedMs: file.modifiedMs ?? Date.now() }));
    const fields = given.flatMap(({ path, modifiedMs, content }) => [path, Math.round(modifiedMs), content]);
    const request = Buffer.concat(encode([...list(argv), given.length, ...fields]));
    this.sentBytes += request.length;

    const replied = new Promise<Buffer[]>((resolve) => (this.deliver = resolve));
    void this.channel.then((channel) => channel.write(request));
    const timer = setTimeout(() => this.stop(), PATIENCE_MS);
    const reply = await Promise.race([replied, this.ended]);
    clearTimeout(timer);
    return reply ? runFrom(reply, given) : { ending: 'stopped', code: 0, stdout: NOTHING, stderr: NOTHING, files: [] };
  }

  async close(): Promise<void> {
    this.stop();
    await this.ended;
    await this.runner.close();
  }

  private stop(): void {
    this.hasEnded = true;
    void this.channel.then((channel) => channel.stop());
  }
}
