import { quote } from '../../text/visible';
import { InvalidTask } from './task';

export interface NumberedLine {
  number: number;
  text: string;
}

export interface RosterList<T> {
  line: number;
  items: T[];
}

/** A roster's seven lines as written, before any rule is applied. */
export interface RosterLists {
  names: RosterList<string>;
  types: RosterList<string>;
  temperaments: RosterList<number>;
  ammo: RosterList<number>;
  damages: RosterList<number>;
  riders: RosterList<string>;
  n: number;
}

const WHOLE_NUMBER = /^[+-]?\d+$/;

export function numberLines(text: string, lineEnd = /\r\n|\r|\n/): NumberedLine[] {
  const lines = text.split(lineEnd);
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line, index) => ({ number: index + 1, text: line }));
}

function insideBrackets(line: NumberedLine, what: string, example: string): string {
  const text = line.text.trim();
  if (text === '' || (text.startsWith('[') && text.endsWith(']'))) return text.slice(1, -1).trim();
  throw new InvalidTask('roster', `expected the ${what} as a list like ${example}, found ${quote(text)}`, line.number);
}

function parseNames(line: NumberedLine, what: string): RosterList<string> {
  const inside = insideBrackets(line, what, '["One", "Two"]');
  const items: string[] = [];
  const nextItem = /"([^"]*)"(?:\s*,\s*(?=.)|$)/y;
  for (let at = 0; at < inside.length; at = nextItem.lastIndex) {
    const match = nextItem.exec(inside);
    if (!match) {
      const reason = `the ${what} need straight double quotes and commas between them, at ${quote(inside.slice(at))}`;
      throw new InvalidTask('roster', reason, line.number);
    }
    items.push(match[1]!);
  }
  return { line: line.number, items };
}

function parseNumbers(line: NumberedLine, what: string): RosterList<number> {
  const inside = insideBrackets(line, what, '[9; 4]');
  const items = (inside === '' ? [] : inside.split(';')).map((item, index) => {
    if (WHOLE_NUMBER.test(item.trim())) return Number(item);
    const hint = item.includes(',') ? '; semicolons go between numbers' : '';
    const reason = `item ${index + 1} of the ${what} is ${quote(item.trim())}, expected a whole number${hint}`;
    throw new InvalidTask('roster', reason, line.number);
  });
  return { line: line.number, items };
}

function parseCount(line: NumberedLine): number {
  const text = line.text.trim();
  if (WHOLE_NUMBER.test(text) && Number(text) >= 1) return Number(text);
  throw new InvalidTask('roster', `N is ${quote(text)}, expected a whole number of at least 1`, line.number);
}

export function parseRosterLists(lines: readonly NumberedLine[]): RosterLists {
  const line = (index: number): NumberedLine => lines[index] ?? { number: index + 1, text: '' };
  return {
    names: parseNames(line(0), 'dragon names'),
    types: parseNames(line(1), 'types'),
    temperaments: parseNumbers(line(2), 'temperaments'),
    ammo: parseNumbers(line(3), 'ammo counts'),
    damages: parseNumbers(line(4), 'damages'),
    riders: parseNames(line(5), 'riders'),
    n: parseCount(line(6)),
  };
}
