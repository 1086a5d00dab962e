import type { Command } from 'commander';
import { notEmpty } from './arguments';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a starter suite and a CI workflow')
    .argument('<dir>', 'a new or existing project folder; no file in it is replaced', notEmpty)
    .addHelpText('after', '\nExample:\n  grade init my-course && grade my-course/testcases')
    .action(async (folder: string) => {
      await (await import('./actions/init')).initAction(folder);
    });
}
