import type { Command } from 'commander';
import { addReportOptions, type ReportFlags } from './options';

export function addMergeCommand(program: Command): void {
  const command = program
    .command('merge')
    .description('join the results of --shard runs into the reports of a single run')
    .argument('<results...>', "each shard's results.json, or its report folder");
  addReportOptions(command)
    .addHelpText(
      'after',
      '\nThe exit code is that of a single run.\n\nExample:\n  grade merge shard-1 shard-2 --report-dir reports',
    )
    .action(async (paths: string[], flags: ReportFlags) => {
      process.exitCode = await (await import('./actions/merge')).mergeAction(paths, flags);
    });
}
