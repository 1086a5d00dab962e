// Left alone, Java and Node size themselves by the machine, and pass a memory limit before they collect any garbage.
import type { Limits } from '../../model/program';
import type { Environment } from './environment';

/** What either takes for its own code and tables. */
const OVERHEAD_MIB = 56;
const COLLECTORS_SHARE = 0.08;
const MOST_STACK_MIB = 512;

const heapMib = ({ memoryMib }: Limits): number =>
  Math.ceil(Math.max(memoryMib / 2, memoryMib * (1 - COLLECTORS_SHARE) - OVERHEAD_MIB, 8));
/** Endless recursion fills the stack, and should end as that and not as the memory limit. */
const stackMib = ({ memoryMib }: Limits): number => Math.ceil(Math.min(memoryMib / 8, MOST_STACK_MIB));

/** These set the defaults, so that a suite's own `-Xmx`, `-Xms` or collector is no conflict. */
export function jvmFlags(limits: Limits): string[] {
  return [
    '-XX:+IgnoreUnrecognizedVMOptions',
    ...[`-XX:MaxRAM=${heapMib(limits)}m`, '-XX:MaxRAMPercentage=100', '-XX:MinRAMPercentage=100'],
    ...['-XX:InitialRAMPercentage=25', '-XX:ActiveProcessorCount=2', '-XX:-UsePerfData'],
    // Moving the stored classes to a random address would take a quarter of a small program's time.
    ...['-XX:+UnlockDiagnosticVMOptions', '-XX:ArchiveRelocationMode=0'],
    // With reserved pages, an overflow takes four times the stack's size in memory to report.
    ...[`-Xss${stackMib(limits)}m`, '-XX:StackReservedPages=0'],
  ];
}

/** Only on Linux is the process's stack as large as its memory limit. */
export const nodeStackFlags = (limits: Limits): string[] =>
  process.platform === 'linux' ? [`--stack-size=${stackMib(limits) * 1024}`] : [];

export function nodeEnvironment(limits: Limits): Environment {
  // The young generation is three times its semi-space.
  const semiSpace = Math.ceil(Math.min(heapMib(limits) / 32, 16));
  return { NODE_OPTIONS: `--max-old-space-size=${heapMib(limits) - 3 * semiSpace} --max-semi-space-size=${semiSpace}` };
}

/** For a command that we did not write. The launcher sizes the main thread's stack, and reads only the second. */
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
