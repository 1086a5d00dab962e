import type { CaseInfo, Results } from '../../grading/results';
import type { CaseShape, Outcome, PackedResults } from './packed';

function hasSameFields<T extends object>(a: T, b: T): boolean {
  for (const key in a) if (a[key] !== b[key]) return false;
  for (const key in b) if (a[key] !== b[key]) return false;
  return true;
}

/** Numbers distinct values in the order that they are first seen. */
class Distinct<T extends object> {
  readonly values: T[] = [];
  private readonly indexes = new Map<string, number>();
  private last = 0;

  indexOf(value: T): number {
    // Neighbours are mostly alike, and comparing costs far less than serialising.
    const previous = this.values[this.last];
    if (previous && hasSameFields(previous, value)) return this.last;
    const key = JSON.stringify(value);
    this.last = this.indexes.get(key) ?? this.values.push(value) - 1;
    this.indexes.set(key, this.last);
    return this.last;
  }
}

function shapeOf({ id, file, group, hidden, note, quest, playback }: CaseInfo, name: string): CaseShape {
  // A short name, such as "in", may be in the file's ending too.
  const inFileName = file.indexOf(name, file.lastIndexOf('/') + 1);
  const fileStart = inFileName < 0 ? file : file.slice(0, inFileName);
  const fileEnd = inFileName < 0 ? undefined : file.slice(inFileName + name.length);
  return { folder: id.slice(0, id.length - name.length), fileStart, fileEnd, group, hidden, note, quest, playback };
}

export function pack({ mode, suite, subjects, insight, changes, shard }: Results): PackedResults {
  const shapes = new Distinct<CaseShape>();
  const outcomes = new Distinct<Outcome>();
  const names = suite.map(({ id }) => id.slice(id.lastIndexOf('/') + 1));
  return {
    mode,
    insight,
    changes,
    shard: shard && { index: shard.index, count: shard.count },
    names,
    shapeOfCase: suite.map((info, index) => shapes.indexOf(shapeOf(info, names[index]!))),
    shapes: shapes.values,
    subjects: subjects.map((subject) => ({
      ...subject,
      cases: subject.cases.map(({ verdict, score, maxScore, message, diagnosis, mistakes, diff, stderr, route, outputDigest }) =>
        outcomes.indexOf({ verdict, score, maxScore, message, diagnosis, mistakes, diff, stderr, route, outputDigest }),
      ),
    })),
    outcomes: outcomes.values,
  };
}
