import { basename, isAbsolute, posix } from 'node:path';
import { readRoster } from '../../games/dragon/roster';
import { InvalidTask, MAX_DRAGONS } from '../../games/dragon/task';
import type { Input } from '../../model/program';
import type { TestCase } from '../../suite/test-case';
import { plainInputOf } from '../custom/input';
import type { DragonInput } from './formats/input';
import { requireTask, rulesOf, taskIfValid } from './parsed-case';

/** A command reads the input's bytes and files. The simulator and our driver use the `parsed` task. */
export type TaskInput = Input & { parsed?: DragonInput };

/** The files that a JSON case refers to, laid out in a working folder so that its relative paths still hold. */
function layOut({ references }: DragonInput, file: string): Pick<Input, 'path' | 'files'> {
  const relative = references.flatMap(({ path, text }) =>
    isAbsolute(path) ? [] : { path: posix.normalize(path.replaceAll('\\', '/')), text },
  );
  const depth = Math.max(0, ...relative.map(({ path }) => path.split('/').lastIndexOf('..') + 1));
  const folder = 'case/'.repeat(depth);
  return {
    path: folder + basename(file),
    files: relative.map(({ path, text }) => ({ path: posix.join(folder, path), content: Buffer.from(text) })),
  };
}

function refuseTooManyDragons({ task, errorFor }: DragonInput, testCase: TestCase): void {
  const roster = 'roster' in task ? readRoster(task.roster, rulesOf(testCase.settings.readings)) : undefined;
  if (!roster || !('dragons' in roster) || roster.dragons.length <= MAX_DRAGONS) return;
  throw errorFor(
    new InvalidTask('roster', `N is ${roster.dragons.length}, but students' arrays hold ${MAX_DRAGONS} dragons`),
  );
}

/** The input for a case. A command may be given an invalid task; for the others this throws `InputError`. */
export function taskInputOf(testCase: TestCase, taker: 'simulator' | 'driver' | 'command'): TaskInput {
  const parsed = taker === 'command' ? taskIfValid(testCase) : requireTask(testCase);
  if (parsed && taker === 'driver' && !testCase.files?.packed) refuseTooManyDragons(parsed, testCase);
  // Line ends are left as they are for readFile, since handling them is part of that task.
  const input: TaskInput = plainInputOf(testCase, parsed?.task.task === 'readFile' || taker !== 'command' || undefined);
  input.parsed = parsed;
  return parsed?.references.length ? { ...input, ...layOut(parsed, testCase.file) } : input;
}
