import { join } from 'node:path';
import { UserError } from '../../errors';
import { isFolder } from '../../files/paths';
import type { Plan } from '../../grading/plan';
import { isZip } from '../../submissions/file-kinds';
import { MUTATED, titlesOf } from '../../syntax/languages';
import { count, listOf, someOf } from '../../text/words';
import type { GeneratedCase } from '../fuzzing/corpus';
import { shownCase, type ShownCase } from '../fuzzing/corpus';
import { fewestCases, firstToCatch, mapPrograms } from '../fuzzing/cover';
import type { NewCaseFolder } from '../fuzzing/save';
import { type GeneratedBatch, generateForTargets, sanitiserNotes, type SearchOptions } from '../fuzzing/search';
import { noSolution } from '../fuzzing/session';
import type { FuzzTarget } from '../fuzzing/target';
import type { MutantProgram } from '../mutation/mutant-program';
import { withSurvivors } from '../mutation/survivors';
import { examineCases, type Examined } from './examine';

/** A mutant as the reports and `--json` show it. */
export interface ShownMutant {
  file: string;
  line: number;
  column: number;
  before: string;
  after: string;
  source: string;
}

/** What `grade audit --json` prints. */
export interface Audit extends Pick<Examined, 'unfair' | 'disagreeing' | 'faulty' | 'broken'> {
  version: 1;
  /** The assignment's name, if all the cases belong to the same one. */
  assignment?: string;
  /** How many cases were looked at, and how many known mistakes there are. */
  cases: number;
  mistakes: number;
  uncaught: { mistake: string; title: string; rule: string }[];
  /** Absent where the solution is a simulator. */
  changes?: {
    total: number;
    /** Surviving mutants that a new input catches. `input` is an index into `inputs`. */
    missed: (ShownMutant & { input: number })[];
    /** Surviving mutants that no new input catches. They may be equivalent to the solution. */
    alike: ShownMutant[];
    inputs: ShownCase[];
    tried: number;
    caveat?: string;
  };
  /** The checks that were skipped, and why. */
  notes: string[];
}

export interface AuditOptions extends SearchOptions {
  /** Where to save the inputs that catch surviving mutants. */
  folder?: NewCaseFolder;
  /** Whether to save inputs that the statement may not allow. */
  isWide?: boolean;
}

/** A hang is slow, so it counts as this many runs of the shrinking budget. */
const HANG_RUNS = 40;

export function shownMutant({ mutant, solution: { path } }: MutantProgram): ShownMutant {
  const { line, column, before, after, sourceLine: source } = mutant;
  const file = isFolder(path) ? join(path, mutant.file) : isZip(path) ? mutant.file : path;
  return { file, line, column, before, after, source };
}

async function smallCatchingCase(
  program: MutantProgram,
  generatedCases: readonly GeneratedCase[],
): Promise<GeneratedCase | undefined> {
  const found = await firstToCatch(program, generatedCases);
  const small = await found?.corpus.shrunk(found, async (generated, spend) => {
    const caseRun = await program.quickFailure(generated);
    if (caseRun?.judgement.verdict === 'time-limit') spend(HANG_RUNS);
    return caseRun !== undefined;
  });
  return small && small !== found && (await program.isCaughtBy(small)) ? small : found;
}

/**
 * If the audit has found faulty cases, a failure to generate inputs becomes a note, so that those are still reported.
 */
async function generateOrExplain(
  targets: readonly FuzzTarget[],
  options: SearchOptions,
  hasFaults: boolean,
): Promise<GeneratedBatch> {
  try {
    return await generateForTargets(targets, options, 'Making new inputs');
  } catch (error) {
    if (!hasFaults || !(error instanceof UserError)) throw error;
    return { generatedCases: [], notes: [`no new inputs were tried: ${error.message}`] };
  }
}

function auditChanges(
  targets: readonly FuzzTarget[],
  { good, faulty }: Examined,
  options: AuditOptions,
): Promise<Pick<Audit, 'changes' | 'notes'>> {
  const { jobs, startProgress, folder, isWide } = options;
  return withSurvivors(targets, good, options, async ({ total, survivors }) => {
    const { generatedCases, notes, caveat } =
      survivors.length > 0
        ? await generateOrExplain(targets, options, faulty.length > 0)
        : ({ generatedCases: [], notes: [] } as GeneratedBatch);
    const title = `Looking for inputs that tell ${count(survivors.length, 'change')} from the solution`;
    const step = startProgress(survivors.length, generatedCases.length > 0 ? title : undefined);
    const catching = await mapPrograms(survivors, jobs, step, (program) => smallCatchingCase(program, generatedCases));
    const known = new Map(
      survivors.flatMap((program, at) => (catching[at] ? [[program, [catching[at]]] as const] : [])),
    );
    const chosen = await fewestCases(known, jobs, startProgress);
    const inputs = chosen.map(({ generated, caught }) => {
      const isSaved = isWide === true || generated.whyMaybeInvalid === undefined;
      return shownCase(generated, isSaved ? folder?.save(generated, `line-${caught[0]!.mutant.line}`) : undefined);
    });
    const changes = {
      total,
      missed: chosen.flatMap(({ caught }, input) => caught.map((program) => ({ ...shownMutant(program), input }))),
      alike: survivors.filter((program) => !known.has(program)).map(shownMutant),
      inputs,
      tried: generatedCases.length,
      caveat: inputs.length > 0 ? caveat : undefined,
    };
    const unchanged = `the solution was not changed: it has no code in ${titlesOf(MUTATED)} that can be`;
    return { changes, notes: total === 0 ? [unchanged] : notes };
  });
}

export async function auditSuite(plan: Plan, targets: readonly FuzzTarget[], options: AuditOptions): Promise<Audit> {
  const examined = await examineCases(plan, targets, options.startProgress);
  const { assignments, mistakes, uncaught, unfair, disagreeing, faulty, broken, unsolved, good } = examined;
  if (assignments.length + broken.length === 0)
    throw unsolved.length > 0
      ? noSolution(listOf(plan.suite.paths, 'and'))
      : new UserError('there are no cases to audit');

  const written = targets.filter(({ assignment }) => assignment.solution?.source);
  const mutated = good.length > 0 ? await auditChanges(written, examined, options) : undefined;
  return {
    version: 1,
    cases: assignments.length,
    mistakes: mistakes.length,
    uncaught: uncaught.map(({ name, title, rule = '' }) => ({ mistake: name, title, rule })),
    unfair,
    disagreeing,
    broken,
    assignment: new Set(assignments).size === 1 ? assignments[0] : undefined,
    faulty,
    changes: mutated?.changes,
    notes: [
      ...(unsolved.length > 0
        ? [`${count(unsolved.length, 'case')} with no "solution" were not audited: ${someOf(unsolved)}`]
        : []),
      ...(written.length > 0 && !mutated
        ? ['the solution was not changed, as there is no good case to try a change on']
        : []),
      ...sanitiserNotes(targets),
      ...(mutated?.notes ?? []),
    ],
  };
}
