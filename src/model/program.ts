import type { Case } from './case';
import type { FailureCause } from './failure-cause';
import type { Finding } from './findings';
import type { BatchedTest, TestFault } from './unit-tests';

/** A file that is handed in, built, given to a program or left by one. */
export interface ProgramFile {
  /** Relative, with `/`. One that ends in `/` is an empty folder. */
  path: string;
  content: Buffer;
  executable?: boolean;
  /** A symbolic link that a build made inside its own folder. `content` is its relative target. */
  isLink?: boolean;
  /** When it was last changed, where that is known. `make` uses it to decide what to rebuild. */
  modifiedMs?: number;
}

export const textFile = (path: string, text: string): ProgramFile => ({ path, content: Buffer.from(text) });

export interface Limits {
  cpuSeconds: number;
  /** Absent unless the user has set it; see `wallSecondsOf`. */
  wallSeconds?: number;
  memoryMib: number;
  outputBytes: number;
  processes: number;
}

export function wallSecondsOf(limits: Limits): number {
  return limits.wallSeconds ?? 2 * limits.cpuSeconds + 1;
}

/** All that a program is given for one run. */
export interface Input {
  /** Its stdin, or the content of the file that a command's `{input}` names. */
  bytes: Buffer;
  /** Where those bytes are stored, if they are. */
  file?: string;
  /** Whether that file holds exactly these bytes. */
  isAsStored?: boolean;
  /** Where in the working folder `{input}` is put, if not under the stored file's name. */
  path?: string;
  args?: readonly string[];
  /** Which of its calls a program that was built for calls is to make. */
  call?: string;
  /** Which of its tests a program that was built with unit tests is to run. */
  unitTest?: BatchedTest;
  /** More environment variables. */
  env?: Readonly<Record<string, string>>;
  /** Put in the working folder first. */
  files?: readonly ProgramFile[];
  /** The files of the working folder that are wanted afterwards. A path that ends in `/` is a whole folder. */
  collect?: readonly string[];
  /** Makes the program's random numbers and its clock repeat. */
  seed?: number;
  /** A hidden run never shares a sandbox with a visible one, so nothing can carry over into feedback. */
  isHidden?: boolean;
  /** Takes the place of `bytes`: the program's stdin and stdout are joined to it. */
  partner?: Partner;
  /** For an interactor's run. It must not wait for a free processor, as the program that it talks to holds one. */
  isAside?: boolean;
  /** Runs with different numbers are cached apart, which is how a program is run a second time. */
  attempt?: number;
}

/** What a program did. A checker decides whether that was right. */
export interface Run {
  /**
   * How it ended, or the limit that it passed. `stopped`: its partner ended it. `lost`: it killed its supervisor.
   * `starved`: the machine gave it so little time or memory that it was given up.
   */
  ending:
    | 'exit'
    | 'signal'
    | 'not-started'
    | 'cpu'
    | 'wall'
    | 'memory'
    | 'output'
    | 'processes'
    | 'stopped'
    | 'lost'
    | 'starved';
  /** The exit code, the signal's number, or the error number of a failed start. */
  code: number;
  /** Whether it spent more of its wall time computing than asleep. Absent without the supervisor, where wall time is real time. */
  wasBusy?: boolean;
  cpuSeconds?: number;
  /** The most memory that it was seen to use. */
  peakMib?: number;
  /** What it needed and could not have here. If it fails the case, the student gets no mark rather than 0. */
  obstacle?: string;
  /** What it printed, however it ended. */
  stdout: Buffer;
  /** The size of all that it printed, when `stdout` is only the start. */
  printedBytes?: number;
  stderr: Buffer;
  /** The collected files, or all that a build left in its working folder. */
  files: ProgramFile[];
  /** What it was started as. A shell reports a child's signal as an exit code. */
  command?: { name: string; isShell: boolean };
  /** Its partner's verdict and transcript. */
  talk?: Talk;
  /** What became of the unit test that it was to run. */
  unitTest?: TestOutcome;
  /** Why a case's call could not be made, or that the program ended before the call had returned. */
  call?: { refusal: Finding } | { problem: BuildProblem } | { isCutShort: true };
}

export function runThatPrinted(text: string): Run {
  return { ending: 'exit', code: 0, stdout: Buffer.from(text), stderr: Buffer.alloc(0), files: [] };
}

export function runNotMade(obstacle: string): Run {
  return { ending: 'not-started', code: 0, stdout: Buffer.alloc(0), stderr: Buffer.alloc(0), files: [], obstacle };
}

/** A simulator, a build or a command. Several runs may be under way at once. */
export interface Program {
  run(input: Input, limits: Limits): Promise<Run>;
  /** Frees its sandboxes and folders. */
  close(): Promise<void>;
}

/** The other side of a running program's stdin and stdout. */
export interface Channel {
  /** The next output. `waiting` is returned once each time that the program blocks on an empty stdin. */
  read(): Promise<Buffer | 'waiting' | 'ended'>;
  write(bytes: Buffer): void;
  closeInput(): void;
  /** Says that the partner and the program wait for each other. Until then, a wait for the partner costs no wall time. */
  noteDeadlock?(): void;
  /** Ends the program now. */
  stop(): void;
}

/** A script or an interactor that talks with a program as it runs. */
export interface Partner {
  /** For cache keys: all that its side of the talk depends on. */
  key: string;
  /** Whether the program's stdin, stdout and stderr are a terminal, which does not echo and does not change line ends. */
  usesTerminal: boolean;
  /** Called again if the run is tried again. */
  talk(channel: Channel): Promise<Talk>;
}

export interface Talk {
  /** A run with a `broken-case` talk is not cached. */
  verdict: 'pass' | 'wrong-output' | 'not-graded' | 'broken-case';
  credit?: number;
  message?: string;
  cause?: FailureCause;
  transcript: string;
  /** Whether the partner had made up its mind before the program ended. If not, a crash or a limit counts first. */
  wasFirst: boolean;
  /** Whether each side was waiting for the other when the program ended. */
  wasDeadlock?: boolean;
}

/** Why some files gave no program. */
export interface BuildProblem {
  /** `not-graded` gives no mark, rather than 0: a person has to look. */
  verdict: 'build-error' | 'rule-violation' | 'not-graded';
  message: string;
  detail: string;
  /** More of what the build printed than `detail` shows, for code that looks for the parts that do build. */
  log?: string[];
  /** `missing-file`: the submission lacks a file that it needs, so nothing was compiled. */
  cause?: 'missing-file';
  /** Whether it would happen again on a quieter machine. */
  isRepeatable: boolean;
}

/**
 * `explain` is a build that is slower, but says more about its own faults. It never gives a mark. `memory` is a build
 * that checks the rule `cleanMemory`.
 */
export type Purpose = 'grade' | 'explain' | 'memory';

const MIB = 1024 * 1024;

export function limitsFor({ settings: { limits }, expected }: Pick<Case, 'settings' | 'expected'>): Limits {
  return {
    cpuSeconds: limits.time ?? 2,
    wallSeconds: limits.wall,
    memoryMib: limits.memory ?? 256,
    // The default grows with the expected output, so that a right answer always fits.
    outputBytes: limits.output === undefined ? Math.max(MIB, 2 * (expected?.length ?? 0)) : limits.output * MIB,
    processes: limits.processes ?? 64,
  };
}

/** What became of one test in a run. */
export type TestOutcome =
  | { status: 'pass'; credit: number }
  // `unloaded`: a fault in loading or setting up its file kept it from starting.
  | ({ status: 'fail' | 'error' | 'unloaded'; credit?: number } & TestFault)
  // `missing`: the runner ended in order, and never started it.
  | { status: 'skip' | 'missing' }
  // The run's ending says how.
  | { status: 'unfinished'; hasStarted: boolean }
  | { status: 'unbuilt'; problem: BuildProblem };
