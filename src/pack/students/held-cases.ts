// Which cases a kit holds, and how many marks depend on the others.
import { dirname, resolve } from 'node:path';
import type { Assignment } from '../../assignments/assignment';
import { UserError } from '../../errors';
import type { Plan } from '../../grading/plan';
import { withoutNoise } from '../../model/marking';
import type { CaseFiles } from '../../suite/case-files';
import type { TestCase } from '../../suite/test-case';
import { count, formatMark } from '../../text/words';

/** A case that counts towards a student's mark. */
export interface CountedCase {
  files: CaseFiles;
  testCase: TestCase;
  assignment: Assignment;
  group: string;
  points: number;
}

export interface Division {
  held: CountedCase[];
  withheld: CountedCase[];
}

/** A visible test cannot be cut out of a file that has hidden ones, since they may share helpers and data. */
export const isBesideHidden = ({ files: { unitTest } }: CountedCase): boolean =>
  unitTest?.batch.build.mixed.includes(unitTest.test.file) ?? false;

/** `plan` is that of one submission. */
export function divideCases({ suite, cases, assignments, subjects }: Plan): Division {
  const counted = cases.flatMap((files, at): CountedCase[] => {
    const testCase = suite.load(files);
    // Its fault may lie in the very setting that hides it.
    if ('fault' in testCase) throw new UserError(testCase.fault);
    const assignment = assignments[at]!;
    if (subjects[0]!.whySkipped(assignment, testCase) !== undefined) return [];
    assignment.inputOf(testCase);
    return [{ files, testCase, assignment, group: suite.groupOf(files), points: suite.pointsOf(files, testCase) }];
  });
  const isHeld = (each: CountedCase): boolean => !each.testCase.settings.hidden && !isBesideHidden(each);
  return { held: counted.filter(isHeld), withheld: counted.filter((each) => !isHeld(each)) };
}

export const folderOf = ({ files }: CountedCase): string => resolve(dirname(files.input));

const marksOf = (cases: readonly CountedCase[]): number =>
  withoutNoise(cases.reduce((sum, { points }) => sum + points, 0));

/** For the teacher and for students alike. */
export function describeMarks({ held, withheld }: Division): string {
  const total = formatMark(marksOf([...held, ...withheld]));
  if (withheld.length === 0) return `This kit holds every case, for ${count(Number(total), 'mark')} in all.`;
  const folders = new Set(withheld.map(folderOf));
  const wholes = new Set(withheld.flatMap(({ testCase }) => testCase.settings.allOrNothing ?? []));
  const linked = held.filter((each) => {
    const { allOrNothing = '', needs = [], leastOf = [] } = each.testCase.settings;
    return wholes.has(allOrNothing) || [...needs, ...leastOf].some((to) => folders.has(resolve(folderOf(each), to)));
  });
  return [
    `This kit holds ${count(held.length, 'case')}, for ${formatMark(marksOf(held))} of the ${total} marks.`,
    `Marks that depend on cases that it does not hold: ${formatMark(marksOf([...withheld, ...linked]))}`.concat(
      marksOf(linked) > 0 ? `, since ${formatMark(marksOf(linked))} of its own need those cases to pass too.` : '.',
    ),
  ].join(' ');
}
