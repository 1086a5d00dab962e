import { type Command, Option } from 'commander';
import { DEFAULT_KIND } from '../assignments/catalogue';
import type { HuntFlags } from './actions/hunt';
import { notEmpty, parseSeed, wholeNumber } from './arguments';
import { addRunningOptions, layoutOption, rosterOption, taskOption } from './options';

const EXAMPLES = `
Exit codes: 0 nothing found, 1 a failure found, 2 the code could not be run.

Examples:
  grade hunt cases/ --submission my-code --out found
  grade hunt cases/ --class downloads.zip`;

export function addHuntCommand(program: Command): void {
  const command = program
    .command('hunt')
    .description('search for small cases that a submission fails, or that catch the students with full marks and a bug')
    .argument('[path]', `a suite with a solution (default: the ${DEFAULT_KIND.name} assignment)`, notEmpty)
    .option('--submission <dir>', "one student's folder or zip", notEmpty)
    .addOption(
      new Option('--class <dir>', 'a folder of students, or a Moodle or Canvas download')
        .argParser(notEmpty)
        .conflicts('submission'),
    )
    .addOption(layoutOption())
    .addOption(rosterOption())
    .option('--out <dir>', 'where each finding is saved as a case', notEmpty, 'reports/hunt')
    .option('--seed <n>', 'the same seed tries the same cases', parseSeed, 1)
    .option('--count <n>', 'how many cases to try', wholeNumber(1, 100_000), 600)
    .option('--wide', "also count failures on inputs that go beyond what the suite's cases show")
    .option('--json', 'print the findings as JSON')
    .addOption(taskOption());
  addRunningOptions(command)
    .addHelpText('after', EXAMPLES)
    .action(async (path: string | undefined, flags: HuntFlags) => {
      const commands = ['help', ...program.commands.map((each) => each.name())];
      process.exitCode = await (await import('./actions/hunt')).huntAction(path, { ...flags, commands });
    });
}
