import { isFailure, type Verdict } from '../../../model/results';
import { visible } from '../../../text/visible';
import type { Outcome } from '../packed';
import { type Case, type Entry, entryOf, type Report, type Subject } from './report';
import { LOOKS } from './verdicts';

export interface Filter {
  text?: string;
  verdict?: Verdict | 'failed';
  group?: string;
  subject?: Subject;
  testCase?: Case;
}

/** Without case or accents, so that "nguyen" finds "Nguyễn". */
function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '').replaceAll('đ', 'd');
}

function searchable<T>(textsOf: (item: T) => (string | undefined)[]): (item: T) => string {
  const known = new Map<T, string>();
  return (item) => {
    let text = known.get(item);
    if (text === undefined) known.set(item, (text = fold(visible(textsOf(item).join(' ')))));
    return text;
  };
}

const textOfCase = searchable(({ id, group, note }: Case) => [id, group, note]);
const textOfSubject = searchable(({ name, lms }: Subject) => [name, lms?.id]);
const textOfOutcome = searchable(({ verdict, message, diagnosis, mistakes = [] }: Outcome) => [
  verdict,
  LOOKS[verdict].label,
  message,
  diagnosis,
  ...mistakes,
]);

/** The results that match every part of the filter and every word of its text, by subject and then by case. */
export function applyFilter(report: Report, filter: Filter): Entry[] {
  const { text = '', verdict: wanted, group } = filter;
  const words = fold(text).split(/\s+/).filter(Boolean);
  const cases = (filter.testCase ? [filter.testCase] : report.cases).filter(
    (each) => group === undefined || each.group === group,
  );
  const entries: Entry[] = [];
  for (const subject of filter.subject ? [filter.subject] : report.subjects) {
    const sought = report.mode === 'class' ? words.filter((word) => !textOfSubject(subject).includes(word)) : words;
    for (const testCase of cases) {
      const outcome = subject.outcomes[testCase.index]!;
      if (wanted && !(wanted === 'failed' ? isFailure(outcome.verdict) : outcome.verdict === wanted)) continue;
      if (sought.every((word) => textOfOutcome(outcome).includes(word) || textOfCase(testCase).includes(word)))
        entries.push(entryOf(subject, testCase));
    }
  }
  return entries;
}
