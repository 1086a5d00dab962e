import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { next, seedDice } from '../../src/games/combat/dice';
import { anyFight } from '../support/games';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

test("the 10,000th output for seed 5489 is the C++ standard's", () => {
  const dice = seedDice(5489);
  expect(Array.from({ length: 10_000 }, () => next(dice)).at(-1)).toBe(4123659995);
});

describeWith('g++')('beside a C++ program on std::mt19937', () => {
  let reference;
  beforeAll(() => {
    const program = project().path('reference');
    execFileSync('g++', ['-o', program, join(__dirname, 'reference.cpp')]);
    reference = (lines) =>
      execFileSync(program, { input: lines.join('\n'), encoding: 'utf8' })
        .trimEnd()
        .split('\n');
  });

  test('the dice agree at both ends of the range of seeds', () => {
    const seeds = [0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];
    const afterMonsterHp = (dice) => String([next(dice), next(dice), next(dice)][2]);
    expect(seeds.map(seedDice).map(afterMonsterHp)).toEqual(reference(seeds));
  });

  test('random fights agree after every turn, and leave the dice in the same place', () => {
    const fights = fc.sample(anyFight, 1000);
    const ours = fights.map(({ states, state }) => {
      const turns = states.slice(1).map((text) => JSON.parse(text));
      const told = turns.map((f) => `${f.outcome} ${f.playerHp} ${f.monsterHp} ${f.friendship} ${f.poison};`);
      return told.join('') + next(state.dice);
    });
    expect(ours).toEqual(reference(fights.map(({ setup, inputs }) => [setup.seed, ...inputs].join())));
    expect(new Set(fights.map(({ state }) => state.outcome)).size).toBe(5);
  });
});
