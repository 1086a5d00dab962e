import { basename, join } from 'node:path';
import { UserError } from '../errors';
import { temporaryFolder } from '../files/temporary';
import type { Input, Limits, Program, Run } from '../model/program';
import { quote } from '../text/visible';
import type { Machine } from './machine';
import { Command, isHarmlessPath } from './process/command';
import { writeJobFiles } from './process/job';
import { findProgram } from './process/programs';

/** The user's own command, run in the user's own folder. It is neither sandboxed nor cached. */
export function commandProgram(text: string, machine: Machine): Program {
  const command = new Command(text);
  const { program } = command;
  if (program !== undefined && !program.includes('{input}') && !findProgram(program)) {
    throw new UserError(`--exec: the command ${quote(program)} was not found, or is not executable`);
  }
  const pool = machine.pool({});

  async function run(
    { bytes, file, isAsStored, path, files = [], args = [], partner }: Input,
    limits: Limits,
  ): Promise<Run> {
    const start = (inputPath?: string, stdin?: Buffer): Promise<Run> =>
      pool.run({ argv: command.argv(inputPath, args), limits, stdin, partner });
    if (!command.namesInput) return start(undefined, bytes);

    const stored = isAsStored && file !== undefined && (file.startsWith('-') ? `./${file}` : file);
    if (stored && (!command.embedsInput || isHarmlessPath(stored))) return start(stored);
    const copy = temporaryFolder();
    try {
      const name = path ?? basename(file ?? 'input.txt');
      const harmless = command.embedsInput ? name.replace(/[^\w./]/g, '_') : name;
      writeJobFiles(copy.path, [{ path: harmless, content: bytes }, ...files]);
      return await start(join(copy.path, harmless));
    } finally {
      copy.remove();
    }
  }

  return { run, close: () => pool.close() };
}
