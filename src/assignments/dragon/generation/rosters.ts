import { DRAGON_TYPES, type Quantity, RANGES, SPECIAL_CHARACTERS } from '../../../games/dragon/roster';
import type { RosterFile, Warrior } from '../../../games/dragon/task';
import { INLINE_ROSTER_NAME } from '../formats/input';
import { type Random, times } from '../../random';
import { LIST_NAMES, type RosterDraft, rosterLines } from './roster-draft';

/** Some fill a column exactly or run over it. */
const DRAGON_NAMES = [
  'Ember',
  'Old Smoke',
  'Cinder',
  'Gale',
  'Flint 2',
  'Moss',
  'Thunder of Dawn',
  'Ash and Tinder',
  'Quill',
  'Rime',
  'Soot',
  'Tide 90',
];
const PEOPLE = [
  'Ingrid',
  'Bo',
  'Sigrun',
  'Leif the Red',
  'Tove',
  'Ulf',
  'Runa of the Sea',
  'Halvard Stone',
  'Embla',
  'Arne',
  'Gudrun the Fearless',
];
const UNKNOWN_TYPES = ['Sea Serpent', 'night fury', 'gronckle', 'Gronckles'];

function amount(random: Random, quantity: Quantity, usualMost: number, edgePercent: number): number {
  const [least, most] = RANGES[quantity];
  if (!random.chance(edgePercent)) return random.between(least, usualMost);
  return random.pick([least - 1, least - random.between(2, 9), least, most, most + 1, most + random.between(2, 500)]);
}

/** With small numbers, powers come close and tie, so that every term of a formula can decide. */
export function validDraft(random: Random, n: number): RosterDraft {
  const isSmall = random.chance(50);
  const edges = random.pick([0, 0, 15, 40]);
  return {
    names: random.shuffle(DRAGON_NAMES).slice(0, n),
    types: times(n, () => random.pick(random.chance(edges / 2) ? UNKNOWN_TYPES : DRAGON_TYPES)),
    temperaments: times(n, () => amount(random, 'temperament', 10, edges)),
    ammo: times(n, () => amount(random, 'ammo', isSmall ? 2 : 12, edges)),
    damages: times(DRAGON_TYPES.length, () => amount(random, 'damage', isSmall ? 9 : 200, edges)),
    riders: random.shuffle(PEOPLE).slice(0, n),
    n,
  };
}

/** Marks a few of the items, each once or twice. */
function spoil(random: Random, items: string[], mark: () => string, isInside: boolean): string[] {
  const chosen = random.shuffle([...items.keys()]).slice(0, random.pick([1, 1, 2, 3]));
  const insert = (item: string): string => {
    const at = isInside
      ? random.between(1, item.length - 1)
      : random.pick([0, item.length, random.between(0, item.length)]);
    return item.slice(0, at) + mark() + item.slice(at);
  };
  return items.map((item, index) =>
    !chosen.includes(index) ? item : random.chance(30) ? insert(insert(item)) : insert(item),
  );
}

/** A roster with one kind of fault, as which code comes first among several is an open point. */
function withFault(random: Random, draft: RosterDraft): RosterDraft {
  const special = (): string => random.pick([...SPECIAL_CHARACTERS]);
  const spaces = (): string => ' '.repeat(random.pick([2, 2, 3, 4]));
  const miscounted = (): Partial<RosterDraft> => {
    const list = random.pick(LIST_NAMES);
    const items = draft[list];
    return { [list]: random.chance(50) && items.length > 1 ? items.slice(0, -1) : [...items, items[0]] };
  };
  const faults = [
    miscounted,
    miscounted,
    () => ({ names: spoil(random, draft.names, special, false) }),
    () => ({ types: spoil(random, draft.types, special, false) }),
    () => ({ riders: spoil(random, draft.riders, spaces, true) }),
    () => ({ names: spoil(random, draft.names, spaces, true) }),
  ];
  return { ...draft, ...random.pick(faults)() };
}

export function rosterFile(lines: string[], lineEnd = '\n', endsLastLine = true): RosterFile {
  return { name: INLINE_ROSTER_NAME, text: lines.join(lineEnd) + (endsLastLine ? lineEnd : '') };
}

/** Any roster that `readFile` may meet. */
export function anyRoster(random: Random): RosterFile {
  const draft = validDraft(random, random.pick([1, 2, 3, 4, 5, 5, 7, 9]));
  const lines = rosterLines(draft);
  const kind = random.between(1, 20);
  if (kind === 1) return { ...rosterFile(lines), name: random.pick(['roster.csv', 'roster.txt.bak', 'rostertxt']) };
  if (kind === 2) return { name: 'no-such-roster.txt' };
  if (kind === 3) return rosterFile(lines.slice(0, random.pick([1, 5, 6, 6])));
  if (kind <= 6) return rosterFile(lines, random.pick(['\n', '\r\n', '\r']), random.chance(50));
  return rosterFile(rosterLines(withFault(random, draft)));
}

export function warriorsWith(random: Random, skills: number[]): Warrior[] {
  const names = random.shuffle(PEOPLE);
  const ids = random.shuffle([...skills.keys()]);
  return skills.map((skill, index) => ({ name: names[index]!, skill, id: ids[index]! }));
}
