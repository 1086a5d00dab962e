// Edits that put a fault into examples/class/right/dragon.cpp. Some are mistakes that grade knows by name, and some are not.

export type Slip = readonly [right: string, wrong: string];

export const QUEST_SLIPS: readonly Slip[] = [
  ['if (isPeak(map, r, c)) peak', 'if (isPeak(map, r, c) && peak.row < 0) peak'],
  ['if (!thrown) quest.seconds += 2;', 'if (!thrown) quest.seconds += 5;'],
  ['quest.hp > 2 ? quest.hp - 2 : 0', 'quest.hp > 1 ? quest.hp - 1 : 0'],
  ['quest.seconds += 10;', 'quest.seconds += lost ? 10 : 5;'],
  ['bool lost = quest.damage < value;', 'bool lost = quest.damage <= value;'],
  ['cell == quest.key || cell == quest.heritage;', 'cell == quest.key;'],
  ['return {cell.row - 1, cell.col};', 'return {cell.row - 1, 0};'],
  ['r == 0 || r == 9 || c == 0 || c == 9', 'r == 0 || r == 9'],
  ['"Remaining HP: "', '"Remaining hp: "'],
  [
    '    enter(quest, map, {0, 0}, false);',
    '    enter(quest, map, {0, 0}, false);\n    cout << "key " << quest.key.row << endl;',
  ],
  ['for (int i = 0; i < quest.length; i++) cout', 'for (int i = 1; i < quest.length; i++) cout'],
  ['quest.hp = HP;', 'quest.hp = HP + 1;'],
];

export const OTHER_SLIPS: readonly Slip[] = [
  ['if (damages.size != 5) return 9;', 'if (damages.size < 5) return 9;'],
  ['typeSpecials += countSpecials(types.items[i]);', 'typeSpecials += countSpecials(types.items[i]) > 0;'],
  ['return 100 + badName;', 'return 101 + badName;'],
  ['clamped(toNumber(ammo.items[i]), 1000)', 'toNumber(ammo.items[i])'],
  ['N = toNumber(lines.items[6]);', 'N = stoi(lines.items[6].substr(1));'],
  ['dragons[i].dragonTemperament < T', 'dragons[i].dragonTemperament <= T'],
  ['case 2: return 10 * (s + 2 * t);', 'case 2: return 10 * (s + t);'],
  [
    'return best >= 0 ? dragons[best].dragonNames : "None";',
    'return string(best >= 0 ? dragons[best].dragonNames.c_str() : 0);',
  ],
  ['skill)) / 2.0;', 'skill)) / 2;'],
  ['value > 4 ?', 'value >= 4 ?'],
  ['setw(13)', 'setw(12)'],
  ['taken[buddy] = true;', ''],
  ['toNumber(warriors[i][1]) * 5;', 'toNumber(warriors[i][1]);'],
  ['int seconds = 500;', 'int seconds = 495;'],
  ['if ((item.row + item.col) % 5 == id) continue;', ''],
  ['if (sum > bestSum) {', 'if (sum >= bestSum) {'],
];
