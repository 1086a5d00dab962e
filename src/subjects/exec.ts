import { join } from 'node:path';
import { UserError } from '../errors';
import { temporaryFolder } from '../files/temporary';
import type { TestCase } from '../suite/test-case';
import { quote } from '../text/visible';
import { cleanInput, inputFiles } from './input';
import type { Machine } from '../execution/machine';
import { type Command, isHarmlessPath } from '../execution/process/command';
import { type Job, writeJobFiles } from '../execution/process/job';
import { limitsFor, outcomeOf } from './outcome';
import { findProgram } from '../execution/process/programs';
import type { Outcome, Subject } from './subject';

/** The user's own command, run in the user's own folder. It is neither sandboxed nor cached. */
export function execSubject(command: Command, machine: Machine): Subject {
  const { program } = command;
  if (program !== undefined && !program.includes('{input}') && !findProgram(program)) {
    throw new UserError(`--exec: the command ${quote(program)} was not found, or is not executable`);
  }
  const pool = machine.pool({});
  const execute = async (job: Job): Promise<Outcome> => outcomeOf(await pool.run(job), job);

  async function run(testCase: TestCase): Promise<Outcome> {
    const limits = limitsFor(testCase);
    const input = cleanInput(testCase);
    if (!command.namesInput) return execute({ argv: command.argv(), limits, stdin: input });

    const original = testCase.files.input;
    const path = original.startsWith('-') ? `./${original}` : original;
    if (input === testCase.input && (!command.embedsInput || isHarmlessPath(path))) {
      return execute({ argv: command.argv(path), limits });
    }
    const copy = temporaryFolder();
    try {
      const files = inputFiles(testCase, command);
      writeJobFiles(copy.path, files);
      return await execute({ argv: command.argv(join(copy.path, files[0].path)), limits });
    } finally {
      copy.remove();
    }
  }

  return { name: command.text, run, close: () => pool.close().then(() => ({})) };
}
