import fc from 'fast-check';
import { InputError } from '../../src/errors';
import { RIGHT_RULES } from '../../src/games/dragon/rules';
import { readDragonInput } from '../../src/assignments/dragon/formats/input';
import { parseWarriors } from '../../src/assignments/dragon/formats/warriors-file';
import { mapOf, mapText, QUEST, QUEST_OUTPUT, questMap, ROSTER, ROSTER_LINES } from '../support/dragon';
import { project } from '../support/project';

const read = (content, file = 'a_input.txt') => readDragonInput(file, Buffer.from(content), RIGHT_RULES);
const lines = QUEST.trimEnd().split('\n');
const withLine = (number, text) => lines.with(number - 1, text).join('\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const cRows = questMap().map((row) => `{${row.join(', ')}}`);

test.each(
  Object.entries({
    'a byte order mark': `\uFEFF${QUEST}`,
    'UTF-16': utf16(`\uFEFF${QUEST}`),
    'big-endian UTF-16': utf16(`\uFEFF${QUEST}`).swap16(),
    'UTF-16 with no mark': utf16(QUEST),
    CRLF: QUEST.replaceAll('\n', '\r\n'),
    CR: QUEST.replaceAll('\n', '\r'),
    tabs: QUEST.replaceAll(' ', '\t'),
    'no-break spaces': QUEST.replaceAll(' ', '\u00A0'),
    semicolons: QUEST.replaceAll(' ', ';'),
    'quoted, padded CSV': `Map 1,,,\n,,,\n${QUEST.replace(/\d+/g, '"$&"').replaceAll(' ', ',').replaceAll('\n', ',,\n')}`,
    'numbers written as 2.00E+01': QUEST.replace(/\d+/g, (n) => (+n).toExponential(2).replace('e+', 'E+0')),
    'blank rows': `\n${QUEST.replaceAll('\n', '\n \n')}`,
    'a title': `Quest 3 of 12, week 5\n${QUEST}`,
    'a title in brackets': `[Map one]\n${QUEST}`,
    'damage and HP on two lines': QUEST.replace('50 10', '50\n10'),
    'a C initialiser': `int map[10][10] = { // ten rows\n${cRows.join(',\n')}\n};\n50 10`,
    'a C initialiser on one line': `int map[10][10] = {${cRows.join(',')}};\n50 10`,
    'JSON rows': `${JSON.stringify(questMap())}\n50 10`,
  }),
)('a quest with %s reads as the clean one', (_, content) => {
  expect(read(content).simulation.output).toBe(QUEST_OUTPUT);
});

test.each([`\uFEFF${ROSTER}`, utf16(`\uFEFF${ROSTER}`), `\n${ROSTER.replaceAll('\n', ' \r\n\r\n')}`])(
  'so does a roster (%#)',
  (content) => {
    expect(read(content).simulation.output).toBe('File read successfully.\n');
  },
);

const diagonal = mapOf(Object.fromEntries([...Array(10).keys()].map((at) => [`${at},${at}`, 1])));

test.each([
  [withLine(4, '1 2 3 4 5 6 7 8 9'), ':4: row has 9 numbers, expected 10'],
  [withLine(1, '1 2 3'), ':1: row has 3 numbers, expected 10'],
  [withLine(1, '1 2 x 4 5 6 7 8 9 10'), ':1: item 3 is "x", expected a whole number'],
  [withLine(6, '1 2 3 4.5 5 6 7 8 9 10'), ':6: item 4 is "4.5", expected a whole number'],
  [withLine(6, '1 2 3 1.5E+00 5 6 7 8 9 10'), ':6: item 4 is "1.5E+00", expected a whole number'],
  [withLine(6, '1 2 3 1.000 5 6 7 8 9 10'), ':6: item 4 is "1.000", expected a whole number'],
  [withLine(1, '#DIV/0!,2,3,4,5,6,7,8,9,10'), ':1: item 1 is "#DIV/0!"'],
  [withLine(6, '1,2,,3,4,5,6,7,8,9,10'), ':6: row has an empty cell'],
  [withLine(2, '1 2 3 4 5 6 7 8 9 99999999999'), ':2: item 10 is "99999999999", expected a number that fits'],
  [lines.slice(1).join('\n'), ':10: map has 9 rows, expected 10'],
  [lines.slice(0, 3).join('\n'), ':3: map has 3 rows, expected 10'],
  [[lines[0], ...lines].join('\n'), ':11: map has more than 10 rows'],
  [mapText(questMap()), ':10: expected damage and HP after the map, found 0 numbers'],
  [withLine(11, '50 0'), ':11: HP is 0, expected at least 1'],
  [`${mapText(diagonal)}5 5`, ': the map has no heritage'],
  [Array(10).fill('W D D 0 T 0 C D 0 D').join('\n'), ':1: this is a picture of a map'],
  [Array(10).fill('["W", "D", "D", "0", "T", "0", "C", "D", "0", "D"]').join('\n'), ':1: this is a picture of a map'],
  [Array(3).fill('| W | D | T | C | 0 | 0 |').join('\n'), ':1: this is a picture of a map'],
  [
    questMap()
      .slice(0, 2)
      .map((row) => JSON.stringify(row))
      .join('\n'),
    ':2: map has 2 rows',
  ],
  ['dragons', ':1: expected a map'],
  ['0 '.repeat(600_000), ': it is larger than the limit of 1 MiB'],
])('a faulty map is refused, and never read as a roster (%#)', (content, message) => {
  expect(() => read(content)).toThrow(`a_input.txt${message}`);
});

test.each([
  ['{\n"task": "readFile",\n"roster": [],\n}', ':4: not valid JSON'],
  ['', ':1: not valid JSON: value expected at the end of the file'],
  ['{\n"task": "fly"}', ':2: task is "fly"; expected readFile, findKthStrongestDragon'],
  ['{"task": "readFile",\n"roster": [],\n"colour": 1}', ':3: unknown field "colour"; expected'],
  ['{"task": "readFile",\n"rooster": []}', ':2: unknown field "rooster"; expected'],
  ['{"task": "readFile", "roster": [],\n"hp": 1}', ':2: readFile takes no "hp"; it takes roster'],
  ['{"task": "readFile", "roster": [],\n"roster": []}', ':2: the field "roster" is given twice'],
  ['{"task": "findKeyLocation"}', ':1: the content needs the field "map"'],
  [
    `{"task": "findKeyLocation", "map": [\n${Array(9).fill('[0,0,0,0,0,0,0,0,0,0]').join(',\n')},\n[1]]}`,
    ':11: map[9] has 1 items, expected 10',
  ],
  ['{"task": "findKeyLocation",\n"map": "gone.txt"}', ':2: the map file gone.txt cannot be read: no such file'],
  [
    JSON.stringify({ task: 'readFile', roster: ROSTER_LINES.with(2, '[9; x]') }, null, 1),
    ':6: item 2 of the temperaments is "x"',
  ],
  ['['.repeat(100_000), ':1: the JSON is nested more than 50 deep'],
])('a faulty JSON case names its line (%#)', (content, message) => {
  expect(() => read(content, 'a_input.json')).toThrow(`a_input.json${message}`);
});

test('a case can keep its roster, warriors and map in other files', () => {
  const { path } = project({
    'data/berk.txt': ROSTER,
    'data/team.csv': 'Bo,8,0\nAl,1,1\n',
    'data/map.txt': mapText(mapOf({}, 9)),
    'cases/.keep': '',
  });
  const task = {
    task: 'computeChallengeTime',
    roster: '../data/berk.txt',
    warriors: '..\\data\\team.csv',
    map: '../data/map.txt',
  };
  expect(read(JSON.stringify(task), path('cases/a_input.json')).simulation.output).toMatch(/Bo +500\nAl +500\n$/);
});

describe('a warriors file', () => {
  test.each([
    'name,skill,id\n"Bo, Jr",7,0\n',
    'Team list;;\n\nID;Name;Skill\r\n0;Bo, Jr;7\r\n;;\r\n',
    'Bo, Jr\t7\t0\r',
    'Bo, Jr;7,00E+00;0E+00\n',
    ' "Bo, Jr" , 7.0 , 0,,\n',
  ])('%j is read', (text) => expect(parseWarriors('w.csv', text)).toEqual([{ name: 'Bo, Jr', skill: 7, id: 0 }]));

  test.each([
    ['name,skill,id\nBo,high,0\n', 'w.csv:2: skill is "high"'],
    ['Bo,7\n', 'w.csv:1: id is ""'],
    ['Bo,7,0,9\n', 'w.csv:1: row has more than 3 cells'],
    ['"Bo,7,0\n', 'not valid CSV'],
  ])('%j is refused', (text, message) => expect(() => parseWarriors('w.csv', text)).toThrow(message));
});

describe('fuzzing', () => {
  const piece = fc.oneof(
    fc.constantFrom(...'[]{}";,\n\r\t -.=/#0W\0\uFEFF', '', '99', 'x', '1e3'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const damaged = (clean) =>
    fc
      .array(fc.tuple(fc.nat(clean.length), fc.nat(6), piece), { minLength: 1, maxLength: 4 })
      .map((edits) =>
        edits.reduce((text, [at, length, added]) => text.slice(0, at) + added + text.slice(at + length), clean),
      );
  const orLocatedError = (parse) => {
    try {
      return parse();
    } catch (error) {
      if (error instanceof InputError && error.file && error.reason) return undefined;
      throw error;
    }
  };

  test('a damaged quest is refused, or read as the last 102 numbers that it shows', () => {
    fc.assert(
      fc.property(damaged(QUEST), (text) => {
        const task = orLocatedError(() => read(text).task);
        if (!task) return;
        expect(task.task).toBe('totalTime');
        const shown = text
          .replace(/\/\/[^\r\n]*|(?<=^|[\r\n])\s*#(?![A-Z]+[!?/])[^\r\n]*/g, '')
          .match(/-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi)
          .map((digits) => Number(digits) + 0 || 0);
        expect([...task.map.flat(), task.damage, task.hp]).toEqual(shown.slice(-102));
      }),
    );
  });

  test('a damaged roster is refused or gets a code, and is read successfully only if its lists are whole', () => {
    fc.assert(
      fc.property(damaged(ROSTER), (text) => {
        const output = orLocatedError(() => read(text).simulation.output);
        expect(output ?? 'Error code: 0\n').toMatch(/^(?:Error code: \d+|File read successfully\.)\n$/);
        if (!output?.startsWith('File')) return;
        const rows = text.split(/[\r\n]/).filter((row) => row.trim());
        const n = Number(rows[6]);
        expect(
          rows
            .slice(0, 6)
            .map((row, at) => (at >= 2 && at <= 4 ? row.match(/\d+/g).length : row.match(/"/g).length / 2)),
        ).toEqual([n, n, n, n, 5, n]);
      }),
    );
  });

  test('damaged JSON, warriors and arbitrary bytes give a result or a located error', () => {
    const json = JSON.stringify({
      task: 'compatibilityCheck',
      roster: ROSTER_LINES,
      warrior: { name: 'Bo', skill: 7 },
    });
    fc.assert(
      fc.property(damaged(json), damaged('name,skill,id\nBo,7,0\nAl,3,1\n'), fc.uint8Array(), (text, csv, bytes) => {
        const outputs = [orLocatedError(() => read(text, 'a_input.json')), orLocatedError(() => read(bytes))];
        expect(outputs.map((input) => input?.simulation.output).join()).not.toMatch(/NaN|undefined/);
        const warriors = orLocatedError(() => parseWarriors('w.csv', csv)) ?? [];
        expect(warriors.filter(({ skill, id }) => !Number.isInteger(skill) || !Number.isInteger(id))).toEqual([]);
      }),
    );
  });
});
