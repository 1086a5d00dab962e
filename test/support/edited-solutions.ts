// Solutions made from the right one. An edit is a list of [text to find, text to put in its place] in dragon.cpp.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project';

export const MISTAKE_EDITS = {
  'no-clamping': [
    ['static int clamped(int number, int most) { return number < 0 ? 0 : number > most ? most : number; }\n\n', ''],
    ['clamped(toNumber(temperaments.items[i]), 10)', 'toNumber(temperaments.items[i])'],
    ['clamped(toNumber(ammo.items[i]), 1000)', 'toNumber(ammo.items[i])'],
    ['clamped(toNumber(damages.items[i]), 1000)', 'toNumber(damages.items[i])'],
  ],
  'unknown-type-kept': [['return i + 1;\n    return 1;', 'return i + 1;\n    return 0;']],
  'sixth-damage-accepted': [['damages.size != 5', 'damages.size < 5']],
  'type-names-counted': [
    ['typeSpecials += countSpecials(types.items[i]);', 'if (countSpecials(types.items[i]) > 0) typeSpecials++;'],
  ],
  'single-surplus-space-accepted': [['surplus > 0', 'surplus > 1']],
  'none-for-first-dragon': [['return best >= 0', 'return best > 0']],
  'header-on-every-row': [
    ['    printHeader();\n    for (int i', '    for (int i'],
    ['    printHeader();\n    for (int w', '    for (int w'],
    ['    double value =', '    printHeader();\n    double value ='],
  ],
  'integer-compatibility': [['/ 2.0', '/ 2']],
  'damage-by-position': [['dragonDamages[dragons[i].dragonTypes - 1]', 'dragonDamages[i]']],
  'flight-out-from-own-cell': [
    ['        Cell next = cellAt(step + 1);\n', ''],
    ['1 + next.row + 2 * next.col', '1 + item.row + 2 * item.col'],
  ],
  'key-sum-never-reset': [
    ['            long long sum = 0;\n', ''],
    ['bestSum = LLONG_MIN;', 'bestSum = LLONG_MIN, sum = 0;'],
  ],
  'highest-peak': [
    ['if (isPeak(map, r, c))', 'if (isPeak(map, r, c) && (peak.row < 0 || map[r][c] > map[peak.row][peak.col]))'],
  ],
  'beaten-special-is-free': [
    ['quest.seconds += 10;\n        if (!lost) return;', 'if (!lost) return;\n        quest.seconds += 10;'],
  ],
  'row-0-throw-leaves-map': [['    if (cell.row == 0) return {0, 0};\n', '']],
  'always-turns-back': [
    [
      'int direction = stepOf(goal) > stepOf(here) ? 1 : -1;',
      'int direction = !quest.hasKey && stepOf(goal) > stepOf(here) ? 1 : -1;\n        if (stepOf(here) + direction < 0) break;',
    ],
  ],
  'path-omits-start': [['int i = 0; i < quest.length; i++) cout', 'int i = 1; i < quest.length; i++) cout']],
  'spaces-in-path': [['.col << ")";', '.col << ") ";']],
  'path-array-overflows': [
    ['    // There and back, with both throws, is under 400 cells.\n    Cell path[400];', '    Cell path[200];'],
  ],
};

const replacing = (find, replacement) => [[find, replacement]];
const before = (find, addition) => replacing(find, `${addition}\n${find}`);
const after = (find, addition) => replacing(find, `${find}\n${addition}`);

const IS_SPECIAL = 'string("!@#$%^&*").find(c) != string::npos';
const FLIGHT_HOME = 'abs(item.row + 2 * item.col - 1) * 5';
const IS_FASTER = 'times[w] < times[fastest]';
const IS_TIED = 'times[w] == times[fastest]';
const HERITAGE_SCAN = 'Cell cell = {i / 10, i % 10};';
const BORDER_TEST = 'onBorder && map[r][c] > map[largest.row][largest.col]';
const TAKE_PEAK = 'peak = {r, c};';
const AFTER_SHELTER = '} else if (special) {';
const LANDING = '} else if (sheltered || empty) {';

/** The other readings of each open point. Those of different points combine; those of one point may not. */
const READINGS = {
  'blank-lines': {
    'blank-lines-count': replacing(
      'if (!isBlank(line)) append(lines, line);\n        line.clear();',
      'append(lines, line);\n        line.clear();',
    ),
  },
  'lone-cr': {
    'lines-by-getline': replacing(
      'while (file.get(c)) {',
      "while (getline(file, line)) {\nc = '\\n';\nif (!line.empty() && line.back() == '\\r') line.pop_back();",
    ),
  },
  'other-characters': {
    'all-but-letters-and-digits-special': replacing(IS_SPECIAL, "!isalnum((unsigned char)c) && c != ' '"),
    'all-punctuation-special': replacing(IS_SPECIAL, 'ispunct((unsigned char)c)'),
  },
  'several-errors': {
    'errors-line-by-line': [
      ...after(
        'if (names.size != N) return 5;',
        'if (checkSpelling(names, List(), List(), N) != 1) return checkSpelling(names, List(), List(), N);',
      ),
      ...after(
        'if (types.size != N) return 6;',
        'if (checkSpelling(names, types, List(), N) != 1) return checkSpelling(names, types, List(), N);',
      ),
    ],
    'spelling-before-counts': before(
      'if (names.size != N) return 5;',
      'int code = checkSpelling(names, types, riders, MAX_DRAGONS);\nif (code != 1) return code;',
    ),
    'damages-counted-first': before('if (names.size != N) return 5;', 'if (damages.size != 5) return 9;'),
  },
  'half-temperament': {
    'half-is-exact': replacing('10 * (s + t / 2)', '10 * s + 5 * t'),
    'half-rounds-up': replacing('10 * (s + t / 2)', '10 * (s + (t + 1) / 2)'),
  },
  'poor-buddies': {
    'poor-buddy-left-out': before('taken[buddy] = true;', 'if (compatibility(dragons[buddy], skill) <= 4) continue;'),
    'poor-buddy-stays-free': replacing(
      'taken[buddy] = true;',
      'taken[buddy] = compatibility(dragons[buddy], skill) > 4;',
    ),
  },
  'item-at-start': {
    'no-flight-home-from-start': replacing(FLIGHT_HOME, `step == 0 ? 0 : ${FLIGHT_HOME}`),
    'item-at-start-is-free': before('Cell item = cellAt(step);', 'if (step == 0) continue;'),
  },
  'item-before-end': {
    'no-flight-out-to-end': replacing('if (step == 99) break;', 'if (step >= 98) continue;'),
  },
  'other-team-sizes': {
    'cells-shared-among-n': replacing('(item.row + item.col) % 5', '(item.row + item.col) % N'),
    'only-slowest-left-out': replacing('place < 4 && place < N', 'place < N - 1'),
  },
  'challenge-tie': {
    'ties-reversed': replacing(IS_FASTER, 'times[w] <= times[fastest]'),
    'ties-by-name': replacing(IS_FASTER, `${IS_FASTER} || (${IS_TIED} && warriors[w][0] < warriors[fastest][0])`),
    'ties-by-last-letter': replacing(
      IS_FASTER,
      `${IS_FASTER} || (${IS_TIED} && warriors[w][0].back() > warriors[fastest][0].back())`,
    ),
    'exchange-sort': before(
      'cout << "Warrior        Total time (secs)',
      `for (int i = 0; i < N; i++)
        for (int j = i + 1; j < N; j++)
          if (times[j] < times[i]) swap(times[i], times[j]), swap(warriors[i], warriors[j]);`,
    ),
  },
  'heritage-tie': {
    'last-heritage': replacing(HERITAGE_SCAN, 'Cell cell = {9 - i / 10, 9 - i % 10};'),
    'heritage-along-zig-zag': replacing(HERITAGE_SCAN, 'Cell cell = cellAt(i);'),
    'heritage-is-strict': replacing(
      'map[r][i] < map[r][c] || map[i][c] > map[r][c]',
      '(i != c && map[r][i] <= map[r][c]) || (i != r && map[i][c] >= map[r][c])',
    ),
  },
  'key-tie': {
    'last-key': replacing('sum > bestSum', 'sum >= bestSum'),
    'key-along-zig-zag': replacing('sum > bestSum', 'sum > bestSum || (sum == bestSum && r == keyX && r % 2 == 1)'),
  },
  'time-illusion-tie': {
    'last-time-illusion': replacing(BORDER_TEST, BORDER_TEST.replace('>', '>=')),
    'time-illusion-along-zig-zag': replacing(
      'int r = i / 10, c = i % 10;',
      'int r = cellAt(i).row, c = cellAt(i).col;',
    ),
  },
  'last-peak': {
    'last-peak-along-zig-zag': replacing(TAKE_PEAK, `if (peak.row != r || r % 2 == 0) ${TAKE_PEAK}`),
  },
  'fight-on-landmark': {
    'key-and-heritage-guarded': before(AFTER_SHELTER, 'if (sheltered && !special && !empty && lost) quest.hp--;'),
    'key-guarded': before(AFTER_SHELTER, 'if (cell == quest.key && !special && !empty && lost) quest.hp--;'),
  },
  'special-on-landmark': {
    'special-fights-on-landmark': before('if (again) {', 'if (special) sheltered = false;'),
  },
  'values-out-of-range': {
    'above-200-is-a-dragon': replacing('value < 1 || value > 200', 'value < 1'),
    'only-0-is-empty': replacing('value < 1 || value > 200', 'value == 0'),
  },
  'fight-at-start': {
    'no-harm-at-start': replacing('if (lost) quest.hp--;', 'if (lost && quest.length > 1) quest.hp--;'),
  },
  'landing-on-new-cell': {
    'landing-is-free': replacing(LANDING, `} else if (thrown) {\n${LANDING}`),
    'landing-has-no-fight': replacing(LANDING, '} else if (thrown || sheltered || empty) {'),
  },
  'hp-after-last-blow': {
    'hp-goes-below-0': replacing('quest.hp = quest.hp > 2 ? quest.hp - 2 : 0;', 'quest.hp -= 2;'),
  },
  'throw-after-last-blow': {
    'last-blow-throws': after(
      'enter(quest, map, landingFrom(quest, cell), true);',
      'else quest.path[quest.length++] = landingFrom(quest, cell);',
    ),
  },
};

export const READING_EDITS = Object.assign({}, ...Object.values(READINGS));

/** For each open point, the names of its other readings. */
export const READINGS_BY_POINT = Object.fromEntries(
  Object.entries(READINGS).map(([point, readings]) => [point, Object.keys(readings)]),
);

const readRight = (file) => readFileSync(join(ROOT, 'examples', 'class', 'right', file), 'utf8').replaceAll('\r', '');

/** The files of the right solution with these mistakes and readings in it. */
export function editedSolution(...names) {
  let source = readRight('dragon.cpp');
  for (const name of names) {
    const edits = MISTAKE_EDITS[name] ?? READING_EDITS[name];
    if (!edits) throw new Error(`there is no edit named ${name}`);
    for (const [find, replacement] of edits) {
      const parts = source.split(find);
      if (parts.length !== 2) throw new Error(`${name}: found ${parts.length - 1} times, expected once: ${find}`);
      source = parts.join(replacement);
    }
  }
  return { 'dragon.h': readRight('dragon.h'), 'dragon.cpp': source };
}

/** The mistakes of the example students who are made from the right solution. */
export const EXAMPLE_SLIPS = {
  'roster-slips': ['no-clamping', 'sixth-damage-accepted', 'type-names-counted'],
  'quest-slips': ['highest-peak', 'beaten-special-is-free'],
};
