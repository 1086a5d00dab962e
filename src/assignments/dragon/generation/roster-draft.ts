import { COUNT_CODES, linesOf, type ListName } from '../../../games/dragon/roster';
import { parseRosterLists } from '../../../games/dragon/roster-syntax';
import { RIGHT_RULES } from '../../../games/dragon/rules';

/** A roster as values, to be edited and then written out. */
export interface RosterDraft {
  names: string[];
  types: string[];
  temperaments: number[];
  ammo: number[];
  damages: number[];
  riders: string[];
  n: number;
}

export const LIST_NAMES = Object.keys(COUNT_CODES) as ListName[];

export function rosterLines(draft: RosterDraft): string[] {
  const line = (items: (string | number)[]): string =>
    typeof items[0] === 'string' ? `[${items.map((item) => `"${item}"`).join(', ')}]` : `[${items.join('; ')}]`;
  return [...LIST_NAMES.map((list) => line(draft[list])), String(draft.n)];
}

/** Nothing for a roster that is cut short. */
export function draftOf(text: string): RosterDraft | undefined {
  const lines = linesOf(text, RIGHT_RULES);
  if (!RIGHT_RULES.hasEnoughLines(lines.length)) return undefined;
  const { names, types, temperaments, ammo, damages, riders, n } = parseRosterLists(lines);
  return {
    names: names.items,
    types: types.items,
    temperaments: temperaments.items,
    ammo: ammo.items,
    damages: damages.items,
    riders: riders.items,
    n,
  };
}
