// From the results of shards to those that one run would have given.
import { Diagnosis } from '../analysis/diagnosis/diagnose';
import { hasWholeOutputs, observationFrom } from '../analysis/diagnosis/evidence';
import type { Observation } from '../analysis/diagnosis/observation';
import { rediagnosed } from '../analysis/explain';
import { insightOf } from '../analysis/insight';
import { InputError } from '../errors';
import { detailedPositions, withinOutputBudget, withoutLateDetails, withoutUnusedExhibits } from '../grading/details';
import { PASSES_KEPT } from '../grading/judge-subject';
import { distinct, scored } from '../grading/scoring';
import { dealBack, inOrder, type ResultsFile, type ShardFile } from '../grading/shards';
import type { CaseInfo, CaseResult, Results, SubjectResult } from '../model/results';

type Merged = Pick<Results, 'suite' | 'subjects'>;

function mergeClass(shards: Results[]): Merged {
  const graded = shards.filter(({ subjects }) => subjects.length > 0);
  const fullestAt = (position: number): CaseInfo => {
    const infos = graded.map(({ suite }) => suite[position]!);
    return infos.find(({ exhibits }) => exhibits) ?? infos.find(({ quest }) => quest) ?? infos[0]!;
  };
  return {
    suite: graded[0]!.suite.map((_, position) => fullestAt(position)),
    subjects: dealBack(shards.map(({ subjects }) => subjects)),
  };
}

async function diagnosedTogether(shards: ShardFile[], cases: CaseResult[]): Promise<CaseResult[]> {
  const evidenceAt = (position: number) =>
    shards[position % shards.length]!.results.shard.evidence?.[Math.floor(position / shards.length)];
  const passes = [...cases.keys()].filter((position) => cases[position]!.verdict === 'pass' && evidenceAt(position));
  const observed = new Map<number, Observation>();
  for (const position of [...detailedPositions(cases), ...passes.slice(0, PASSES_KEPT)].sort((a, b) => a - b)) {
    const [stored, result] = [evidenceAt(position), cases[position]!];
    const fail = (reason: string): never => {
      throw new InputError(
        shards[position % shards.length]!.file,
        undefined,
        `the evidence for ${result.id} is damaged: ${reason}`,
      );
    };
    if (stored) observed.set(position, await observationFrom(stored, result, fail));
  }
  const diagnosis = new Diagnosis([...observed.values()]);
  return cases.map((result, position) => {
    const failure = result.verdict === 'pass' ? undefined : observed.get(position);
    if (!failure) return result;
    // An output that has lost its spacing can still show a mistake, but nothing else can be said of it truly.
    const isTrue = hasWholeOutputs(evidenceAt(position)!);
    return rediagnosed(
      result,
      diagnosis.findingsOf(failure).filter(({ kind }) => isTrue || kind !== 'difference'),
    );
  });
}

async function mergeCases(shards: ShardFile[]): Promise<Merged> {
  const parts = shards.map(({ results }) => results.subjects[0]!);
  const suite = dealBack(shards.map(({ results }) => results.suite));
  const cases = await diagnosedTogether(shards, withoutLateDetails(dealBack(parts.map((part) => part.cases))));
  const gather = <Field extends 'notes' | 'problems' | 'findings' | 'adjustments'>(field: Field) =>
    distinct(parts.flatMap((part): unknown[] => part[field] ?? [])) as SubjectResult[Field];
  const remarks = {
    name: parts[0]!.name,
    lms: parts[0]!.lms,
    ungraded: parts.find(({ ungraded }) => ungraded)?.ungraded,
    commands: parts.find(({ commands }) => commands)?.commands,
    notes: gather('notes'),
    problems: gather('problems'),
    findings: gather('findings'),
    adjustments: distinct(gather('adjustments')?.filter(({ kind }) => kind === 'rule') ?? []),
  };
  const subjects = [withinOutputBudget(suite, scored(suite, remarks, cases), 1)];
  return { suite: withoutUnusedExhibits(suite, subjects), subjects };
}

export async function mergeShards(files: ResultsFile[]): Promise<Results> {
  const shards = inOrder(files);
  const { mode, invocation, marking, isPartial, strays, fingerprint } = shards[0]!.results;
  const merged = mode === 'class' ? mergeClass(shards.map(({ results }) => results)) : await mergeCases(shards);
  const results: Results = { version: 1, mode, invocation, marking, isPartial, strays, ...merged };
  return mode === 'class' ? { ...results, fingerprint, insight: await insightOf(results) } : results;
}
