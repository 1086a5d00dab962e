import { Command } from 'commander';
import { version } from '../../package.json';
import { addPlayCommand } from './play';
import { addReplayCommand } from './replay';

/** Each command's file declares its options, and imports the code that does the work only when it runs. */
export function createProgram(): Command {
  const program = new Command('grade').version(version).enablePositionalOptions().exitOverride();
  addPlayCommand(program);
  addReplayCommand(program);
  return program;
}
