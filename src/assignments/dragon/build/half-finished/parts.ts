// What the statement asks a submission to have.
import type { TaskName } from '../../../../games/dragon/task';

/** Each task is one function. */
const SIGNATURES: Record<TaskName, string> = {
  readFile: 'int readFile(const string filename, Dragon dragons[], int dragonDamages[5], int &N)',
  findKthStrongestDragon: 'string findKthStrongestDragon(Dragon dragons[], int dragonDamages[5], int N, int T)',
  compatibilityCheck: 'void compatibilityCheck(Dragon dragons[], string warriorName, int warriorSkill)',
  buddyMatching: 'void buddyMatching(Dragon dragons[], string warriors[][3])',
  computeChallengeTime: 'void computeChallengeTime(string warriors[][3], int map[10][10])',
  fighterDamage: 'void fighterDamage(Dragon dragons[], string warriors[][3], int teamsDamage[])',
  findHeritageLocation: 'void findHeritageLocation(int map[10][10], int &heritageX, int &heritageY)',
  findKeyLocation: 'void findKeyLocation(int map[10][10], int &keyX, int &keyY)',
  totalTime: 'void totalTime(int map[10][10], int warriorDamage, int HP)',
};

/** The struct and the globals that hold a roster. `test` is C++ that compiles when dragon.h declares the part as it should. */
export const ROSTER_PARTS = [
  {
    name: 'Dragon',
    expected:
      'struct Dragon { string dragonNames; int dragonTypes, dragonTemperament, ammoCounts; string riderNames; }',
    test: '::Dragon *grade_driver_struct;',
  },
  {
    name: 'dragons',
    expected: 'Dragon dragons[MAX_DRAGONS]',
    test: '::Dragon *grade_driver_dragons = ::dragons;',
  },
  { name: 'dragonDamages', expected: 'int dragonDamages[5]', test: 'int *grade_driver_damages = ::dragonDamages;' },
  { name: 'N', expected: 'int N', test: 'int &grade_driver_count = ::N;' },
];

/** The declaration that the statement asks for, if the name is one of the statement's. */
export function expectedOf(name: string): string | undefined {
  if (Object.hasOwn(SIGNATURES, name)) return SIGNATURES[name as TaskName];
  return ROSTER_PARTS.find((part) => part.name === name)?.expected;
}

/** Why a function cannot be used. */
export interface Gap {
  /** The function itself, or something that it needs. */
  name: string;
  /** `declaration`: dragon.h has none that fits. `definition`: the linker found none. */
  lacks: 'declaration' | 'definition';
}
