import { groupBy } from '../group-by';
import { type Adjustment, withoutNoise } from '../model/marking';
import type { MarkChange, Results, SubjectResult } from '../model/results';

/** Marks are kept to six decimals, so shares that are closer than this are the same. */
const SAME_SHARE = 2e-6;

const ifMarked = (subject?: SubjectResult): SubjectResult | undefined =>
  subject?.ungraded === undefined ? subject : undefined;

function isSameShare(before?: SubjectResult, after?: SubjectResult): boolean {
  if (!before || !after) return before === after;
  if (before.maxScore === after.maxScore || !before.maxScore || !after.maxScore) return before.score === after.score;
  return Math.abs(before.score / before.maxScore - after.score / after.maxScore) < SAME_SHARE;
}

/** The cases that are in only one of the runs, or pass in only one. */
function changedCases(before: SubjectResult, after: SubjectResult): MarkChange['cases'] {
  const verdicts = ({ cases }: SubjectResult) => new Map(cases.map(({ id, verdict }) => [id, verdict]));
  const [old, now] = [verdicts(before), verdicts(after)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((id) => ({ id, before: old.get(id), after: now.get(id) }))
    .filter((each) => !each.before || !each.after || (each.before === 'pass') !== (each.after === 'pass'));
}

/** Adjustments of one kind and item are compared by their sum. */
function changedAdjustments(before?: SubjectResult, after?: SubjectResult): MarkChange['adjustments'] {
  const byItem = (subject?: SubjectResult) =>
    groupBy(subject?.adjustments ?? [], ({ kind, item }) => `${kind} ${item}`);
  const marksOf = (all?: Adjustment[]) => all && withoutNoise(all.reduce((sum, { marks }) => sum + marks, 0));
  const [old, now] = [byItem(before), byItem(after)];
  const changed = [...new Map([...old, ...now])]
    .map(([key, [first]]) => ({
      kind: first!.kind,
      item: first!.item,
      reason: now.get(key)?.[0]!.reason,
      before: marksOf(old.get(key)),
      after: marksOf(now.get(key)),
    }))
    .filter((each) => each.before !== each.after);
  return changed.length > 0 ? changed : undefined;
}

function changeBetween(name: string, before?: SubjectResult, after?: SubjectResult): MarkChange[] {
  const cases = before && after ? changedCases(before, after) : [];
  const [old, now] = [ifMarked(before), ifMarked(after)];
  if (before && after && isSameShare(old, now) && !cases.some((each) => each.before && each.after)) return [];
  const marks = { before: old?.score, after: now?.score, maxBefore: old?.maxScore, maxAfter: now?.maxScore };
  return [
    { name, ...marks, cases, isNew: before ? undefined : true, adjustments: now && changedAdjustments(old, now) },
  ];
}

/** Gradescope's id is a submission's, and changes when the student hands in again. A roster's may be corrected. */
const idOf = ({ lms }: SubjectResult): string | undefined =>
  lms?.id && (lms.system === 'moodle' || lms.system === 'canvas') ? `${lms.system} ${lms.id}` : undefined;

/** A folder is the same student's in a run with a roster and in one without. */
export const folderOf = ({ name, lms }: SubjectResult): string => (lms?.system === 'roster' && lms.name) || name;

/** Finds a student among an earlier run's, by the site's id, or else by folder or name. */
export function earlierSelf(earlier: SubjectResult[]): (subject: SubjectResult) => SubjectResult | undefined {
  const byId = groupBy(earlier, (subject) => idOf(subject) ?? '');
  const byName = new Map(earlier.map((subject) => [subject.name, subject]));
  const byFolder = groupBy(earlier, folderOf);
  return (subject) => {
    const id = idOf(subject);
    const namesake = byName.get(subject.name);
    const sameFolder = byFolder.get(folderOf(subject));
    if (id === undefined) return sameFolder?.length === 1 ? sameFolder[0] : namesake;
    // A Moodle team's id may also be some participant's.
    const sameId = byId.get(id) ?? [];
    return (
      sameId.find((each) => each === namesake) ?? sameId[0] ?? (namesake && !idOf(namesake) ? namesake : undefined)
    );
  };
}

/** Whose share of the maximum differs between two runs, and on which cases. */
export function changesSince(baseline: Results, current: Results): MarkChange[] {
  const isOnePair = baseline.mode !== 'class' && current.mode !== 'class';
  const findEarlier = isOnePair ? () => baseline.subjects[0] : earlierSelf(baseline.subjects);
  const unmatched = new Set(baseline.subjects);
  const changes = current.subjects.flatMap((after) => {
    const before = findEarlier(after);
    if (before) unmatched.delete(before);
    return changeBetween(after.name, before, after);
  });
  return [...changes, ...[...unmatched].flatMap((gone) => changeBetween(gone.name, gone))];
}
