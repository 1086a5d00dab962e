import type { Generation, Haul } from '../analysis/generate';
import { visible } from '../text/visible';
import { count, listOf } from '../text/words';
import { indented } from './failure-text';
import { changeLine } from './new-case-text';

const MOST_CHANGES = 3;

function haulText({ mistakes, changes }: Haul): string {
  const named = mistakes.map((name) => `the mistake "${visible(name)}"`);
  return listOf(
    [...named, ...(changes.length > 0 ? [`${count(changes.length, 'change')} to the solution`] : [])],
    'and',
  );
}

/** `files` are where the cases were written. */
export function generationText(
  { cases, left, tried, caveat }: Generation,
  files: readonly string[],
  folder: string,
): string {
  const lines = cases.flatMap(({ sample: { doubt }, ...haul }, at) => {
    const more = haul.changes.length - MOST_CHANGES;
    const details = [
      ...haul.changes.slice(0, MOST_CHANGES).map(changeLine),
      ...(more > 0 ? [`and ${more} more`] : []),
      ...(doubt === undefined ? [] : [`The statement may not allow this input: ${visible(doubt)}.`]),
    ];
    return haulText(haul) ? [`${visible(files[at]!)} catches ${haulText(haul)}`, ...indented(details)] : [];
  });
  return [
    ...lines,
    cases.length > 0
      ? `Wrote ${count(cases.length, 'case')} to ${visible(folder)}`
      : `Wrote no cases: none of ${count(tried, 'new input')} catches anything that the suite misses. --count writes some all the same.`,
    ...(haulText(left) ? [`Still not caught: ${haulText(left)}. "grade audit" lists them.`] : []),
    ...(cases.length > 0 && caveat ? [caveat] : []),
  ].join('\n');
}
