// Settings that keep a mark from depending on the machine. Left alone, Java, Node and Go size their heaps without
// regard to our limit, and would pass it before they collected any garbage.
import { totalmem } from 'node:os';
import { MIB } from '../../files/read';
import type { Channel, Limits, Partner } from '../../model/program';
import type { Environment } from './environment';

/** The memory that Java or Node takes for its own code and tables. */
const OVERHEAD_MIB = 56;
const COLLECTORS_SHARE = 0.08;
const MOST_STACK_MIB = 512;

const heapMib = ({ memoryMib }: Limits): number =>
  Math.ceil(Math.max(memoryMib / 2, memoryMib * (1 - COLLECTORS_SHARE) - OVERHEAD_MIB, 8));
/** Small enough that endless recursion ends in a stack overflow, and not at the memory limit. */
const stackMib = ({ memoryMib }: Limits): number => Math.ceil(Math.min(memoryMib / 8, MOST_STACK_MIB));

/** These only set defaults, so they do not conflict with a suite's own `-Xmx`, `-Xms` or collector. */
export function jvmFlags(limits: Limits): string[] {
  const firstPercent = Math.min(25, (25 * heapMib(limits) * MIB) / totalmem());
  return [
    '-XX:+IgnoreUnrecognizedVMOptions',
    // JDK 27 ignores -XX:MaxRAM, so the percentages are of the machine's own memory.
    ...[`-XX:ErgoHeapSizeLimit=${heapMib(limits)}m`, '-XX:MaxRAMPercentage=100', '-XX:MinRAMPercentage=100'],
    ...[`-XX:InitialRAMPercentage=${firstPercent.toFixed(4)}`, '-XX:ActiveProcessorCount=2', '-XX:-UsePerfData'],
    // Moving the class archive to a random address would take a quarter of a small program's time.
    ...['-XX:+UnlockDiagnosticVMOptions', '-XX:ArchiveRelocationMode=0'],
    // With reserved pages, an overflow takes four times the stack's size in memory to report.
    ...[`-Xss${stackMib(limits)}m`, '-XX:StackReservedPages=0'],
  ];
}

/** Only on Linux is the process's stack as large as its memory limit. */
export const nodeStackFlags = (limits: Limits): string[] =>
  process.platform === 'linux' ? [`--stack-size=${stackMib(limits) * 1024}`] : [];

/** For every run, whatever its language. */
export function runtimeEnvironment(limits: Limits): Environment {
  // The young generation is three times its semi-space.
  const semiSpace = Math.ceil(Math.min(heapMib(limits) / 32, 16));
  return {
    NODE_OPTIONS: `--max-old-space-size=${heapMib(limits) - 3 * semiSpace} --max-semi-space-size=${semiSpace}`,
    GOMEMLIMIT: `${Math.ceil(limits.memoryMib * (1 - COLLECTORS_SHARE))}MiB`,
    GOMAXPROCS: '2',
    // Without a fixed seed, the order of a Python set differs from run to run.
    PYTHONHASHSEED: '0',
    PYTHONDONTWRITEBYTECODE: '1',
  };
}

/** Passes flags to a JVM that we do not start. The launcher sizes the main thread's stack from JDK_JAVA_OPTIONS alone. */
export const jvmEnvironment = (flags: string[]): Environment => ({
  JAVA_TOOL_OPTIONS: flags.join(' '),
  JDK_JAVA_OPTIONS: flags.filter((flag) => flag.startsWith('-Xss')).join(' '),
});

/** The JVM announces those variables on stderr, which a command may have joined to stdout. */
export function withoutJvmNotices(output: Buffer): Buffer {
  if (!output.includes('Picked up J')) return output;
  const notice = /(?:NOTE: )?Picked up (?:JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS): .*\r?\n/g;
  return Buffer.from(output.toString('latin1').replace(notice, ''), 'latin1');
}

/** A terminal joins stderr to stdout, so a dialogue would take the notices for the program's first words. */
export function withoutHearingJvmNotices(partner: Partner): Partner {
  async function read(channel: Channel): ReturnType<Channel['read']> {
    const heard = await channel.read();
    const kept = typeof heard === 'string' ? heard : withoutJvmNotices(heard);
    return kept.length > 0 ? kept : read(channel);
  }
  const talk: Partner['talk'] = (channel) =>
    partner.talk({
      read: () => read(channel),
      write: (bytes) => channel.write(bytes),
      closeInput: () => channel.closeInput(),
      noteDeadlock: () => channel.noteDeadlock?.(),
      stop: () => channel.stop(),
    });
  return { ...partner, talk };
}
