import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordScriptedGame } from '../../scripts/scripted-player';
import { combat } from '../../src/games/combat/game';
import { platformer } from '../../src/games/platformer/game';
import { runLogCase } from '../../src/replay/log-case';
import { parseLog } from '../../src/replay/parse-log';
import { openPlayback } from '../../src/replay/playback';
import { inputsOf, replayLog } from '../../src/replay/replay';
import { replayGameLog } from '../../src/replay/summary';
import { Timeline } from '../../src/replay/timeline';
import { findSchemaFault } from '../../src/schemas/check';
import { anyFight, anyGame, record } from '../support/games';
import { ROOT } from '../support/project';

function timelineOf(text) {
  const replay = replayLog(parseLog('log', text));
  return new Timeline(replay.log.game, replay.log.setup, inputsOf(replay), replay.steps);
}

test('a recorded game verifies, and its summary fits the schema', () => {
  fc.assert(
    fc.property(anyGame, ({ game, text, state, inputs }) => {
      const summary = replayGameLog('log', text);
      expect(summary).toMatchObject({ verdict: 'verified', steps: inputs.length, warnings: [] });
      expect(summary.state).toEqual(game.summarise(state));
      expect(findSchemaFault('replay', summary)).toBeUndefined();
    }),
  );
});

test('a replayed fight has the state of the played one at every turn', () => {
  fc.assert(
    fc.property(anyFight, ({ text, states }) => {
      const timeline = timelineOf(text);
      expect(states.map((_, turn) => JSON.stringify(timeline.stateAt(turn)))).toEqual(states);
    }),
  );
});

test('seeking, in any order, gives the states of playing straight through', () => {
  fc.assert(
    fc.property(anyGame, fc.array(fc.nat(), { minLength: 5 }), ({ text, states }, seeks) => {
      const timeline = timelineOf(text);
      const steps = seeks.map((seek) => seek % states.length);
      expect(steps.map((step) => JSON.stringify(timeline.stateAt(step)))).toEqual(steps.map((step) => states[step]));
    }),
  );
});

test('the platformer has a checkpoint every second and at its end', () => {
  const { text } = record(platformer, { seed: 1 }, 47, (_, tick) => (tick % 9 === 1 ? 'up' : undefined));
  const rows = parseLog('log', text).rows.map(({ step, checkpoint }) => (checkpoint ? `${step}!` : step));
  expect(rows.join(' ')).toBe('2 11 20! 29 38 40! 47!');
});

test("a case's playback shows the screens of the replay", () => {
  const { text, states } = record(platformer, { seed: 3, level: 4 }, 150, (_, tick) => (tick % 7 ? 'right' : 'up'));
  const playback = openPlayback(JSON.parse(JSON.stringify(runLogCase('log', text).playback)));
  expect(playback.lastTick).toBe(150);
  for (const tick of [150, 0, 77]) expect(playback.screenAt(tick)).toEqual(platformer.draw(JSON.parse(states[tick])));
});

describe.each([
  ['combat', combat, ['ally', 'poison']],
  ['platformer', platformer, [...Array(100).fill(undefined), 'shoot']],
])('the hash of %s', (_, game, inputs) => {
  // These follow from numbers that are hashed.
  const DERIVED = ['gone', 'stats', 'platforms', 'columns', 'left', 'number'];

  test('changes with every number in the state', () => {
    const { state } = record(game, { seed: 1 }, inputs.length, (_, step) => inputs[step]);
    const original = game.hash(state);
    const changes = (holder, path) =>
      Object.entries(holder).flatMap(([key, value]) => {
        if (DERIVED.includes(key)) return [];
        if (typeof value !== 'number') return typeof value === 'object' ? changes(value, `${path}.${key}`) : [];
        holder[key]++;
        const isSeen = game.hash(state) !== original;
        holder[key]--;
        return [{ path: `${path}.${key}`, isSeen }];
      });
    const all = changes(state, 'state');
    expect(all.length).toBeGreaterThan(100);
    expect(all.filter(({ isSeen }) => !isSeen)).toEqual([]);
  });
});

describe('frozen version 1 logs', () => {
  const replay = (name) => replayGameLog(name, readFileSync(join(ROOT, 'test/fixtures/v1/logs', name), 'utf8'));

  test('combat still replays', () => {
    const state = { playerHp: 23, monsterHp: 18, monsterMaxHp: 53, friendship: 0, poison: 3 };
    expect(replay('combat.csv')).toMatchObject({ verdict: 'verified', checkpoints: 7, outcome: 'captured', state });
  });

  test('the platformer still replays', () => {
    const state = { life: 200, points: 1175, level: 2, room: 1, x: 0, y: 7, kills: 10 };
    expect(replay('platformer.csv')).toMatchObject({ verdict: 'verified', steps: 516, outcome: 'quit', state });
  });
});

describe.each([
  ['combat', combat, ['You won', 'You lost', 'You befriended', 'You captured', 'is unfinished', 'You parry', 'slip']],
  [
    'platformer',
    platformer,
    ['you died', 'you quit', 'returned to room 1', 'reached level 6', 'killed a Medium', 'killed a Hard', 'a missile'],
  ],
])('the shipped %s cases', (name, game, phrases) => {
  const folder = join(ROOT, 'testcases', name);
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const logs = readdirSync(folder).filter((file) => file.endsWith('_input.csv'));

  test.each(logs)('%s replays to its transcript', (log) => {
    const { transcript, divergence, warnings } = runLogCase(log, read(log));
    expect([transcript, divergence, warnings]).toEqual([read(log.replace('input.csv', 'output.txt')), undefined, []]);
  });

  test('show every input and ending between them', () => {
    const used = logs.flatMap((log) => parseLog(log, read(log)).rows.map(({ input }) => input));
    expect(game.inputs.filter((input) => !used.includes(input))).toEqual([]);
    const told = logs.map((log) => runLogCase(log, read(log)).transcript).join('');
    const bonuses = game === platformer ? [/bonus: \+\d+ points/, /bonus: \+\d+ life/, 'minigun', 'invincibility'] : [];
    for (const phrase of [...phrases, ...bonuses]) expect(told).toMatch(phrase);
  });
});

test('the scripted player is still alive and getting on after six minutes', () => {
  const { verdict, steps, outcome, state } = replayGameLog('log', recordScriptedGame(7200));
  expect([verdict, steps, outcome]).toEqual(['verified', 7200, 'unfinished']);
  expect(state.room).toBeGreaterThan(20);
  expect(state.kills).toBeGreaterThan(60);
});
