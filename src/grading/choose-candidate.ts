// Which program did the student mean? Where a submission can be read in several ways, the cases decide.
import { availableParallelism } from 'node:os';
import type { Assignment } from '../assignments/assignment';
import { areSameWork, type Candidate, type Candidates, type Work } from '../assignments/candidates';
import { tryCase } from '../assignments/case-run';
import { mapConcurrently } from '../concurrency';
import { InputError, UserError } from '../errors';
import { hasSucceeded, needsPerson } from '../execution/building';
import { limitsFor, type Program, runThatPrinted } from '../model/program';
import { isFromNotebook } from '../submissions/notebooks';
import type { TestCase } from '../suite/test-case';
import { visible } from '../text/visible';
import { someOf } from '../text/words';
import type { BuildResult } from './subject';

const MOST_TRIED = 8;

interface Experiment {
  assignment: Assignment;
  build(candidate: Candidate): Promise<BuildResult>;
}

/** How one candidate did. */
interface Tried {
  candidate: Candidate;
  built: BuildResult;
  /** The points that it earned. */
  score: number;
  isPerfect: boolean;
  /** Whether it earned more on some case than a program that prints nothing. */
  isProven: boolean;
  /** On how many cases it ended by itself, without an error. It is -1 if it did not build. */
  cleanRuns: number;
  /** Whether something that the machine lacks, such as a package, kept a case from being judged. */
  wasHindered?: boolean;
}

export interface Choice {
  built: BuildResult;
  /** The candidate that counts, if it won by passing a case. */
  proven?: Candidate;
}

async function outcomeOn({ assignment }: Experiment, program: Program, testCase: TestCase) {
  try {
    const { judgement, run, input } = await tryCase(assignment, program, testCase);
    if (judgement.verdict === 'broken-case') return [];
    // A silent program cannot hold up its side of a dialogue.
    const silent =
      judgement.credit > 0 &&
      !input.partner &&
      (await assignment.checker.check(testCase, runThatPrinted(''), limitsFor(testCase)));
    return {
      score: judgement.credit * (testCase.settings.points ?? 1),
      hasPassed: judgement.verdict === 'pass',
      isProof: judgement.credit > (silent ? silent.credit : 0),
      wasHindered: judgement.verdict === 'not-graded',
      isClean: hasSucceeded(run),
    };
  } catch (error) {
    // A broken case is reported with the marks.
    if (error instanceof InputError) return [];
    throw error;
  }
}

async function tryCandidate(candidate: Candidate, built: BuildResult, experiment: Experiment): Promise<Tried> {
  if ('problem' in built) return { candidate, built, score: 0, isPerfect: false, isProven: false, cleanRuns: -1 };
  const outcomes = (
    await mapConcurrently(experiment.assignment.allCases?.() ?? [], availableParallelism(), (each) =>
      outcomeOn(experiment, built.program, each),
    )
  ).flat();
  return {
    candidate,
    built,
    score: outcomes.reduce((sum, { score }) => sum + score, 0),
    isPerfect: outcomes.length > 0 && outcomes.every(({ hasPassed }) => hasPassed),
    isProven: outcomes.some(({ isProof }) => isProof),
    cleanRuns: outcomes.filter(({ isClean }) => isClean).length,
    wasHindered: outcomes.some(({ wasHindered }) => wasHindered),
  };
}

/** Of equals, the earlier is kept. Among layouts that earn the same, the one that gets furthest gives the truest feedback. */
const bestOf = (all: Tried[]): Tried =>
  all.reduce((best, next) => ((next.score - best.score || next.cleanRuns - best.cleanRuns) > 0 ? next : best));

const namesOf = (all: readonly Work[]): string => someOf([...new Set(all.map(({ name }) => visible(name)))], 5);

export const twoPrograms = (programs: readonly Work[]): BuildResult => ({
  problem: needsPerson(
    `more than one program passes cases: ${namesOf(programs.toSorted((a, b) => (a.name < b.name ? -1 : 1)))}; remove those that do not count`,
  ),
});

function decide(
  tried: Tried[],
  untried: Candidate[],
  { list, hasFavourite, unrunnable }: Candidates,
  hasCases: boolean,
): Choice {
  const proven = tried.filter(({ isProven }) => isProven);
  const rivals = proven.filter((a) => proven.some((b) => !areSameWork(a.candidate, b.candidate)));
  if (rivals.length > 0) return { built: twoPrograms(rivals.map(({ candidate }) => candidate)) };

  const best = bestOf(proven.length > 0 ? proven : tried.filter(({ candidate }) => candidate.name === list[0]!.name));
  const others = list.filter((each) => !areSameWork(each, best.candidate) && !each.isLastResort);
  if (!best.isPerfect) {
    // A file that was left out may be the finished version of one that was kept.
    const isSettled = (candidate: Candidate): boolean =>
      best.isProven && !best.candidate.isForFailedBuild && areSameWork(candidate, best.candidate);
    const undecided = tried.find(
      ({ built, candidate }) => 'problem' in built && built.problem.verdict === 'not-graded' && !isSettled(candidate),
    );
    if (undecided) return { built: undecided.built };
    // Its cases will say why there is no mark. A side script, such as a plot, does not hold up a favourite that passes some.
    const hindered = tried.find(({ wasHindered, candidate }) => wasHindered && !isSettled(candidate));
    if (hindered && !(best.isProven && hasFavourite && best.candidate.name === list[0]!.name))
      return { built: hindered.built };
    if (unrunnable && !(best.isProven && unrunnable.isUnlikely)) return { built: { problem: unrunnable.problem } };
    // Whatever was not tried might have done better, unless it is another program than the one that passed cases.
    const unknown = (hasCases || hasFavourite ? untried : others).filter(
      ({ name }) => !best.isProven || name === best.candidate.name,
    );
    if (unknown.length > 0) {
      const reason = `there are too many ways to read this submission, from ${namesOf([best.candidate, ...unknown])}`;
      return { built: { problem: needsPerson(`${reason}; remove the files that do not count`) } };
    }
  }
  const why = !best.isProven
    ? 'as none of them passes a case'
    : best.candidate.name === list[0]!.name && best.isPerfect
      ? 'as it passes every case'
      : 'as it does best on the cases';
  const note = others.length > 0 ? [`graded ${visible(best.candidate.name)} and not ${namesOf(others)}, ${why}`] : [];
  return {
    built: { ...best.built, notes: [...(best.built.notes ?? []), ...note] },
    proven: best.isProven ? best.candidate : undefined,
  };
}

/** A tool that only one of several candidates needs, and that is missing, does not stop the class. */
async function buildOrLeave(candidate: Candidate, experiment: Experiment): Promise<BuildResult> {
  try {
    return await experiment.build(candidate);
  } catch (error) {
    if (error instanceof UserError)
      return { problem: needsPerson(`${visible(candidate.name)} could not be tried: ${error.message}`) };
    throw error;
  }
}

/** A round is tried only if no candidate of an earlier one passes a case. Of last resorts, notebooks come last. */
const roundOf = ({ isLastResort, files }: Candidate): number =>
  isLastResort ? 1 + Number(files.some(isFromNotebook)) : 0;

export async function chooseCandidate(candidates: Candidates, experiment: Experiment): Promise<Choice> {
  const { list, hasFavourite, unrunnable } = candidates;
  const first = list[0]!;
  if (list.length === 1 && !unrunnable) return { built: await experiment.build(first) };

  const builds: BuildResult[] = [];
  const tried: Tried[] = [];
  const untried: Candidate[] = [];
  let choice: Choice | undefined;
  try {
    for (const candidate of list.toSorted((a, b) => roundOf(a) - roundOf(b))) {
      const perfect = tried.filter(({ isPerfect, isProven }) => isPerfect && isProven).map((each) => each.candidate);
      if (hasFavourite && perfect.some(({ name }) => name === first.name)) break;
      if (perfect.some((each) => areSameWork(each, candidate))) continue;
      if (tried.some((each) => each.isProven && roundOf(each.candidate) < roundOf(candidate))) break;
      if (
        candidate.isForFailedBuild &&
        tried.some((each) => each.candidate.name === candidate.name && 'program' in each.built)
      )
        continue;
      if (tried.length === MOST_TRIED) {
        untried.push(candidate);
        continue;
      }
      builds.push(await (candidate === first ? experiment.build(candidate) : buildOrLeave(candidate, experiment)));
      tried.push(await tryCandidate(candidate, builds.at(-1)!, experiment));
    }
    return (choice = decide(tried, untried, candidates, Boolean(experiment.assignment.allCases?.().length)));
  } finally {
    const kept = choice && 'program' in choice.built ? choice.built.program : undefined;
    for (const built of builds) if ('program' in built && built.program !== kept) await built.program.close();
  }
}
