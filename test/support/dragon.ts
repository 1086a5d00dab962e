import { RIGHT_RULES } from '../../src/games/dragon/rules';
import { simulate } from '../../src/games/dragon/simulate';

export const TYPES = ['Night Fury', 'Deadly Nadder', 'Monstrous Nightmare', 'Gronckle', 'Hideous Zippleback'];

export const ROSTER_LINES = [
  '["Ember", "Old Smoke"]',
  '["Night Fury", "Gronckle"]',
  '[9; 4]',
  '[3; 2]',
  '[100; 80; 90; 70; 95]',
  '["Ingrid", "Bo"]',
  '2',
];
export const ROSTER = `${ROSTER_LINES.join('\n')}\n`;

/** The roster above, with some lines replaced; they are numbered from 1. */
export function rosterWith(lines = {}) {
  return { name: 'a.txt', text: ROSTER_LINES.map((line, index) => `${lines[index + 1] ?? line}\n`).join('') };
}

/** A roster from `[type, temperament, ammo]` for each dragon. They are named A, B, C… */
export function rosterOf(dragons, damages = [1, 1, 1, 1, 1]) {
  const quoted = (items) => `[${items.map((item) => `"${item}"`).join(', ')}]`;
  const names = quoted(dragons.map((_, index) => 'ABCDEFGHIJKL'[index]));
  const numbers = (at) => `[${dragons.map((dragon) => dragon[at]).join('; ')}]`;
  const types = quoted(dragons.map(([type]) => TYPES[type - 1] ?? type));
  return rosterWith({
    1: names,
    2: types,
    3: numbers(1),
    4: numbers(2),
    5: `[${damages.join('; ')}]`,
    6: names,
    7: dragons.length,
  });
}

/** A map of one value, but for the cells named as `'row,col'`. */
export function mapOf(cells = {}, fill = 0) {
  return Array.from({ length: 10 }, (_, row) => Array.from({ length: 10 }, (_, col) => cells[`${row},${col}`] ?? fill));
}

/**
 * Row 0 is 5 6 6 6 6 6 6 6 6 6, so the heritage is (0,0). The block around (2,2) is all 20, so the key is there.
 * The Time Illusion Dragon is out of the way on (9,9), and there is no peak.
 */
export function questMap(cells = {}) {
  const block = [1, 2, 3].flatMap((row) => [1, 2, 3].map((col) => [`${row},${col}`, 20]));
  const top = [5, 6, 6, 6, 6, 6, 6, 6, 6, 6].map((value, col) => [`0,${col}`, value]);
  return mapOf({ ...Object.fromEntries([...top, ...block]), '9,9': 7, ...cells });
}

export const mapText = (map) => map.map((row) => `${row.join(' ')}\n`).join('');

const OUT =
  '(0,0)(0,1)(0,2)(0,3)(0,4)(0,5)(0,6)(0,7)(0,8)(0,9)(1,9)(1,8)(1,7)(1,6)(1,5)(1,4)(1,3)(1,2)(1,1)(1,0)(2,0)(2,1)';
const BACK =
  '(2,1)(2,0)(1,0)(1,1)(1,2)(1,3)(1,4)(1,5)(1,6)(1,7)(1,8)(1,9)(0,9)(0,8)(0,7)(0,6)(0,5)(0,4)(0,3)(0,2)(0,1)(0,0)';

/** Out: 13 dragons (65 s), 8 empty cells (16 s), the heritage and the key (4 s). Back: 22 cells (44 s). */
export const QUEST = `${mapText(questMap())}50 10\n`;
export const QUEST_OUTPUT = `Total time: 129 (sec)\nRemaining HP: 10\nPath: ${OUT}(2,2)${BACK}\n`;

/** Two cases that pass, for a project. */
export const TWO_CASES = {
  'cases/quest_input.txt': QUEST,
  'cases/quest_output.txt': QUEST_OUTPUT,
  'cases/roster_input.txt': ROSTER,
  'cases/roster_output.txt': 'File read successfully.\n',
};

export const outputOf = (task, rules = RIGHT_RULES) => simulate(task, rules).output;

/** Files moved into a folder. */
export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** The result of each case of a subject, by id. */
export const byId = (subject) => Object.fromEntries(subject.cases.map((result) => [result.id, result]));
