import { type Command, Option } from 'commander';
import type { ReplayOptions } from '../terminal/show-replay';
import { notEmpty, wholeNumber } from './arguments';

const EXAMPLES = `
Exit codes: 0 the log replays, 1 it diverges from its checkpoints, 2 it is damaged.

Examples:
  grade replay combat-42.csv
  grade replay combat-42.csv --at 3 --json
  grade replay platformer-7.csv --at 600
  grade replay platformer-7.csv --watch`;

export function addReplayCommand(program: Command): void {
  program
    .command('replay')
    .description('replay a game log and verify its checkpoints')
    .argument('<log>', 'a log that "grade play" recorded, or one that you wrote', notEmpty)
    .option('--json', 'print the outcome, the state and the verdict as JSON')
    .option('--at <step>', 'show the state after this turn or tick; 0 is the start', wholeNumber(0, 999_999_999))
    .addOption(new Option('--watch', 'play it back in the terminal, from --at if given').conflicts('json'))
    .addHelpText('after', EXAMPLES)
    .action(async (log: string, options: ReplayOptions) => {
      const { showReplay } = await import('../terminal/show-replay');
      process.exitCode = await showReplay(log, options);
    });
}
