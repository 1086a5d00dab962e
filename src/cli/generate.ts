import type { Command } from 'commander';
import type { GenerateFlags } from './actions/generate';
import { notEmpty, parseSeed, wholeNumber } from './arguments';
import { taskOption } from './options';

export function addGenerateCommand(program: Command): void {
  program
    .command('generate')
    .description('write fair cases, aimed at the known mistakes')
    .argument('<dir>', 'where they go, in a folder for each task', notEmpty)
    .option('--seed <n>', 'the same seed gives the same cases', parseSeed, 1)
    .option('--count <n>', 'how many cases in all', wholeNumber(1, 100_000), 200)
    .addOption(taskOption())
    .addHelpText('after', '\nExample:\n  grade generate hidden-cases --seed 7 --count 50 --task totalTime')
    .action(async (folder: string, flags: GenerateFlags) => {
      await (await import('./actions/generate')).generateAction(folder, flags);
    });
}
