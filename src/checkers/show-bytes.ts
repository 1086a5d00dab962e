import { isUtf8 } from 'node:buffer';
import { escapeCharacter } from '../text/visible';

const WIDTH = 96;
const LEAD_IN = 40;

const UNIT = /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|[^]/g;
/** What has no glyph or looks like a space, and the two marks that the display uses itself. */
const NEEDS_ESCAPE = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}·…]/u;

const isContinuation = (line: string, index: number): boolean => (line.charCodeAt(index) & 0xc0) === 0x80;

/** Moves back to the first byte of the character that holds a byte. */
export function characterStart(line: string, index: number): number {
  let start = index;
  while (start > 0 && index - start < 3 && isContinuation(line, start)) start--;
  return line.charCodeAt(start) >= 0xc2 ? start : index;
}

function showUnit(unit: string, isDifference: boolean): string {
  if (unit >= ' ' && unit <= '~') return unit === '\\' ? '\\\\' : unit;
  const bytes = Buffer.from(unit, 'latin1');
  if (!isUtf8(bytes)) return [...bytes].map((byte) => `\\x${byte.toString(16).toUpperCase()}`).join('');
  const character = bytes.toString();
  // At the difference itself, two letters from different scripts could look alike.
  return isDifference || NEEDS_ESCAPE.test(character) ? escapeCharacter(character) : character;
}

/**
 * The part of a line (one character a byte) around `difference`, such that no two different parts look the same.
 * `mark` is where that difference is in the text.
 */
export function showLine(line: string, difference?: number): { text: string; mark: number } {
  const isNearStart = difference === undefined || difference < WIDTH - LEAD_IN / 2;
  const start = isNearStart ? 0 : characterStart(line, difference - LEAD_IN);
  const end = characterStart(line, start + WIDTH);
  let blanksFrom = line.length;
  while (blanksFrom > 0 && ' \t\r\n'.includes(line[blanksFrom - 1]!)) blanksFrom--;

  let text = start > 0 ? '…' : '';
  let mark: number | undefined;
  for (const { 0: unit, index } of line.slice(start, end).matchAll(UNIT)) {
    const at = start + index;
    if (at >= (difference ?? 0)) mark ??= text.length;
    text += unit === ' ' && at >= blanksFrom ? '·' : showUnit(unit, at === difference);
  }
  return { text: end < line.length ? `${text}…` : text, mark: mark ?? text.length };
}
