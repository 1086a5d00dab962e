// Shard I of N takes every Nth case, or student, from the Ith on. Merging deals them back.
import { version } from '../../package.json';
import { nameMistakes } from '../analysis/diagnosis/diagnose';
import { insightOf } from '../analysis/insight';
import type { Failure, KnownCase } from '../assignments/dragon/known-case';
import { InputError, UserError } from '../errors';
import { digest } from '../files/digest';
import type { Suite } from '../suite/suite';
import { TestCase } from '../suite/test-case';
import { listOf, someOf } from '../text/words';
import { totalsOf, trimDetails, trimExhibits } from './details';
import type { Graded, Grader } from './grader';
import type { CaseResult, Results, Shard, SubjectResult } from '../model/results';

export interface ResultsFile {
  file: string;
  results: Results;
}

/** Covers every case of the run, in this shard or not, and nothing that differs from machine to machine. */
export function fingerprintOf(suite: Suite, subjects: string[]): string {
  return suite.cases.reduce(
    (soFar, files) => {
      const loaded = suite.load(files);
      if (!(loaded instanceof TestCase)) return digest(soFar, files.id);
      const { compare, limits, sourceRules, readings, build, run } = loaded.settings;
      const references = /\.json$/i.test(files.input) ? loaded.dragon?.references : undefined;
      const settings = [
        compare,
        limits,
        sourceRules,
        readings,
        build,
        run,
        loaded.hidden,
        suite.pointsOf(loaded),
        references,
      ];
      return digest(soFar, files.id, loaded.input, loaded.expected ?? '', JSON.stringify(settings));
    },
    digest(version, ...subjects),
  );
}

/** For each case, what diagnosis would have used: a passed case, or a failure. */
export function evidenceOf({ result, failures }: Graded, grader: Grader): (Failure | null)[] {
  return result.cases.map(({ verdict }, position) => {
    const known = verdict === 'pass' ? grader.knownCaseAt(position) : undefined;
    return known ? { known } : (failures.get(position) ?? null);
  });
}

function inOrder(files: ResultsFile[]): (Results & { shard: Shard })[] {
  const byIndex = new Map<number, ResultsFile>();
  const first = files[0]!;
  for (const each of files) {
    const fail = (reason: string): never => {
      throw new InputError(each.file, undefined, reason);
    };
    const { index, count, fingerprint, total } = each.results.shard ?? fail('it is not the result of a --shard run');
    if (count !== first.results.shard?.count)
      fail(`it is one of ${count} shards, but ${first.file} is one of ${first.results.shard?.count}`);
    if (fingerprint !== first.results.shard?.fingerprint) {
      fail(`it does not match ${first.file}: the cases, the options, the code graded or the version of grade differ`);
    }
    if (byIndex.has(index)) fail(`shard ${index}/${count} is repeated: it is also in ${byIndex.get(index)!.file}`);
    const { mode, suite, subjects } = each.results;
    const size = (mode === 'class' ? subjects : suite).length;
    const isWhole =
      subjects.every(({ cases }) => cases.length === suite.length) && (mode === 'class' || subjects.length === 1);
    if (index > count || !isWhole || size !== Math.floor((total + count - index) / count))
      fail(`it does not hold all of shard ${index}/${count}`);
    byIndex.set(index, each);
  }
  const { count } = first.results.shard!;
  const indexes = Array.from({ length: count }, (_, at) => at + 1);
  const missing = indexes.filter((index) => !byIndex.has(index)).map((index) => `${index}/${count}`);
  if (missing.length > 0) {
    throw new UserError(
      missing.length === 1 ? `shard ${listOf(missing, 'and')} is missing` : `shards ${someOf(missing, 10)} are missing`,
    );
  }
  return indexes.map((index) => byIndex.get(index)!.results as Results & { shard: Shard });
}

function dealBack<T>(hands: T[][]): T[] {
  const total = hands.reduce((sum, hand) => sum + hand.length, 0);
  return Array.from({ length: total }, (_, at) => hands[at % hands.length]![Math.floor(at / hands.length)]!);
}

function mergeClass(shards: Results[]): Results {
  const subjects = dealBack(shards.map((shard) => shard.subjects));
  const graded = shards.filter((shard) => shard.subjects.length > 0);
  const suite = graded[0]!.suite.map(
    (info, position) => graded.map((shard) => shard.suite[position]!).find(({ quest }) => quest) ?? info,
  );
  const results: Results = { version: 1, mode: 'class', suite, subjects };
  return { ...results, insight: insightOf(results) };
}

function mergeCases(shards: (Results & { shard: Shard })[]): Results {
  const parts = shards.map(({ subjects }) => subjects[0]!);
  const cases = dealBack(parts.map((part) => part.cases));
  const detailed = trimDetails(cases);
  const evidence = dealBack(shards.map(({ shard }) => (shard.evidence ?? []) as (Failure | null)[]));
  const failures = new Map<CaseResult, Failure>();
  for (const position of detailed) if (evidence[position]) failures.set(cases[position]!, evidence[position]);
  const passed = cases.flatMap(
    ({ verdict }, position): KnownCase | [] => (verdict === 'pass' && evidence[position]?.known) || [],
  );
  if (failures.size > 0) nameMistakes(failures, passed);

  const gather = (field: 'notes' | 'problems'): string[] | undefined => {
    const all = [...new Set(parts.flatMap((part) => part[field] ?? []))];
    return all.length > 0 ? all : undefined;
  };
  const subject: SubjectResult = {
    name: parts[0]!.name,
    ...totalsOf(cases),
    lms: parts[0]!.lms,
    ungraded: parts.find((part) => part.ungraded)?.ungraded,
    notes: gather('notes'),
    problems: gather('problems'),
    cases,
  };
  const suite = trimExhibits({ suite: dealBack(shards.map((shard) => shard.suite)), subjects: [subject] });
  return { version: 1, mode: shards[0]!.mode, suite, subjects: [subject] };
}

/** The results that one run would have given. Refuses missing, repeated and mismatched shards. */
export function mergeShards(files: ResultsFile[]): Results {
  const shards = inOrder(files);
  return shards[0]!.mode === 'class' ? mergeClass(shards) : mergeCases(shards);
}
