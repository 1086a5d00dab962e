import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../src/errors';
import { runLogCase } from '../../src/replay/log-case';
import { replayGameLog } from '../../src/replay/summary';
import { anyGame, combatLog } from '../support/games';
import { ROOT } from '../support/project';

const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures/v1/logs', `${name}.csv`), 'utf8');
const FIGHT = fixture('combat');
const RUN = fixture('platformer');
const replay = (text) => replayGameLog('a.csv', text);
const platformerLog = (rows, more = '') => `# game: platformer\n# seed: 1\n${more}tick,input\n${rows}\n`;

const eachLine = (change) => (text) => text.trimEnd().split('\n').map(change).join('\n') + '\n';
const padded = eachLine((line) => (line.startsWith('#') ? `${line},,,,,,` : line));
const quoted = eachLine((line) => `"${line.replaceAll(',', '","')}"`);

describe.each([
  ['combat', FIGHT],
  ['platformer', RUN],
])('a %s log replays as the clean one with', (_, clean) => {
  test.each([
    ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['CR line ends', (text) => text.replaceAll('\n', '\r')],
    ['CR CR LF line ends', (text) => text.replaceAll('\n', '\r\r\n')],
    ['a million empty lines that end in CR', (text) => text.replaceAll('\n', '\r') + '\r'.repeat(1_000_000)],
    ['no last line break', (text) => text.trimEnd()],
    ['padding commas', padded],
    ['semicolons and a sep line', (text) => `sep=;\n${padded(text).replaceAll(',', ';')}`],
    ['tabs', (text) => padded(text).replaceAll(',', '\t')],
    ['every cell quoted', (text) => quoted(padded(text))],
    ['capitals', (text) => text.toUpperCase()],
    ['spaces around cells', (text) => text.replaceAll(',', ' , ')],
    ['empty rows', (text) => text.replaceAll('\n', '\n,,,\n\n')],
    ['numbers written as 7.0', (text) => text.replace(/(?<=^|,)\d+(?=,)/gm, '$&.0')],
    [
      'numbers written as 7E+00',
      (text) => text.replace(/(?<=^|,|seed: )\d+(?=,|$)/gm, (n) => (+n).toExponential().toUpperCase()),
    ],
    ['columns in another order', eachLine((line) => line.split(',').reverse().join())],
    ['an empty first column', eachLine((line) => `,${line}`)],
    ['settings cut into cells', (text) => text.replaceAll(': ', ':,')],
    ['comments with quotation marks', (text) => text.replace(/^\d/m, '# a 5" nail,"bomb\n$&')],
    ['a column of notes', (text) => text.replace('hash', 'hash,note').replace(/,x\w{8}/, '$&,"one,\ntwo"')],
    [
      'enough blank lines to be split without csv-parse',
      (text) => padded(text).replaceAll(',', ' ,') + '\n'.repeat(2000),
    ],
  ])('%s', (_, save) => {
    expect(replay(save(clean))).toEqual({ ...replay(clean), verdict: 'verified', warnings: [] });
  });
});

test.each([
  ['', 'a.csv:1: damaged log: the file is empty'],
  ['# game: combat\n# seed: 1\n1,attack\n', 'a.csv:3: damaged log: expected the header row'],
  ['# game: combat\n# seed: 1\n1,attack\nturn,input\n', 'a.csv:3: damaged log: a step comes before the header row'],
  ['# game: chess\n# seed: 1\nturn,input\n', 'a.csv:1: unknown game "chess"; expected combat or platformer'],
  ['# seed: 1\nturn,input\n', 'a.csv:2: no "# game:" line comes before the steps; expected combat or platformer'],
  ['# game: combat\nturn,input\n', 'a.csv:2: no "# seed:" line comes before the steps; expected a whole number from 0'],
  [combatLog(2 ** 32), 'a.csv:2: seed is "4294967296"; expected a whole number from 0 to 4294967295'],
  [combatLog(-1), 'a.csv:2: seed is "-1"'],
  [combatLog('1.000'), 'a.csv:2: seed is "1.000"'],
  [combatLog('1,000'), 'a.csv:2: seed is "1 000"'],
  [combatLog(''), 'a.csv:2: seed is ""'],
  [combatLog('1\n# seed: 2'), 'a.csv:3: "# seed:" is given twice, first on line 2'],
  [combatLog('1\n# level: 2'), 'a.csv:3: combat has no "# level:"'],
  [combatLog('1\n# actions: heal'), 'a.csv:3: the menu must include attack'],
  [combatLog('1\n# actions: attack, run'), 'a.csv:3: actions[1] is "run"; expected attack, ally'],
  [
    combatLog('1\n# actions: attack, heal', 'dodge'),
    'a.csv:5: "dodge" is not on this fight\'s menu; expected attack or heal',
  ],
  [combatLog(1, 'attack', 'flee'), 'a.csv:5: unknown action "flee"; expected attack, ally, heal'],
  [combatLog(1, '\x1b[2J'), 'a.csv:4: unknown action "\\x1B[2J"'],
  [combatLog(1, ''), 'a.csv:4: the input is missing'],
  [
    combatLog(1, 'item bomb', 'item bomb'),
    /^a.csv:5: "item bomb" is already used; .* item potion, item armor or item sleep$/,
  ],
  [combatLog(1, 'item'), 'a.csv:4: "item" alone searches for more, once none are left'],
  [combatLog(1, 'item,bomb'), 'a.csv:4: damaged log: the row has 3 cells, but the header row has 2'],
  [combatLog(1, 'attack', '"heal', 'heal'), 'a.csv:5: damaged log: a quotation mark'],
  [`${combatLog(1, 'attack')}3,heal\n`, 'a.csv:5: damaged log: turn 3 is out of order; expected turn 2'],
  [`${combatLog(1, 'attack')}# seed: 2\n`, 'a.csv:5: "# seed:" must come before the header row'],
  [combatLog(1).replace('turn', 'tick'), 'a.csv:3: a combat log\'s header row starts "turn,input"'],
  [platformerLog('5,up\n5,left'), 'a.csv:5: damaged log: tick 5 is out of order; expected tick 6 or later'],
  [platformerLog('#REF!,up'), 'a.csv:4: damaged log: the tick is "#REF!"'],
  [platformerLog('#N/A,up'), 'a.csv:4: damaged log: the tick is "#N/A"'],
  [platformerLog('0,up'), 'a.csv:4: damaged log: tick 0 is out of order; expected tick 1 or later'],
  [platformerLog('1e-3,up'), 'a.csv:4: damaged log: the tick is "1e-3"'],
  [platformerLog('2000001,up'), 'a.csv:4: tick 2000001 is past the limit of 2000000 ticks'],
  [platformerLog('1,up', '# level: 0\n'), 'a.csv:3: level is "0"; expected a whole number from 1 to 1000'],
  [
    FIGHT.replace('format: 1', 'format: 2'),
    'a.csv:2: log format version 2 is not supported; this grade reads version 1',
  ],
  ['# format: 2\nstep;keys\n', 'a.csv:1: log format version 2 is not supported'],
  [
    FIGHT.replace('rules: 1', 'rules: 7'),
    'a.csv:3: combat rules version 7 is not supported; this grade reads version 1',
  ],
  [FIGHT.replace(/(?<=^2,poison,25).*/m, ''), 'a.csv:7: damaged log: the checkpoint has no monsterHp'],
  [FIGHT.replace('2,poison,25', '2,poison,lots'), 'a.csv:7: damaged log: playerHp is "lots"; expected a whole number'],
  [FIGHT.replace(/,x\w{8}/, ',x12'), 'a.csv:6: damaged log: hash is "x12"; expected x and eight hexadecimal digits'],
  [FIGHT.replace(/^7,.*\n/m, ''), 'a.csv:12: damaged log: the end mark is for turn 7, but the rows stop at 6'],
  [FIGHT.replace('end: captured', 'end: fled'), 'a.csv:13: damaged log: the end mark is "fled after 7 turns"'],
  [FIGHT + FIGHT, 'a.csv:14: "# game:" must come before the header row'],
])('bad log %# is refused at its line', (text, message) => {
  expect(() => replay(text)).toThrow(message);
});

test.each([
  [combatLog(2, ...Array(6).fill('befriend')), 'a.csv:8: the game ended at turn 4; 2 inputs after the end are ignored'],
  [platformerLog('3,quit\n9,up'), 'a.csv:5: the game ended at tick 3; 1 input after the end is ignored'],
  [platformerLog('1,up', '# levle: 3\n'), 'a.csv:3: "# levle:" is read as a comment; did you mean "# level:"?'],
  [`My best fight\n${FIGHT}`, 'a.csv:1: "My best fight" is ignored; a comment starts with #'],
  [FIGHT.replace('playerHp', 'health'), 'a.csv:5: the column "health" is ignored'],
])('doubtful log %# replays with a warning', (text, warning) => {
  expect(replay(text).warnings).toEqual([expect.stringContaining(warning)]);
});

describe('a divergence', () => {
  test('names the last good step, the first bad one, its line and the values', () => {
    expect(runLogCase('a.csv', FIGHT.replace('4,item bomb,23,27', '4,item bomb,24,27')).divergence).toBe(
      'last good turn 3, first bad turn 4 (line 9): playerHp is 23, but the log has 24',
    );
  });

  test('that no readable value shows is caught by the hash', () => {
    const { divergence } = replay(FIGHT.replace('1,item sleep', '1,item potion').replace('potion,25', 'potion,23'));
    expect(divergence).toMatchObject({
      lastGoodStep: 0,
      firstBadStep: 1,
      differences: expect.arrayContaining([expect.objectContaining({ field: 'hash' })]),
    });
    expect(
      replay(FIGHT.replace('seed: 3', 'seed: 3\n# actions: attack item poison dodge ally capture')).divergence
        .differences,
    ).toMatchObject([{ field: 'hash' }]);
  });

  test('in the platformer lies between two checkpoints', () => {
    expect(replay(RUN.replace(/^(43\d),left/m, '$1,right')).divergence).toMatchObject({
      lastGoodStep: 420,
      firstBadStep: 440,
    });
  });

  test('can be an ending that differs, or that comes too soon', () => {
    expect(runLogCase('a.csv', FIGHT.replace('end: captured', 'end: won')).divergence).toBe(
      'last good turn 6, first bad turn 7 (line 13): outcome is captured after 7 turns, but the log has won after 7 turns',
    );
    expect(runLogCase('a.csv', RUN.replace(/^(43\d),left/m, '$1,quit')).divergence).toMatch(
      /outcome is quit after 430 ticks/,
    );
  });

  test('is found in a column that was written by hand', () => {
    const log = (hp) => `# game: combat\n# seed: 3\nturn,input,monsterHp\n1,item sleep\n2,item bomb,${hp}`;
    expect([43, 44].map((hp) => replay(log(hp)).verdict)).toEqual(['verified', 'diverged']);
  });
});

test.each([
  ['combat', FIGHT],
  ['platformer', RUN.replace(/^41,[^]*/m, '# end: unfinished after 40 ticks\n')],
])('a %s recording cut at any byte replays its whole lines and is called incomplete', (_, text) => {
  for (let length = text.indexOf('hash') + 5; length < text.length - 2; length++) {
    const cut = text.slice(0, length);
    const wholeRows = cut.match(/^\d+(?=,.*(\n|x\w{8}))/gm) ?? [0];
    const warnings = [expect.stringMatching(/^a.csv:\d+: the log is incomplete/)];
    expect(replay(cut)).toMatchObject({ verdict: 'incomplete', steps: Number(wholeRows.at(-1)), warnings });
  }
});

test('fuzz: a mangled recording gives a located error or says so, and never verifies as another game', () => {
  const scraps = fc.oneof(
    fc.constantFrom(
      '',
      ',',
      '"',
      '\n',
      '\r',
      '#',
      ';',
      ' ',
      '0',
      '9',
      '-',
      '\0',
      'up',
      '# end:',
      '# seed: 1\n',
      'hash',
    ),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const games = fc.sample(anyGame, 20);
  // Half of the edits go near the top, where the settings are.
  const edit = fc.tuple(fc.oneof(fc.nat(130), fc.nat()), fc.nat(12), scraps);
  fc.assert(
    fc.property(fc.nat(19), fc.array(edit, { minLength: 1, maxLength: 3 }), fc.boolean(), (nth, edits, hasQuotes) => {
      const game = games[nth];
      let text = game.text;
      for (const [place, length, scrap] of edits) {
        const at = place % text.length;
        text = text.slice(0, at) + scrap + text.slice(at + length);
      }
      let summary;
      try {
        summary = replay(hasQuotes ? text.replace(',input', ',"input"') : text);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.line).toBeGreaterThan(0);
        expect(error.message).not.toMatch(/[\0-\x1f]|undefined|NaN/);
        return;
      }
      const isTrusted = summary.verdict === 'verified' && summary.warnings.length === 0 && summary.checkpoints > 0;
      if (isTrusted && /hash/.test(text)) expect(summary.state).toEqual(game.game.summarise(game.state));
    }),
  );
});
