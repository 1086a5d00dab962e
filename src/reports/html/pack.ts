import type { CaseInfo, CaseResult, Results } from '../../model/results';
import { type CaseShape, fileOf, type Outcome, type PackedResults } from './packed';

/** Whether two cases, or two results, differ only in what names them. */
function areAlike<T extends object>(a: T, b: T): boolean {
  for (const key in a) if (key !== 'id' && key !== 'file' && a[key] !== b[key]) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/** Numbers distinct values in the order that they are first seen. */
class Distinct<T> {
  readonly values: T[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(value: T): number {
    const key = JSON.stringify(value);
    const index = this.indexes.get(key) ?? this.values.push(value) - 1;
    this.indexes.set(key, index);
    return index;
  }
}

function shapeOf({ id, file, ...rest }: CaseInfo, name: string): CaseShape {
  // The name may be a folder's too.
  const inFileName = file.indexOf(name, file.lastIndexOf('/') + 1);
  const fileStart = inFileName < 0 ? file : file.slice(0, inFileName);
  const fileEnd = inFileName < 0 ? undefined : file.slice(inFileName + name.length);
  return { ...rest, folder: id.slice(0, id.length - name.length), fileStart, fileEnd };
}

// Neighbours are mostly alike, and both loops below check that first: it costs far less than serialising.

function packSuite(suite: readonly CaseInfo[]): Pick<PackedResults, 'names' | 'shapes' | 'shapeOfCase'> {
  const shapes = new Distinct<CaseShape>();
  const names = suite.map(({ id }) => id.slice(id.lastIndexOf('/') + 1));
  let index = -1;
  const shapeOfCase = suite.map((info, at) => {
    const name = names[at]!;
    const last = shapes.values[index];
    const fits = last && info.id === last.folder + name && info.file === fileOf(last, name);
    if (!fits || !areAlike(info, suite[at - 1]!)) index = shapes.indexOf(shapeOf(info, name));
    return index;
  });
  return { names, shapes: shapes.values, shapeOfCase };
}

function packCases(cases: readonly CaseResult[], outcomes: Distinct<Outcome>): number[] {
  let index = -1;
  return cases.map((result, at) => {
    if (at > 0 && areAlike(result, cases[at - 1]!)) return index;
    const withoutId = { ...result, id: undefined };
    return (index = outcomes.indexOf(withoutId));
  });
}

export function pack({ mode, suite, subjects, insight, changes, shard }: Results): PackedResults {
  const outcomes = new Distinct<Outcome>();
  return {
    mode,
    insight,
    changes,
    shard: shard && { index: shard.index, count: shard.count },
    ...packSuite(suite),
    subjects: subjects.map((subject) => ({ ...subject, cases: packCases(subject.cases, outcomes) })),
    outcomes: outcomes.values,
  };
}
