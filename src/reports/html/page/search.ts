import { oncePer } from '../../../once-per';
import { fold, wordsOf } from '../../../page-kit/fold';
import { visible } from '../../../text/visible';
import type { SubjectResult } from '../../../model/results';

/** What a student is found by. */
export type Named = Pick<SubjectResult, 'name' | 'lms'>;

/** Makes a function that gives an item's folded text, cached for each item. */
export function searchable<T extends object>(textsOf: (item: T) => (string | undefined)[]): (item: T) => string {
  return oncePer((item: T) => fold(visible(textsOf(item).join(' '))));
}

export const textOfSubject = searchable(({ name, lms }: Named) => [
  name,
  lms?.id,
  lms?.name,
  ...(lms?.members ?? []).flatMap((member) => [member.name, member.id]),
]);

/** With one space before and after each run of letters and digits, so that `includes` can find a word's edges. */
const spaced = (text: string): string => ` ${text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;

export interface NameMatch<Student> {
  subject: Student;
  /** The words that are not in the name. */
  rest: string[];
}

/**
 * The students whose names fit the words best: those with the most words that start a part of the name, and then
 * those with the most whole parts. So "Hà" finds Hà and not Hansen, if there is a Hà.
 */
export function bestNamed<Student extends Named>(
  subjects: readonly Student[],
  words: readonly string[],
): NameMatch<Student>[] {
  const parts = words.map(spaced);
  const fits = subjects.map((subject) => {
    const name = spaced(textOfSubject(subject));
    const rest = words.filter((_, at) => parts[at]!.trim() === '' || !name.includes(parts[at]!.trimEnd()));
    const wholeParts = parts.filter((part) => name.includes(part)).length;
    return { subject, rest, fit: (words.length - rest.length) * (words.length + 1) + wholeParts };
  });
  const best = fits.reduce((most, { fit }) => Math.max(most, fit), 1);
  return fits.filter(({ fit }) => fit === best);
}

/** The students whose name or id has all the words, with the best fits first. */
export function findStudents<Student extends Named>(subjects: readonly Student[], text: string): Student[] {
  const words = wordsOf(text);
  const found = subjects.filter((subject) => words.every((word) => textOfSubject(subject).includes(word)));
  return [...new Set([...bestNamed(found, words).map(({ subject }) => subject), ...found])];
}
