import type { Machine } from '../../../execution/machine';
import type { Built, Recipe } from '../../../execution/recipe';
import { digest } from '../../../files/digest';
import type { ProgramFile, Purpose } from '../../../model/program';
import { BUILD_RUNNER, buildJob, buildProblem, hasSucceeded } from '../../../subjects/build/recipe';
import { PROGRAM } from './driver-input';
import { Kit, STANDARD } from './kit';
import { fastInputs } from './shortcuts';

export { inputFor } from './driver-input';

const COURSE_FLAGS = ['-o', PROGRAM, '-I', '.', STANDARD];
/** A static program starts three times as fast, and gold links it twice as fast. */
const FAST_LINK = ['-static', '-s', '-fuse-ld=gold'];

/** The files that a student hands in, and what each may include. */
export const DRAGON_INCLUDES = { 'dragon.h': ['main.h'], 'dragon.cpp': ['dragon.h'] };
/** The global variables that the assignment itself demands. */
export const DRAGON_GLOBALS = ['dragons', 'dragonDamages', 'N'];

/** The student's dragon.h and dragon.cpp, with our main.h and driver. Throws `UserError` when there is no compiler. */
export function dragonRecipe(machine: Machine, purpose: Purpose): Recipe {
  const kit = Kit.for(machine.cache);
  const { compiler } = kit;
  let canLinkFast = process.platform === 'linux';

  async function build(files: readonly ProgramFile[]): Promise<Built> {
    const sources = [...files];
    // No student's code runs in this build, so one sandbox can serve the whole class.
    const pool = machine.sharedPool({ ...BUILD_RUNNER, shared: await kit.folder() });
    const plain = [...compiler.argv, ...COURSE_FLAGS, 'calls.cpp', 'dragon.cpp', 'driver.o'];
    const fast = [
      ...compiler.argv,
      ...COURSE_FLAGS,
      '-pipe',
      ...fastInputs(sources),
      'driver.o',
      ...(canLinkFast ? FAST_LINK : []),
    ];
    let result = await pool.run(buildJob(fast, sources));
    // The course's own flags have the last word on whether it builds, and give the errors that the student would see.
    if (result.ending === 'exit' && !hasSucceeded(result)) {
      canLinkFast &&= !/cannot find (?:-l|.ld.)|-static|-fuse-ld/.test(result.stderr.toString());
      result = await pool.run(buildJob(plain, sources));
    }
    if (!hasSucceeded(result)) return { problem: buildProblem(result, plain) };
    return { files: result.files.filter(({ path }) => path === PROGRAM) };
  }

  return {
    identity: digest(kit.key, purpose, ...COURSE_FLAGS, ...FAST_LINK),
    build,
    jobFor: ({ args = [], files }, limits) => ({ argv: [`./${PROGRAM}`, ...args], files, limits }),
  };
}
