import type { Command } from 'commander';
import type { HuntFlags } from './actions/hunt';
import { notEmpty, parseSeed, wholeNumber } from './arguments';
import { addRunningOptions, taskOption } from './options';

export function addHuntCommand(program: Command): void {
  const command = program
    .command('hunt')
    .description('search for small, fair cases that a submission fails')
    .requiredOption('--submission <dir>', "one student's folder or archive", notEmpty)
    .option(
      '--out <dir>',
      'where each finding is saved as a case; a suite.json there applies',
      notEmpty,
      'reports/hunt',
    )
    .option('--seed <n>', 'the same seed tries the same cases', parseSeed, 1)
    .option('--count <n>', 'how many cases to try', wholeNumber(1, 100_000), 600)
    .addOption(taskOption());
  addRunningOptions(command)
    .addHelpText(
      'after',
      '\nExit codes: 0 nothing found, 1 a failure found, 2 the code could not be run.\n\nExample:\n  grade hunt --submission my-code --out found',
    )
    .action(async (flags: HuntFlags) => {
      process.exitCode = await (await import('./actions/hunt')).huntAction(flags);
    });
}
