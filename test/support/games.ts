import fc from 'fast-check';
import { combat } from '../../src/games/combat/game';
import { offeredInputs } from '../../src/games/combat/menu';
import { platformer } from '../../src/games/platformer/game';
import { Recording } from '../../src/replay/recording';

export const anySeed = fc.integer({ min: 0, max: 2 ** 32 - 1 });

/** Records a game, asking `choose` for each input. `states[n]` is the state after step n. */
export function record(game, setup, steps, choose) {
  let text = '';
  const recording = new Recording(game, setup, (lines) => (text += lines));
  const states = [JSON.stringify(recording.state)];
  const inputs = [];
  while (recording.steps < steps && !recording.isOver) {
    inputs.push(choose(recording.state, recording.steps));
    recording.step(inputs.at(-1));
    states.push(JSON.stringify(recording.state));
  }
  recording.finish();
  return { game, setup, text, inputs, states, state: recording.state };
}

export const anyFight = fc.tuple(anySeed, fc.array(fc.nat(), { maxLength: 40, size: 'max' })).map(([seed, choices]) =>
  record(combat, { seed }, choices.length, (fight, turn) => {
    const offered = offeredInputs(fight);
    return offered[choices[turn] % offered.length];
  }),
);

const anyInput = fc.constantFrom('right', 'right', 'right', 'left', 'up', 'up', 'down', 'shoot', undefined);

/** Each input is held for a few ticks, as a person would hold it. */
export const anyInputs = fc
  .array(fc.tuple(anyInput, fc.integer({ min: 1, max: 12 })), { maxLength: 60, size: 'max' })
  .map((holds) => holds.flatMap(([input, ticks]) => Array(ticks).fill(input)));

export const anyRun = fc
  .tuple(anySeed, fc.integer({ min: 1, max: 12 }), anyInputs)
  .map(([seed, level, inputs]) => record(platformer, { seed, level }, inputs.length, (_, tick) => inputs[tick]));

export const anyGame = fc.oneof(anyFight, anyRun);

export function combatLog(seed, ...inputs) {
  return `# game: combat\n# seed: ${seed}\nturn,input\n${inputs.map((input, n) => `${n + 1},${input}\n`).join('')}`;
}
