import type { Command } from 'commander';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('say which known mistakes a suite misses, and which of its cases are unfair or wrong')
    .argument('<path...>', 'folders of cases, or input files')
    .option('--json', 'print the findings as JSON')
    .addHelpText(
      'after',
      '\nExit codes: 0 nothing found, 1 something found, 2 a case is broken.\n\nExample:\n  grade audit cases/',
    )
    .action(async (paths: string[], flags: { json?: boolean }) => {
      process.exitCode = await (await import('./actions/audit')).auditAction(paths, flags.json ?? false);
    });
}
