import { isFailure, type Verdict } from '../../../model/results';
import type { ShortResult } from '../packed';
import { type Case, type Entry, entryOf, type Report, type Subject } from './report';
import { bestNamed, type NameMatch, searchable, textOfSubject, wordsOf } from './search';
import { LOOKS } from './verdicts';

export interface Filter {
  text?: string;
  /** Seeks the text in every result, even if it fits a student's name. */
  isEverywhere?: true;
  verdict?: Verdict | 'failed';
  group?: string;
  subject?: Subject;
  testCase?: Case;
}

export interface Found {
  /** By subject and then by case. */
  entries: Entry[];
  /** Whether the text was taken for a name, so that other students were not searched. */
  isByName: boolean;
}

const textOfCase = searchable(({ id, group, note }: Case) => [id, group, note]);
const textOfResult = searchable(({ verdict, message, diagnosis, mistakes = [], findings = [] }: ShortResult) => [
  verdict,
  LOOKS[verdict].label,
  message,
  diagnosis,
  ...mistakes,
  ...findings.map(({ text }) => text),
]);

function entriesMatching(report: Report, filter: Filter, students: readonly NameMatch[]): Entry[] {
  const { verdict: wanted, group } = filter;
  const cases = (filter.testCase ? [filter.testCase] : report.cases).filter(
    (each) => group === undefined || each.group === group,
  );
  const entries: Entry[] = [];
  for (const { subject, rest } of students) {
    for (const testCase of cases) {
      const result = subject.results[testCase.index]!;
      if (wanted && !(wanted === 'failed' ? isFailure(result.verdict) : result.verdict === wanted)) continue;
      if (rest.every((word) => textOfResult(result).includes(word) || textOfCase(testCase).includes(word)))
        entries.push(entryOf(subject, testCase));
    }
  }
  return entries;
}

/** The results that match every part of the filter and every word of its text. Students' names are tried first. */
export function applyFilter(report: Report, filter: Filter): Found {
  const words = wordsOf(filter.text ?? '');
  const subjects = filter.subject ? [filter.subject] : report.subjects;
  const hasNames = report.mode === 'class';
  const named = hasNames && !filter.isEverywhere && !filter.subject ? bestNamed(subjects, words) : [];
  const byName = entriesMatching(report, filter, named);
  // A student with no result of the kind chosen is an answer too, and no reason to show other students.
  const isOnlyName = named.some(({ rest }) => rest.length === 0);
  if (byName.length > 0 || isOnlyName) return { entries: byName, isByName: true };
  const everyone = subjects.map((subject) => ({
    subject,
    rest: hasNames ? words.filter((word) => !textOfSubject(subject).includes(word)) : words,
  }));
  return { entries: entriesMatching(report, filter, everyone), isByName: false };
}
