import type { Command } from 'commander';
import type { SimilarFlags } from './actions/similar';
import { notEmpty } from './arguments';
import { layoutOption, repeatable, rosterOption } from './options';

export function addSimilarCommand(program: Command): void {
  program
    .command('similar')
    .description('rank the pairs of submissions that share code, for a person to look at')
    .argument('<class>', 'a folder or archive of students, as --class takes', notEmpty)
    .option('--starter <path>', 'code that the students were given, which does not count; may be repeated', repeatable)
    .option('--suite <dir>', 'the assignment\'s cases, whose "files" do not count either', notEmpty)
    .addOption(layoutOption())
    .addOption(rosterOption())
    .option('--report-dir <dir>', 'where similarity.html goes', notEmpty, 'reports')
    .option('--json', 'print the pairs as JSON')
    .addHelpText(
      'after',
      '\nExit codes: 0 compared, whatever was found; 2 nothing could be compared.\n\nExample:\n  grade similar download.zip --starter handout',
    )
    .action(async (path: string, flags: SimilarFlags) => {
      process.exitCode = await (await import('./actions/similar')).similarAction(path, flags);
    });
}
