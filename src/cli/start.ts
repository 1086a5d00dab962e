import { CommanderError } from 'commander';
import { errorCode, reasonOf, UserError } from '../errors';
import { EXIT, inform } from '../text/console';
import { createProgram } from './program';

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.couldNotGrade;
    return;
  }
  process.exitCode = EXIT.couldNotGrade;
  if (error instanceof UserError) inform(`error: ${error.message}`);
  else if (process.env.GRADE_DEBUG) console.error(error);
  else inform(`error: ${reasonOf(error)} (GRADE_DEBUG=1 shows where this happened)`);
}

// A reader that leaves early, as `head` does, changes neither the reports nor the exit code.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') fail(new UserError(`cannot write to stdout: ${reasonOf(error)}`));
});
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

// If the event loop empties before the command has finished, the exit code must not be 0.
let finished = false;
process.once('beforeExit', () => finished || fail(new Error('the command stopped before it had finished')));
// A kit's check.js puts this word before the student's own.
const isKit = process.argv[2] === '--kit';
void (
  isKit
    ? import('./check').then(({ createCheckProgram }) =>
        createCheckProgram().parseAsync(process.argv.slice(3), { from: 'user' }),
      )
    : createProgram().parseAsync()
)
  .catch(fail)
  .finally(() => (finished = true));
