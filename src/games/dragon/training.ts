// The four tasks that need a roster but no map: strongest, compatibility, buddies and fighter damage.
import { allBest } from './grid';
import type { Dragon, Roster } from './roster';
import type { Warrior } from './task';

type Candidate = Omit<Warrior, 'id'>;

export interface Pairing {
  warrior: Candidate;
  dragon: Dragon;
  compatibility: number;
}

export const TABLE_HEADER = 'Warrior      Dragon        Compatibility    Review';

export const trainingRules = {
  /** NaN stands for a read outside an array, which only a mistake leads to. */
  typeDamage: (roster: Roster, dragon: Dragon): number => roster.damages[dragon.type - 1] ?? NaN,

  meetsThreshold: (temperament: number, threshold: number): boolean => temperament >= threshold,
  /** Ten times the power, so that every comparison is exact. `s` is ammo × damage and `t` the temperament. */
  powerInTenths: (type: number, s: number, t: number): number =>
    [10 * (s + 3 * t), 10 * (s + 2 * t), 10 * (s + t), 10 * (s + Math.floor(t / 2)), 9 * s + 15 * t][type - 1] ?? NaN,
  strongestOf: (tied: Dragon[], _roster: Roster): Dragon | undefined => tied[0],

  compatibility: (temperament: number, skill: number): number => (10 - Math.abs(temperament - skill)) / 2,
  isCompatible: (compatibility: number): boolean => compatibility > 4,
  /** C++'s `setw` counts bytes, not characters. */
  pad: (text: string, width: number): string =>
    text + ' '.repeat(Math.max(0, width - new TextEncoder().encode(text).length)),
  formatCompatibility: (compatibility: number): string => compatibility.toFixed(2),
  table: (rows: string[]): string[] => [TABLE_HEADER, ...rows],

  buddyOf: (tied: Dragon[], _free: Dragon[]): Dragon | undefined => tied[0],
  takesDragon: (_pairing: Pairing): boolean => true,
  isListed: (_pairing: Pairing): boolean => true,

  fighterDamage: (typeDamage: number, ammo: number, skill: number): number => typeDamage * ammo + skill * 5,
  mountOf: (roster: Roster, position: number, _warrior: Warrior): Dragon | undefined => roster.dragons[position],
  dragonsToConsider: (roster: Roster): Dragon[] => roster.dragons,
};

type TrainingRules = typeof trainingRules;

export function strongestDragon(roster: Roster, threshold: number, rules: TrainingRules): string {
  const eligible = rules.dragonsToConsider(roster).filter((each) => rules.meetsThreshold(each.temperament, threshold));
  const power = (dragon: Dragon): number =>
    rules.powerInTenths(dragon.type, dragon.ammo * rules.typeDamage(roster, dragon), dragon.temperament);
  return rules.strongestOf(allBest(eligible, power), roster)?.name ?? 'None';
}

function pair(warrior: Candidate, dragon: Dragon, rules: TrainingRules): Pairing {
  return { warrior, dragon, compatibility: rules.compatibility(dragon.temperament, warrior.skill) };
}

function tableOf(pairings: Pairing[], rules: TrainingRules): string[] {
  return rules.table(
    pairings.map(
      ({ warrior, dragon, compatibility }) =>
        rules.pad(warrior.name, 13) +
        rules.pad(dragon.name, 14) +
        rules.pad(rules.formatCompatibility(compatibility), 17) +
        (rules.isCompatible(compatibility) ? 'Compatible' : 'Not Compatible'),
    ),
  );
}

export function compatibilityTable(roster: Roster, warrior: Candidate, rules: TrainingRules): string[] {
  const pairings = rules.dragonsToConsider(roster).map((dragon) => pair(warrior, dragon, rules));
  return tableOf(pairings, rules);
}

export function buddyTable(roster: Roster, warriors: Warrior[], rules: TrainingRules): string[] {
  let free = rules.dragonsToConsider(roster);
  const pairings: Pairing[] = [];
  for (const warrior of warriors) {
    const mostCompatible = allBest(free, (each) => pair(warrior, each, rules).compatibility);
    const dragon = rules.buddyOf(mostCompatible, free);
    if (!dragon) continue;
    const pairing = pair(warrior, dragon, rules);
    if (rules.takesDragon(pairing)) free = free.filter((other) => other !== dragon);
    if (rules.isListed(pairing)) pairings.push(pairing);
  }
  return tableOf(pairings, rules);
}

export function fighterLines(roster: Roster, warriors: Warrior[], rules: TrainingRules): string[] {
  return warriors.flatMap((warrior, position) => {
    const dragon = rules.mountOf(roster, position, warrior);
    if (!dragon) return [];
    const damage = rules.fighterDamage(rules.typeDamage(roster, dragon), dragon.ammo, warrior.skill);
    return [`${warrior.name}-${dragon.name}: damage = ${damage}`];
  });
}
