import { type Command, Option } from 'commander';
import type { PackFlags } from './actions/pack';
import { notEmpty } from './arguments';
import { repeatable } from './options';

const AUDIENCES: readonly PackFlags['for'][] = ['students', 'gradescope'];

const EXAMPLES = `
Examples:
  grade pack cases/ --for students --out kit    then: node kit/check.js MY_CODE
  grade pack cases/ --for gradescope --out autograder.zip`;

export function addPackCommand(program: Command): void {
  program
    .command('pack')
    .description('hand a suite to students, or to Gradescope')
    .argument('<cases>', 'the folder of cases', notEmpty)
    .addOption(new Option('--for <whom>', 'whom it is for').choices(AUDIENCES).makeOptionMandatory())
    .requiredOption('--out <path>', 'where it is written', notEmpty)
    .option('--solution <path>', "for students: a right program to try the kit with, in place of the suite's", notEmpty)
    .option('--install <name>', 'for Gradescope: one more language, or Debian package, to install', repeatable)
    .option('--no-sandbox', 'try the solution with all your rights')
    .option('--sandbox-allow <dir>', 'show one more folder in the sandbox, read-only', repeatable)
    .addHelpText('after', EXAMPLES)
    .action(async (cases: string, flags: PackFlags) => {
      process.exitCode = await (await import('./actions/pack')).packAction(cases, flags);
    });

  // For the run_autograder that is packed with this same version, and for nobody else.
  program.command('autograde <cases> [root]', { hidden: true }).action(async (cases: string, root?: string) => {
    process.exitCode = await (await import('./actions/autograde')).autogradeAction(cases, root);
  });
}
