import { isUtf8 } from 'node:buffer';
import { escapeCharacter } from '../../text/visible';
import { isWhiteSpace, type Span } from './cursor';
import { characterStart } from './departure';
const WIDTH = 96;
const LEAD_IN = 40;

// Matched against one character for each byte, so that invalid UTF-8 is shown as it is.
const UNIT = /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|[^]/g;
/** Printable ASCII with no backslash, as nearly every line is. */
const SHOWN_AS_IT_IS = /^[ -[\]-~]*$/;
/** What has no glyph or looks like a space, and the two marks that the display uses itself. */
const NEEDS_ESCAPE = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}·…]/u;

/** A byte's place in a line. */
export interface BytePlace {
  line: Span;
  at: number;
}

/** The character at a place, with the accents that follow it. */
function letterAt({ line, at }: BytePlace): string {
  return /^.\p{M}*/su.exec(line.bytes.toString('utf8', at, Math.min(line.end, at + 32)))?.[0] ?? '';
}

function showUnit(unit: string, needsCode: boolean): string {
  if (unit >= ' ' && unit <= '~') return unit === '\\' ? '\\\\' : unit;
  const bytes = Buffer.from(unit, 'latin1');
  if (!isUtf8(bytes)) return [...bytes].map((byte) => `\\x${byte.toString(16).toUpperCase()}`).join('');
  const character = bytes.toString();
  return needsCode || NEEDS_ESCAPE.test(character) ? escapeCharacter(character) : character;
}

/**
 * The part of a line around a place, such that it cannot look the same as the `opposite` place.
 * `mark` is where the place is in the text.
 */
export function showLine(place: BytePlace, opposite?: BytePlace): { text: string; mark: number } {
  const { line, at: difference } = place;
  const isNearStart = difference - line.start < WIDTH - LEAD_IN / 2;
  const start = isNearStart ? line.start : characterStart(line, difference - LEAD_IN);
  const end = characterStart(line, Math.min(line.end, start + WIDTH));
  let blanksFrom = line.end;
  while (blanksFrom > line.start && isWhiteSpace(line.bytes[blanksFrom - 1]!)) blanksFrom--;
  const units = line.bytes.toString('latin1', start, end);
  const [before, after] = [start > line.start ? '…' : '', end < line.end ? '…' : ''];
  if (blanksFrom >= end && SHOWN_AS_IT_IS.test(units))
    return { text: before + units + after, mark: before.length + Math.min(difference, end) - start };

  const letter = letterAt(place);
  const codedBytes = opposite && couldBeMistaken(letter, letterAt(opposite)) ? Buffer.byteLength(letter) : 0;
  let text = before;
  let mark: number | undefined;
  for (const { 0: unit, index } of units.matchAll(UNIT)) {
    const at = start + index;
    if (at >= difference) mark ??= text.length;
    text += unit === ' ' && at >= blanksFrom ? '·' : showUnit(unit, at >= difference && at < difference + codedBytes);
  }
  return { text: text + after, mark: mark ?? text.length };
}

/** Latin letters that readers know. Ð is left out, as it is often typed for the Vietnamese Đ. */
const FAMILIAR = /^[A-Za-zđĐßæÆøØłŁœŒþÞðı]/;
/** Alphabets that share shapes with each other. */
const RELATED_SCRIPTS = ['Latin', 'Greek', 'Cyrillic', 'Armenian', 'Cherokee', 'Common'].map(
  (name) => new RegExp(`^\\p{Script=${name}}`, 'u'),
);
const LATIN = 0;

const scriptOf = (letter: string): number => RELATED_SCRIPTS.findIndex((script) => script.test(letter));

/** Whether a reader could take one character, with its accents, for another. If so, a diff shows its code. */
function couldBeMistaken(character: string, other: string): boolean {
  if (/^\p{M}/u.test(character) || character.normalize('NFKC') === other.normalize('NFKC')) return true;
  if (other === '' || FAMILIAR.test(character.normalize('NFD'))) return false;
  // Dashes, quotation marks and the like come in many kinds.
  if (!/^\p{L}/u.test(character)) return !/^\p{Extended_Pictographic}/u.test(character);
  const script = scriptOf(character);
  return script === LATIN || (script >= 0 && script !== scriptOf(other));
}
