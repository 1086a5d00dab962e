import type { Command } from 'commander';
import { notEmpty } from './arguments';

export function addSimulateCommand(program: Command): void {
  program
    .command('simulate')
    .description('print the right output for one input')
    .argument('<file>', 'a roster, a quest, a JSON case or a game log', notEmpty)
    .option('--trace', 'draw the map and show each step first')
    .addHelpText('after', '\nExample:\n  grade simulate quest_input.txt --trace')
    .action(async (file: string, flags: { trace?: boolean }) => {
      process.exitCode = await (await import('./actions/simulate')).simulateAction(file, flags.trace ?? false);
    });
}
