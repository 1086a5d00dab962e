import { Argument, type Command } from 'commander';
import type { PlayOptions } from '../terminal/play';
import { notEmpty, parseSeed, wholeNumber } from './arguments';

const EXAMPLES = `
Every game is recorded, to GAME-SEED.csv unless --record names a file.

Examples:
  grade play platformer
  grade play platformer --seed 7 --level 4 --record hard.csv
  grade play combat --actions attack,heal,dodge,poison,capture,item
  printf 'attack\\nitem bomb\\n' | grade play combat --seed 42`;

export function addPlayCommand(program: Command): void {
  program
    .command('play')
    .description('play a game in the terminal and record its log')
    .addArgument(new Argument('<game>', 'the game to play').choices(['combat', 'platformer']))
    .option('--seed <number>', 'decides the dice or the rooms, from 0 to 4294967295 (default: random)', parseSeed)
    .option('--record <file>', 'where to write the log', notEmpty)
    .option('--force', 'let --record overwrite a file')
    .option('--actions <list>', 'combat: a smaller menu, which must include attack', notEmpty)
    .option('--level <number>', 'platformer: the level to start at', wholeNumber(1, 1000))
    .addHelpText('after', EXAMPLES)
    .action(async (game: 'combat' | 'platformer', options: PlayOptions) => {
      const { play } = await import('../terminal/play');
      process.exitCode = await play(game, options);
    });
}
