import { MIB } from '../../files/read';
import type { Selection, SubmittedFile } from '../../submissions/submission';
import type { TestCase } from '../../suite/test-case';
import { shorten } from '../../text/visible';
import type { Machine } from '../../execution/machine';
import type { Job, RunnerOptions } from '../../execution/process/job';
import type { ProgramFile, Run, Limits } from '../../model/program';
import { isRepeatable, outcomeOf } from '../outcome';

/** What fails every case of a submission. */
export interface Problem {
  verdict: 'build-error' | 'rule-violation';
  message: string;
  detail: string;
  /** Whether it would happen again on a quieter machine. */
  isRepeatable: boolean;
}

export type Built = { files: ProgramFile[] } | { problem: Problem };

/** How one kind of assignment is built and run. It is shared by all the submissions of a run. */
export interface Recipe {
  /** For cache keys: everything but the sources that the built program depends on. */
  identity: string;
  /** The include rule that applies when the suite does not say. */
  includes?: Record<string, string[]>;
  /** Global variables that the assignment itself demands. */
  requiredGlobals: readonly string[];
  /** What a C++ source file needs in order to be compiled on its own. */
  compileWith: { flags: string[]; files: ProgramFile[] };
  select(files: SubmittedFile[]): Selection | Promise<Selection>;
  build(sources: ProgramFile[], machine: Machine): Promise<Built>;
  /** Throws `InputError` for a broken case. */
  jobFor(testCase: TestCase): Job;
}

const BUILD_LIMITS: Limits = { cpuSeconds: 60, memoryMib: 2048, outputBytes: 4 * MIB, processes: 256 };
export const BUILD_RUNNER: RunnerOptions = { scratchMib: 512, isBuild: true };
const ERROR_LINES_KEPT = 20;

export const buildJob = (argv: string[], files: ProgramFile[]): Job => ({ argv, files, limits: BUILD_LIMITS });

/** Builds in a sandbox of its own. */
export function runBuild(machine: Machine, argv: string[], files: ProgramFile[]): Promise<Run> {
  const pool = machine.pool(BUILD_RUNNER);
  return pool.run(buildJob(argv, files)).finally(() => pool.close());
}

export const hasSucceeded = (result: Run): boolean => result.ending === 'exit' && result.code === 0;

/** The first errors of a build, without the temporary names that would differ from run to run. */
export function buildProblem(result: Run, argv: string[]): Problem {
  const said = Buffer.concat([result.stderr, result.stdout]).toString('utf8', 0, MIB);
  const lines = said
    .replace(/(?:\/[\w.-]+)*\/cc\w{6}\.o:? ?|^\S*\bld(?:\.\w+)?: /gm, '')
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '');
  const firstError = lines.findIndex((line) => /\berror\b|undefined reference|multiple definition/i.test(line));
  const outcome = outcomeOf(result, { argv, limits: BUILD_LIMITS });
  const ending = `the build ${outcome.verdict ? outcome.message : 'failed'}`;
  const message = result.ending === 'exit' ? (lines[Math.max(0, firstError)] ?? ending) : ending;
  const from = Math.max(0, firstError - 2);
  const shown = lines.slice(from, from + ERROR_LINES_KEPT).map((line) => shorten(line, 300));
  const detail = [...(shown.includes(shorten(message, 300)) ? [] : [message]), ...shown].join('\n');
  const isMachinesFault = /No space left on device|Killed signal|Cannot allocate memory/.test(said);
  return {
    verdict: 'build-error',
    message: shorten(message, 300),
    detail,
    isRepeatable: isRepeatable(result) && !isMachinesFault,
  };
}
