import type { CaseInfo, SubjectResult } from '../../../model/results';
import { fileOf, type Outcome, type PackedResults } from '../packed';

export interface Case extends CaseInfo {
  index: number;
  folder: string;
  name: string;
}

export interface Subject extends Omit<SubjectResult, 'cases'> {
  index: number;
  /** In the order of the cases. Equal outcomes are one object. */
  outcomes: Outcome[];
}

export interface Report extends Pick<PackedResults, 'mode' | 'insight' | 'changes' | 'shard'> {
  cases: Case[];
  subjects: Subject[];
}

/** One subject's result on one case. */
export interface Entry {
  subject: Subject;
  testCase: Case;
  outcome: Outcome;
}

export function unpack({ names, shapes, shapeOfCase, outcomes, subjects, ...rest }: PackedResults): Report {
  const cases = names.map((name, index): Case => {
    const shape = shapes[shapeOfCase[index]!]!;
    const { folder, group, hidden, note, quest, playback } = shape;
    return { index, id: folder + name, folder, name, file: fileOf(shape, name), group, hidden, note, quest, playback };
  });
  return {
    ...rest,
    cases,
    subjects: subjects.map(({ cases: indexes, ...subject }, index) => ({
      ...subject,
      index,
      outcomes: indexes.map((each) => outcomes[each]!),
    })),
  };
}

export function entryOf(subject: Subject, testCase: Case): Entry {
  return { subject, testCase, outcome: subject.outcomes[testCase.index]! };
}

export function entriesOf({ cases }: Report, subject: Subject): Entry[] {
  return cases.map((testCase) => entryOf(subject, testCase));
}

export const isSameEntry = (a: Entry, b: Entry): boolean => a.subject === b.subject && a.testCase === b.testCase;

/** An ungraded student has no mark, and so counts in no average. */
export const isGraded = ({ ungraded }: Subject): boolean => ungraded === undefined;
