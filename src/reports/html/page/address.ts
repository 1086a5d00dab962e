// The result in view is named after the "#", so that it survives a reload and can be sent to a colleague.
import { type Entry, entryOf, type Report } from './report';

/** Browsers refuse changes of address that come as fast as a held key. */
const SETTLE_MILLISECONDS = 150;
let pending: number | undefined;

export function entryAtAddress({ cases, subjects }: Report): Entry | undefined {
  const address = new URLSearchParams(location.hash.slice(1));
  const student = address.get('student');
  const id = address.get('case');
  const subject = student === null ? subjects[0] : subjects.find(({ name }) => name === student);
  const testCase = cases.find((each) => each.id === id);
  return subject && testCase && entryOf(subject, testCase);
}

export function setAddress({ mode }: Report, entry: Entry | undefined): void {
  const address = new URLSearchParams();
  if (entry && mode === 'class') address.set('student', entry.subject.name);
  if (entry) address.set('case', entry.testCase.id);
  clearTimeout(pending);
  pending = window.setTimeout(
    () => history.replaceState(null, '', `#${address.toString().replaceAll('%2F', '/')}`),
    SETTLE_MILLISECONDS,
  );
}
