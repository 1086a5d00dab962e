import { joinEnvironments } from '../../execution/toolchain/environment';
import { OUTLIVE_FAULTS, UNBUFFERED } from '../../execution/toolchain/sanitisers';
import { hasSucceeded } from '../../execution/building';
import { groupBy } from '../../group-by';
import { languageOf } from '../../languages/table';
import type { Finding } from '../../model/findings';
import type { Input, Limits, Program, ProgramFile, Run } from '../../model/program';
import type { Verdict } from '../../model/results';
import { type Controls, hasDied, weighFaults } from './evidence-of-cause';
import { rowsOf } from './frames';
import { hangIn } from './hangs';
import { couldNotSanitise, overflowedStack, type ReportedFault, sanitiserFaultsIn } from './sanitiser-reports';
import { exceptionIn, showsHangs } from './stack-traces';

export interface GradedRun {
  input: Input;
  limits: Limits;
  run: Run;
  verdict: Verdict;
}

export interface TraceRequest {
  failures: readonly GradedRun[];
  /** Cases that the program passes. A fault that they have too is not why another failed. */
  passes?: readonly GradedRun[];
  /** The student's own files. No other is ever named. */
  sources: readonly ProgramFile[];
  program: Program;
  /** Called once at most. The caller closes the program. It gives nothing when that build fails. */
  buildToExplain: () => Promise<{ program: Program; findings: Finding[] } | undefined>;
  /** Whether sanitisers work on this machine at all. It words the note on their failing; without it there is none. */
  canSanitise?: () => Promise<boolean>;
}

export interface Traces {
  /** In the order of the failures. */
  byFailure: Finding[][];
  /** In the same order: all that a run printed before it died, where the graded run lost some of it in a buffer. */
  outputs: (Buffer | undefined)[];
  general: Finding[];
  /** For the teacher: what kept faults from being traced. */
  notes: string[];
}

const MOST_RERUNS = 5;
const MOST_FURTHER_RERUNS = 20;
const MOST_CONTROLS = 10;
const MOST_MENTIONS = 3;
const UNSTABLE: Finding = {
  kind: 'unstable',
  text: 'the program printed something else when it was run again on the same input: look for a variable with no value, the clock or random numbers',
  cause: 'unstable',
};

const isHang = ({ run }: GradedRun): boolean => ['cpu', 'wall', 'output'].includes(run.ending);
const isTraceable = ({ verdict }: GradedRun): boolean =>
  /^(?:wrong-output|crash|(?:time|output|memory)-limit)$/.test(verdict);
const wayOf = (failure: GradedRun): string =>
  isHang(failure) ? 'hang' : `${failure.verdict} ${failure.run.ending} ${failure.run.code}`;
const simplestFirst = (a: GradedRun, b: GradedRun): number => a.input.bytes.length - b.input.bytes.length;

/** A program that floods its output has lost nothing that matters, and would be too slow without a buffer. */
const mayHaveLostOutput = ({ run, verdict }: GradedRun): boolean =>
  !run.talk && run.ending !== 'output' && run.printedBytes === undefined && verdict !== 'wrong-output';

/** What one run shows. `faults` come from sanitisers, and are still to be weighed. */
interface Sighting {
  run: Run;
  findings: Finding[];
  faults: ReportedFault[];
}

function sightingIn(run: Run, sources: readonly ProgramFile[]): Sighting | undefined {
  if (run.stderr.length === 0) return undefined;
  const rows = rowsOf(run.stderr);
  // A program that ends well may have printed the trace of an error that it caught.
  const exception = hasDied(run) ? exceptionIn(rows, sources) : undefined;
  if (exception) return { run, findings: [exception], faults: [] };
  const faults = sanitiserFaultsIn(rows, sources);
  return faults.length > 0 ? { run, findings: [], faults } : undefined;
}

/** Takes each way of failing in turn: first its simplest case, then its largest, which is likeliest to overrun an array. */
function worthRerunning(failures: GradedRun[]): GradedRun[] {
  const ways = groupBy(failures.sort(simplestFirst), wayOf);
  const queues = [...ways.values()].map(([simplest, ...rest]) =>
    // A hang takes its whole limit again.
    isHang(simplest!) ? [simplest!] : [simplest!, ...rest.slice(-1), ...rest.slice(0, -1)],
  );
  const turns = Array.from({ length: MOST_RERUNS }, (_, turn) => queues.flatMap((queue) => queue[turn] ?? []));
  return turns.flat().slice(0, MOST_RERUNS);
}

/** A sanitised program is a few times slower and larger. A hang keeps its time, so as to be stopped as it was before. */
function limitsToExplain(failure: GradedRun): Limits {
  const { limits } = failure;
  const roomier = { ...limits, memoryMib: 2 * limits.memoryMib + 512 };
  return isHang(failure) ? roomier : { ...roomier, cpuSeconds: 2 * limits.cpuSeconds + 1, wallSeconds: undefined };
}

function rerun(program: Program, graded: GradedRun): Promise<Run> {
  const isUnbuffered = graded.verdict !== 'pass' && mayHaveLostOutput(graded);
  const env = joinEnvironments(graded.input.env, OUTLIVE_FAULTS, isUnbuffered ? UNBUFFERED : undefined);
  return program.run({ ...graded.input, env }, limitsToExplain(graded));
}

async function sightingInRerun(failure: GradedRun, run: Run, sources: readonly ProgramFile[]): Promise<Sighting> {
  const rows = rowsOf(run.stderr);
  // Sanitised stack frames are larger, so an overflow here says nothing about a run that ended well.
  if (hasSucceeded(failure.run) && overflowedStack(rows)) return { run, findings: [], faults: [] };
  const hang = isHang(failure) ? await hangIn(rows, run, sources) : undefined;
  return { run, findings: hang ? [hang] : [], faults: sanitiserFaultsIn(rows, sources) };
}

/** A second run's output is shown only if that run died too, and printed what the first did and then more. */
function fullerOutput(failure: GradedRun, { stdout, ending, code }: Run): Buffer | undefined {
  const graded = failure.run.stdout;
  const goesOn = stdout.length > graded.length && stdout.subarray(0, graded.length).equals(graded);
  return goesOn && mayHaveLostOutput(failure) && (ending !== 'exit' || code !== 0) ? stdout : undefined;
}

/** Looks at passes of every size, in the sanitised program if one was built, and else in what they printed when graded. */
async function controlsAmong({ passes = [], sources }: TraceRequest, sanitised?: Program): Promise<Controls> {
  const step = Math.ceil(passes.length / MOST_CONTROLS);
  const chosen = passes.toSorted((a, b) => simplestFirst(b, a)).filter((_, at) => at % step === 0);
  const runs = await Promise.all(chosen.map(async (pass) => (sanitised ? rerun(sanitised, pass) : pass.run)));
  const faults = runs.flatMap(({ stderr }) => sanitiserFaultsIn(rowsOf(stderr), sources));
  return { count: runs.length, causes: new Set(faults.map(({ finding }) => finding.cause)) };
}

/** Guesses the fault of a crash or hang that was not rerun, if all the similar ones that were rerun showed the same one. */
function guessFor(failure: GradedRun, seen: Map<GradedRun, Finding[]>): Finding[] {
  const isAlike = (other: GradedRun): boolean =>
    wayOf(other) === wayOf(failure) && other.run.ending === failure.run.ending;
  const [first, ...rest] = [...seen].filter(([other]) => isAlike(other)).map(([, findings]) => findings[0]);
  if (failure.run.ending === 'exit' || !first || rest.some((other) => other?.cause !== first.cause)) return [];
  const title = first.title ?? first.text;
  return [{ ...first, title, text: `${title}, in another case that ended as this one did`, isGuess: true }];
}

async function differsBetweenRuns(failures: readonly GradedRun[], program: Program): Promise<boolean> {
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
export async function traceFailures(request: TraceRequest): Promise<Traces> {
  const { failures, sources, program, buildToExplain } = request;
  const general = (await differsBetweenRuns(failures, program)) ? [UNSTABLE] : [];
  const notes = new Set<string>();
  const sightings = new Map<GradedRun, Sighting>();
  for (const failure of failures.filter(isTraceable)) {
    const sighting = sightingIn(failure.run, sources);
    if (sighting) sightings.set(failure, sighting);
  }

  const formats = sources.flatMap(({ path }) => languageOf(path)?.traces ?? []);
  const isNative = formats.includes('native');
  const untraced = failures.filter((failure) => isTraceable(failure) && !sightings.has(failure));
  const chosen = worthRerunning(
    untraced.filter(({ run }) => isNative || (formats.some(showsHangs) && run.ending !== 'exit')),
  );
  const explainer = chosen.length > 0 ? await buildToExplain() : undefined;
  async function noteNoSanitisers(how: 'built' | 'started'): Promise<void> {
    if (!request.canSanitise) return;
    const why = (await request.canSanitise())
      ? `some of the code could not be ${how} with sanitisers, although they work on this machine`
      : 'the address and undefined-behaviour sanitisers are missing, or cannot run on this machine';
    notes.add(`faults were not traced to their lines, as ${why}`);
  }
  if (isNative && chosen.length > 0 && !explainer) await noteNoSanitisers('built');

  async function rerunAll(some: GradedRun[], program: Program): Promise<void> {
    const reruns = await Promise.all(some.map((failure) => rerun(program, failure)));
    for (const [at, failure] of some.entries())
      sightings.set(failure, await sightingInRerun(failure, reruns[at]!, sources));
    if (reruns.some(({ stderr }) => couldNotSanitise(rowsOf(stderr)))) await noteNoSanitisers('started');
  }
  if (explainer) await rerunAll(chosen, explainer.program);
  const hasFaults = [...sightings.values()].some(({ faults }) => faults.length > 0);
  const controls = await controlsAmong(hasFaults ? request : { ...request, passes: [] }, explainer?.program);
  const weigh = (failure: GradedRun) => {
    const { run = failure.run, faults = [] } = sightings.get(failure) ?? {};
    return weighFaults(faults, failure.run, run, controls);
  };
  // Wrong outputs all end in the same way, so the others must be rerun to see whether they share the fault.
  const wrong = untraced.filter(({ verdict }) => verdict === 'wrong-output');
  if (explainer && wrong.some((failure) => weigh(failure).causes.length > 0))
    await rerunAll(wrong.filter((each) => !sightings.has(each)).slice(0, MOST_FURTHER_RERUNS), explainer.program);

  // A hang comes first, since a fault such as an overflowed counter is then only its effect.
  const seen = new Map([...sightings].map(([each, { findings }]) => [each, [...findings, ...weigh(each).causes]]));
  const named = new Set([...seen.values()].flat().map(({ cause }) => cause));
  const mentions = failures.flatMap((failure) => weigh(failure).mentions).filter(({ cause }) => !named.has(cause));
  const rerunOnes = new Map([...seen].filter(([failure]) => untraced.includes(failure)));
  return {
    byFailure: failures.map((each) => seen.get(each) ?? (isTraceable(each) ? guessFor(each, rerunOnes) : [])),
    outputs: failures.map((each) => (sightings.has(each) ? fullerOutput(each, sightings.get(each)!.run) : undefined)),
    general: [
      ...general,
      ...(explainer?.findings ?? []),
      ...[...groupBy(mentions, ({ cause }) => cause).values()].slice(0, MOST_MENTIONS).map(([first]) => first!),
    ],
    notes: [...notes],
  };
}
