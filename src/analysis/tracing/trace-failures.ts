import { languageOf } from '../../execution/languages/table';
import { groupBy } from '../../group-by';
import type { Finding } from '../../model/findings';
import type { Input, Limits, Program, ProgramFile, Run } from '../../model/program';
import type { Verdict } from '../../model/results';
import { exceptionIn } from './exceptions';
import { rowsOf } from './frames';
import { hangIn } from './hangs';
import { couldNotSanitise, overflowedStack, sanitiserFindingsIn } from './sanitiser-reports';

export interface Failure {
  input: Input;
  limits: Limits;
  run: Run;
  verdict: Verdict;
}

export interface TraceRequest {
  failures: readonly Failure[];
  /** The student's own files. No other is ever named. */
  sources: readonly ProgramFile[];
  program: Program;
  /** Called once at most. The caller closes the program. It gives nothing when that build fails. */
  buildToExplain: () => Promise<{ program: Program; findings: Finding[] } | undefined>;
}

export interface Traces {
  /** In the order of the failures. */
  byFailure: Finding[][];
  general: Finding[];
  notes: string[];
}

const MOST_RERUNS = 5;
const MOST_FURTHER_RERUNS = 20;
const NO_SANITISERS = 'faults were not traced to their lines, as the address and undefined-behaviour sanitisers';
const UNSTABLE: Finding = {
  kind: 'unstable',
  text: 'the program printed something else when it was run again on the same input: look for a variable with no value, the clock or random numbers',
  cause: 'unstable',
};

const isHang = ({ run }: Failure): boolean => ['cpu', 'wall', 'output'].includes(run.ending);
const isTraceable = ({ verdict }: Failure): boolean =>
  /^(?:wrong-output|crash|(?:time|output|memory)-limit)$/.test(verdict);
const wayOf = (failure: Failure): string =>
  isHang(failure) ? 'hang' : `${failure.verdict} ${failure.run.ending} ${failure.run.code}`;
const simplestFirst = (a: Failure, b: Failure): number => a.input.bytes.length - b.input.bytes.length;

function findingsIn(run: Run, sources: readonly ProgramFile[]): Finding[] {
  if (run.stderr.length === 0) return [];
  const rows = rowsOf(run.stderr);
  // A program that ends well may have printed the trace of an error that it caught.
  const hasDied = run.ending === 'signal' || (run.ending === 'exit' && run.code !== 0);
  const exception = hasDied ? exceptionIn(rows, sources) : undefined;
  return exception ? [exception] : sanitiserFindingsIn(rows, sources);
}

/** One of each way of failing in turn: its simplest case, then its largest, where an array is likeliest to be too small. */
function worthRerunning(failures: Failure[]): Failure[] {
  const ways = groupBy(failures.sort(simplestFirst), wayOf);
  const queues = [...ways.values()].map(([simplest, ...rest]) =>
    // A hang takes its whole limit again.
    isHang(simplest!) ? [simplest!] : [simplest!, ...rest.slice(-1), ...rest.slice(0, -1)],
  );
  const turns = Array.from({ length: MOST_RERUNS }, (_, turn) => queues.flatMap((queue) => queue[turn] ?? []));
  return turns.flat().slice(0, MOST_RERUNS);
}

/** A sanitised program is a few times slower and larger. A hang keeps its time, so as to be stopped as it was before. */
function limitsToExplain(failure: Failure): Limits {
  const { limits } = failure;
  const roomier = { ...limits, memoryMib: 2 * limits.memoryMib + 512 };
  return isHang(failure) ? roomier : { ...roomier, cpuSeconds: 2 * limits.cpuSeconds + 1, wallSeconds: undefined };
}

function findingsInRerun(failure: Failure, rerun: Run, sources: readonly ProgramFile[]): Finding[] {
  const rows = rowsOf(rerun.stderr);
  // Sanitised frames are larger, so a stack may overflow here that was deep enough before.
  if (failure.run.ending === 'exit' && failure.run.code === 0 && overflowedStack(rows)) return [];
  const hang = isHang(failure) ? hangIn(rows, rerun, sources) : undefined;
  // What a loop does after going on for too long, such as overflowing its counter, comes second.
  return [...(hang ? [hang] : []), ...sanitiserFindingsIn(rows, sources)];
}

/** A crash or a hang that was not run again is put with its like, if all of those that were showed one fault. */
function guessFor(failure: Failure, seen: Map<Failure, Finding[]>): Finding[] {
  const isAlike = (other: Failure): boolean =>
    wayOf(other) === wayOf(failure) && other.run.ending === failure.run.ending;
  const [first, ...rest] = [...seen].filter(([other]) => isAlike(other)).map(([, findings]) => findings[0]);
  if (failure.run.ending === 'exit' || !first || rest.some((other) => other?.cause !== first.cause)) return [];
  const title = first.title ?? first.text;
  return [{ ...first, title, text: `${title}, in another case that ended as this one did`, isGuess: true }];
}

async function differsBetweenRuns(failures: readonly Failure[], program: Program): Promise<boolean> {
  const wrong = failures.filter(
    ({ verdict, input, run }) => verdict === 'wrong-output' && !input.partner && run.ending === 'exit',
  );
  const [simplest] = wrong.sort(simplestFirst);
  if (!simplest) return false;
  const { input, limits, run } = simplest;
  const again = await program.run({ ...input, attempt: (input.attempt ?? 0) + 1 }, limits);
  return again.ending === 'exit' && !again.stdout.equals(run.stdout);
}

/** Finds the lines behind one student's failures, with one more build and a few more runs at most. */
export async function traceFailures({ failures, sources, program, buildToExplain }: TraceRequest): Promise<Traces> {
  const byFailure = failures.map((failure) => (isTraceable(failure) ? findingsIn(failure.run, sources) : []));
  const traces: Traces = {
    byFailure,
    general: (await differsBetweenRuns(failures, program)) ? [UNSTABLE] : [],
    notes: [],
  };

  const languages = sources.flatMap(({ path }) => languageOf(path) ?? []);
  const isNative = languages.some(({ family }) => family === 'c');
  const untraced = failures.filter((failure, at) => isTraceable(failure) && byFailure[at]!.length === 0);
  const chosen = worthRerunning(untraced.filter((failure) => isNative || (languages.length > 0 && isHang(failure))));
  if (chosen.length === 0) return traces;

  const explainer = await buildToExplain();
  if (!explainer)
    return { ...traces, notes: isNative ? [`${NO_SANITISERS} are missing, or cannot build this program`] : [] };
  traces.general.push(...explainer.findings);

  const seen = new Map<Failure, Finding[]>();
  async function rerunAll(some: Failure[], program: Program): Promise<void> {
    const reruns = await Promise.all(some.map((failure) => program.run(failure.input, limitsToExplain(failure))));
    some.forEach((failure, at) => seen.set(failure, findingsInRerun(failure, reruns[at]!, sources)));
    if (reruns.some(({ stderr }) => couldNotSanitise(rowsOf(stderr))))
      traces.notes = [`${NO_SANITISERS} cannot run on this machine`];
  }
  await rerunAll(chosen, explainer.program);
  // Wrong outputs all end alike, so only a run can show which others have the fault that one of them had.
  const wrong = untraced.filter(({ verdict }) => verdict === 'wrong-output');
  if (wrong.some((failure) => seen.get(failure)?.length))
    await rerunAll(wrong.filter((failure) => !seen.has(failure)).slice(0, MOST_FURTHER_RERUNS), explainer.program);
  for (const failure of untraced) byFailure[failures.indexOf(failure)] = seen.get(failure) ?? guessFor(failure, seen);
  return traces;
}
