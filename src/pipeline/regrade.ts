// `--student`: puts one student's new results into the class's stored results.
import { insightOf } from '../analysis/insight';
import { InputError } from '../errors';
import { withoutUnusedExhibits } from '../grading/details';
import { earlierSelf, folderOf } from '../marks/baseline';
import type { CaseInfo, Results, SubjectResult } from '../model/results';
import { byName } from '../submissions/tree';
import { quote } from '../text/visible';

/** How the cases of two runs differ, if they do. */
function differenceBetween(stored: Results, fresh: Results): string | undefined {
  const [old, now] = [stored, fresh].map(({ suite }) => new Set(suite.map(({ id }) => id))) as [
    Set<string>,
    Set<string>,
  ];
  const added = [...now].find((id) => !old.has(id));
  if (added !== undefined) return `the case ${quote(added)} is new`;
  const gone = [...old].find((id) => !now.has(id));
  if (gone !== undefined) return `the case ${quote(gone)} is gone`;
  const worthOf = ({ subjects }: Results, at: number): number =>
    subjects.reduce((most, { cases }) => Math.max(most, cases[at]!.maxScore), 0);
  const changed = fresh.suite.find(({ id, hidden }, at) => {
    const was = stored.suite[at]!;
    return id !== was.id || hidden !== was.hidden || worthOf(fresh, at) !== worthOf(stored, at);
  });
  if (changed) return `the case ${quote(changed.id)} has changed`;
  const isKnownToDiffer = stored.fingerprint !== undefined && stored.fingerprint !== fresh.fingerprint;
  return isKnownToDiffer ? 'an input, an expected output, a setting or an option has changed' : undefined;
}

/** Exhibits are kept only for the cases that somebody failed, so each run may have some that the other lacks. */
const joined = (stored: CaseInfo, fresh: CaseInfo): CaseInfo => ({
  ...stored,
  ...Object.fromEntries(Object.entries(fresh).filter(([, value]) => value !== undefined)),
});

/** A student who is regraded without `--roster` keeps the id and the team that it gave. */
const rosterEntryOf = ({ lms }: SubjectResult) => (lms?.system === 'roster' ? lms : undefined);

const listedNamesOf = (subject: SubjectResult): string =>
  String(rosterEntryOf(subject)?.members?.map(({ name }) => name));

/** A folder is `jo (L02)` beside another section's `jo`, and `jo` again once a roster has named either of them. */
const bareNameOf = (subject: SubjectResult): string =>
  subject.lms && !rosterEntryOf(subject) ? subject.name : folderOf(subject).replace(/ \([^()]*\)$/, '');

/** Refuses stored results that are not those of a whole class. */
export function checkWholeClass(file: string, { mode, shard, isPartial }: Results): void {
  const lack =
    mode !== 'class' ? 'one program' : shard ? 'one shard' : isPartial ? 'only some of the cases' : undefined;
  if (lack) throw new InputError(file, undefined, `it holds the results of ${lack}; grade the whole class first`);
}

/** The stored class with the student of `fresh` replaced or added, and that student's name in it. */
export async function withRegraded(
  file: string,
  stored: Results,
  fresh: Results,
): Promise<{ results: Results; name: string }> {
  const refuse = (reason: string): never => {
    throw new InputError(file, undefined, `${reason}; grade the whole class again, without --student`);
  };
  const difference = differenceBetween(stored, fresh);
  if (difference) refuse(`the class was graded on other cases: ${difference}`);

  const student = fresh.subjects[0]!;
  const earlier = earlierSelf(stored.subjects)(student);
  const isNamesake = (other: SubjectResult): boolean =>
    other.name.toLowerCase() === student.name.toLowerCase() || bareNameOf(other) === bareNameOf(student);
  const namesake = earlier ? undefined : stored.subjects.find(isNamesake);
  if (namesake) refuse(`it has another student called ${quote(namesake.name)}`);
  // The reports and the teacher's adjustments go by the earlier name.
  const hasRoster = fresh.invocation?.flags.includes('--roster');
  if (hasRoster && earlier && rosterEntryOf(earlier) && listedNamesOf(earlier) !== listedNamesOf(student))
    refuse(`the roster no longer gives ${quote(folderOf(student))} to ${quote(earlier.name)}`);
  const subjects = earlier
    ? stored.subjects.map((each) =>
        each === earlier ? { ...student, name: earlier.name, lms: student.lms ?? rosterEntryOf(earlier) } : each,
      )
    : [...stored.subjects, student].sort(byName);
  const infos = stored.suite.map((info, at) => joined(info, fresh.suite[at]!));
  const suite = withoutUnusedExhibits(infos, subjects);
  const strays = (fresh.invocation?.class === stored.invocation?.class ? fresh : stored).strays;
  const { invocation = fresh.invocation } = stored;
  const results = {
    ...stored,
    invocation,
    suite,
    subjects,
    strays,
    marking: fresh.marking,
    changes: undefined,
  };
  return { results: { ...results, insight: await insightOf(results) }, name: (earlier ?? student).name };
}
