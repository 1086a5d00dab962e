/** Latin letters that readers know. Ð is left out, as it is often typed for the Vietnamese Đ. */
const FAMILIAR = /^[A-Za-zđĐßæÆøØłŁœŒþÞðı]/;
/** Alphabets that share shapes with each other. */
const RELATED_SCRIPTS = ['Latin', 'Greek', 'Cyrillic', 'Armenian', 'Cherokee', 'Common'].map(
  (name) => new RegExp(`^\\p{Script=${name}}`, 'u'),
);
const LATIN = 0;

const scriptOf = (letter: string): number => RELATED_SCRIPTS.findIndex((script) => script.test(letter));

/** Whether a reader could take one character, with its accents, for another. If so, a diff shows its code. */
export function couldBeMistaken(character: string, other: string): boolean {
  if (/^\p{M}/u.test(character) || character.normalize('NFKC') === other.normalize('NFKC')) return true;
  if (other === '' || FAMILIAR.test(character.normalize('NFD'))) return false;
  // Dashes, quotation marks and the like come in many kinds.
  if (!/^\p{L}/u.test(character)) return !/^\p{Extended_Pictographic}/u.test(character);
  const script = scriptOf(character);
  return script === LATIN || (script >= 0 && script !== scriptOf(other));
}
