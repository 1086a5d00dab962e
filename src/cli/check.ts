// The options of a kit's check.js.
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import type { CheckFlags } from './actions/check';
import { notEmpty } from './arguments';
import { addRunningOptions, repeatable } from './options';

export function createCheckProgram(): Command {
  const program = new Command('node check.js')
    .version(version)
    .exitOverride()
    .description("Check your code on the course's visible cases.")
    .argument('[code]', 'your folder, zip or source file', notEmpty, '.')
    .option('--watch', 'check again at each save')
    .option('--filter <text>', 'only cases whose id contains this; * is any text; may be repeated', repeatable)
    .option('--case <id>', 'only the case with exactly this id; may be repeated', repeatable)
    .option('--exec <command>', 'start your program with this command', notEmpty)
    .addOption(new Option('--compare <mode>').choices(['lines', 'exact', 'tokens']).hideHelp())
    .option('--verbose', 'show every failure in full')
    .option('--json', 'print the results as JSON');
  return addRunningOptions(program)
    .addHelpText('after', '\nExit codes: 0 all passed, 1 a case failed, 2 could not check.')
    .action(async (code: string, flags: CheckFlags) => {
      process.exitCode = await (await import('./actions/check')).checkAction(code, flags);
    });
}
