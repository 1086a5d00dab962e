import type { MarkChange, Results, SubjectResult } from '../model/results';

const markOf = (subject?: SubjectResult): number | undefined =>
  subject?.ungraded === undefined ? subject?.score : undefined;

function changeBetween(name: string, before?: SubjectResult, after?: SubjectResult): MarkChange[] {
  const verdicts = (subject?: SubjectResult) => new Map(subject?.cases.map(({ id, verdict }) => [id, verdict]));
  const [old, now] = [verdicts(before), verdicts(after)];
  const ids = before && after ? [...new Set([...now.keys(), ...old.keys()])] : [];
  const cases = ids
    .map((id) => ({ id, before: old.get(id), after: now.get(id) }))
    .filter((each) => (each.before === 'pass') !== (each.after === 'pass'));
  const isSame = before && after && markOf(before) === markOf(after) && cases.length === 0;
  return isSame ? [] : [{ name, before: markOf(before), after: markOf(after), cases }];
}

/** Whose marks differ between two runs, and on which cases. Students are matched by LMS id, or else by name. */
export function changesSince(baseline: Results, current: Results): MarkChange[] {
  const isOnePair = baseline.mode !== 'class' && current.mode !== 'class';
  const keyOf = ({ lms, name }: SubjectResult): string =>
    isOnePair ? '' : JSON.stringify(lms ? [lms.system, lms.id] : name);
  const unmatched = new Set(baseline.subjects);
  const byKey = new Map(baseline.subjects.map((subject) => [keyOf(subject), subject]));
  const changes = current.subjects.flatMap((after) => {
    const before =
      byKey.get(keyOf(after)) ?? baseline.subjects.find(({ name, lms }) => name === after.name && !(lms && after.lms));
    if (before) unmatched.delete(before);
    return changeBetween(after.name, before, after);
  });
  return [...changes, ...[...unmatched].flatMap((gone) => changeBetween(gone.name, gone))];
}
