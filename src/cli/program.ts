import { Command } from 'commander';
import { version } from '../../package.json';

/** Each command's file declares its options, and imports the code that does the work only when it runs. */
export function createProgram(): Command {
  const program = new Command('grade').version(version).enablePositionalOptions().exitOverride();
  return program;
}
