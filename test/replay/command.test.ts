import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runLogCase } from '../../src/replay/log-case';
import { combatLog } from '../support/games';
import { project, ROOT } from '../support/project';

const FIGHT = readFileSync(join(ROOT, 'test/fixtures/v1/logs/combat.csv'), 'utf8');
const replay = (log, ...options) => project({ 'a.csv': log }).grade(['replay', 'a.csv', ...options]);

test("it prints the case's transcript and then the verdict", () => {
  const verdict = 'Verified: combat, captured after 7 turns; 7 checkpoints matched.\n';
  expect(replay(FIGHT)).toEqual({ code: 0, stdout: runLogCase('a.csv', FIGHT).transcript + verdict, stderr: '' });
});

test('a log with no checkpoints is not called verified', () => {
  expect(replay(combatLog(1, 'attack')).stdout).toMatch(/\nReplayed: .* no checkpoints to verify.\n$/);
});

test('a log in UTF-16 reads as the clean one', () => {
  expect(replay(Buffer.from(`\uFEFF${FIGHT}`, 'utf16le'))).toEqual(replay(FIGHT));
});

test('a divergence exits 1, with or without --json', () => {
  const log = FIGHT.replace('4,item bomb,23', '4,item bomb,24');
  expect(replay(log)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Diverged: last good turn 3, first bad turn 4'),
  });
  const { code, stdout } = replay(log, '--json');
  const differences = [{ field: 'playerHp', recorded: 24, replayed: 23 }];
  expect([code, JSON.parse(stdout).divergence]).toEqual([
    1,
    { lastGoodStep: 3, firstBadStep: 4, line: 9, differences },
  ]);
});

test('a damaged log exits 2 with one line', () => {
  const stderr = 'error: a.csv:7: damaged log: turn 9 is out of order; expected turn 2\n';
  expect(replay(FIGHT.replace('2,poison', '9,poison'))).toEqual({ code: 2, stdout: '', stderr });
});

test('an incomplete log exits 0 and says so', () => {
  expect(replay(FIGHT.slice(0, FIGHT.indexOf('bomb')))).toEqual({
    code: 0,
    stdout: expect.stringMatching(/\nIncomplete: .* unfinished after 3 turns; 3 checkpoints matched.\n$/),
    stderr: 'warning: a.csv:9: the log is incomplete: it stops in the middle of this line, which is left out\n',
  });
});

test('--at shows the state after a step', () => {
  expect(replay(FIGHT, '--at', '4').stdout).toMatch(/^After turn 4.*\nPlayer .* 23 of 25 HP\nMonster .* 27 of 53 HP/);
  const start = { steps: 0, outcome: 'unfinished', state: { playerHp: 25, monsterHp: 53 } };
  expect(JSON.parse(replay(FIGHT, '--at', '0', '--json').stdout)).toMatchObject(start);
  expect(replay(FIGHT, '--at', '8')).toMatchObject({ code: 2, stderr: expect.stringContaining('last turn, 7') });
});

test("--at draws the platformer's screen", () => {
  const { stdout } = replay('# game: platformer\n# seed: 1\ntick,input\n1,right\n2,up\n30,right\n', '--at', '2');
  expect(stdout.split('\n')[3 + 5]).toMatch(/^\| S .{47}\|$/);
});

test('--watch needs a terminal', () => {
  expect(replay(FIGHT, '--watch')).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a terminal') });
});
