import { quote } from '../../text/visible';
import { count } from '../../text/words';
import { type NumberedLine, numberLines, parseRosterLists, type RosterList, type RosterLists } from './roster-syntax';
import { MAX_DRAGONS, type RosterFile } from './task';

export const DRAGON_TYPES = ['Night Fury', 'Deadly Nadder', 'Monstrous Nightmare', 'Gronckle', 'Hideous Zippleback'];
export const SPECIAL_CHARACTERS = '!@#$%^&*';

export const COUNT_CODES = { names: 5, types: 6, temperaments: 7, ammo: 8, damages: 9, riders: 10 };
export const RANGES = { temperament: [0, 10], ammo: [0, 1000], damage: [0, 1000] } as const;

export type ListName = keyof typeof COUNT_CODES;
export type Quantity = keyof typeof RANGES;

export interface Dragon {
  name: string;
  /** 1 to 5. */
  type: number;
  temperament: number;
  ammo: number;
}

export interface Roster {
  dragons: Dragon[];
  /** The damage of each type. */
  damages: number[];
}

/** An error code of `readFile` (any but 1), and what caused it. */
export interface RosterFault {
  code: number;
  line?: number;
  cause: string;
}

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

export const rosterRules = {
  hasRightExtension: (fileName: string): boolean => fileName.endsWith('.txt'),
  splitLines: (text: string): NumberedLine[] => numberLines(text),
  countsAsLine: (line: NumberedLine): boolean => line.text.trim() !== '',
  missingFileCode: 3,
  hasEnoughLines: (lines: number): boolean => lines >= 7,
  hasRightCount: (_list: ListName, items: number, wanted: number): boolean => items === wanted,
  isSpecial: (character: string, _list: ListName): boolean => SPECIAL_CHARACTERS.includes(character),
  /** The `i` of codes 100 + i and 900 + i, from the positions of all the items at fault. */
  indexToReport: (positions: number[], _list: ListName): number | undefined => positions[0],
  /** The `k` of codes 500 + k and 1000 + k, from each item's own count. */
  totalToReport: (counts: number[], _list: ListName): number => sum(counts),
  surplusSpaces: (name: string, _list: ListName): number => name.match(/ (?= )/g)?.length ?? 0,
  faultToReport: (faults: RosterFault[]): RosterFault | undefined => faults[0],
  typeNumber: (typeName: string): number => DRAGON_TYPES.indexOf(typeName) + 1 || 1,
  clamp: (value: number, quantity: Quantity): number =>
    Math.min(Math.max(value, RANGES[quantity][0]), RANGES[quantity][1]),
};

type RosterRules = typeof rosterRules;

export function linesOf(text: string, rules: RosterRules): NumberedLine[] {
  return rules.splitLines(text).filter(rules.countsAsLine);
}

function countFaults(lists: RosterLists, rules: RosterRules): RosterFault[] {
  return (Object.keys(COUNT_CODES) as ListName[]).flatMap((list) => {
    const { line, items } = lists[list];
    const wanted = list === 'damages' ? DRAGON_TYPES.length : lists.n;
    if (rules.hasRightCount(list, items.length, wanted)) return [];
    const cause = `the list of ${list} has ${count(items.length, 'item')}, expected ${wanted}`;
    return [{ code: COUNT_CODES[list], line, cause }];
  });
}

function textFaults(lists: RosterLists, rules: RosterRules): RosterFault[] {
  type TextList = 'names' | 'types' | 'riders';
  const specials = (list: TextList): number[] =>
    lists[list].items.map((item) => [...item].filter((character) => rules.isSpecial(character, list)).length);
  const spaces = (list: TextList): number[] => lists[list].items.map((item) => rules.surplusSpaces(item, list));
  const positionsOf = (counts: number[]): number[] => counts.flatMap((found, index) => (found > 0 ? [index] : []));
  const nameItems = ({ items }: RosterList<string>, positions: number[]): string =>
    positions
      .slice(0, MAX_DRAGONS)
      .map((index) => `item ${index + 1} (${quote(items[index] ?? '')})`)
      .join(', ');

  const firstOf = (base: number, list: TextList, counts: number[], what: string): RosterFault[] => {
    const index = rules.indexToReport(positionsOf(counts), list);
    if (index === undefined) return [];
    return [{ code: base + index, line: lists[list].line, cause: `${what} in ${nameItems(lists[list], [index])}` }];
  };
  const totalOf = (base: number, list: TextList, counts: number[], what: string): RosterFault[] => {
    const total = rules.totalToReport(counts, list);
    if (total === 0) return [];
    const cause = `${count(total, what)} in ${nameItems(lists[list], positionsOf(counts))}`;
    return [{ code: base + total, line: lists[list].line, cause }];
  };
  return [
    ...firstOf(100, 'names', specials('names'), 'a special character'),
    ...totalOf(500, 'types', specials('types'), 'special character'),
    ...firstOf(900, 'riders', spaces('riders'), 'two spaces in a row'),
    ...totalOf(1000, 'names', spaces('names'), 'surplus space'),
  ];
}

/** The roster, or the code that `readFile` returns in place of 1. */
export function readRoster(file: RosterFile, rules: RosterRules): Roster | RosterFault {
  const fileFault = rules.faultToReport([
    ...(rules.hasRightExtension(file.name) ? [] : [{ code: 2, cause: 'the file name does not end in .txt' }]),
    ...(file.text === undefined ? [{ code: rules.missingFileCode, cause: 'the file does not exist' }] : []),
  ]);
  if (fileFault) return fileFault;

  const lines = linesOf(file.text ?? '', rules);
  if (!rules.hasEnoughLines(lines.length)) {
    return { code: 4, cause: `the roster has ${count(lines.length, 'line')}, expected 7` };
  }
  const lists = parseRosterLists(lines);
  const fault = rules.faultToReport([...countFaults(lists, rules), ...textFaults(lists, rules)]);
  if (fault) return fault;

  return {
    dragons: lists.names.items.map((name, index) => ({
      name,
      type: rules.typeNumber(lists.types.items[index] ?? ''),
      temperament: rules.clamp(lists.temperaments.items[index] ?? 0, 'temperament'),
      ammo: rules.clamp(lists.ammo.items[index] ?? 0, 'ammo'),
    })),
    damages: lists.damages.items.map((damage) => rules.clamp(damage, 'damage')),
  };
}
