import { type Child, el } from '../../../page-kit/dom';

function sharedLength(a: string, b = ''): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The most characters of the word that are kept before the one that tells. */
const LONGEST_LEAD = 6;

/** For each name, where the part starts that tells it from the name most like it. */
export function tellingStarts(names: readonly string[]): Map<string, number> {
  const sorted = [...new Set(names)].sort();
  return new Map(
    sorted.map((name, at) => {
      const shared = Math.max(sharedLength(name, sorted[at - 1]), sharedLength(name, sorted[at + 1]));
      // A name that is the start of another is told by where it ends.
      const before = name.slice(0, Math.min(shared, name.length - 1));
      const lead = new RegExp(`(?:[\\p{L}\\p{N}]\\p{M}*){0,${LONGEST_LEAD}}[\\uD800-\\uDBFF]?$`, 'u').exec(before)!;
      return [name, lead.index];
    }),
  );
}

/** A name that loses its middle, and not the part that tells it apart, where there is too little room. */
export function squeezedName(name: string, start = 0): Child {
  // A short start would be no longer than the "…" that replaced it.
  const split = start > 4 ? start : 0;
  return el(
    'bdi',
    { class: 'squeezed' },
    split > 0 && el('span', { class: 'start' }, name.slice(0, split)),
    el('span', {}, name.slice(split)),
  );
}
