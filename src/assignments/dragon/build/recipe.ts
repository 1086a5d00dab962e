import { BUILD_RUNNER, buildJob, buildProblem, hasSucceeded } from '../../../execution/building';
import { EXPLAIN_FLAGS } from '../../../execution/languages/sanitisers';
import type { Machine } from '../../../execution/machine';
import type { Built, Recipe } from '../../../execution/recipe';
import { digest } from '../../../files/digest';
import type { ProgramFile, Purpose } from '../../../model/program';
import { PROGRAM } from './driver-input';
import type { Compile } from './half-finished/build';
import { Kit, STANDARD } from './kit';
import { shortcutsFor } from './shortcuts';

export { inputFor } from './driver-input';
export { missingPart } from './missing-part';

const COURSE_FLAGS = ['-I', '.', STANDARD];
/** A static program starts three times as fast, and gold links it twice as fast. The last two skip idle work. */
const FAST_LINK = ['-static', '-s', '-fuse-ld=gold', '-fno-use-linker-plugin', '-Wl,--build-id=none'];
const FAST_LINK_IS_MISSING = /cannot find (?:-l|.ld.)|-static|-fuse-ld|linker-plugin/;

/** The files that a student hands in, and what each may include. */
export const DRAGON_INCLUDES = { 'dragon.h': ['main.h'], 'dragon.cpp': ['dragon.h'] };
/** The global variables that the assignment itself demands. */
export const DRAGON_GLOBALS = ['dragons', 'dragonDamages', 'N'];

/** The student's dragon.h and dragon.cpp, with our main.h and driver. Throws `UserError` when there is no compiler. */
export function dragonRecipe(machine: Machine, purpose: Purpose): Recipe {
  const kit = Kit.for(machine.cache);
  const flags = purpose === 'explain' ? EXPLAIN_FLAGS : [];
  let linkFlags = process.platform === 'linux' && purpose === 'grade' ? FAST_LINK : [];

  async function build(sources: readonly ProgramFile[]): Promise<Built> {
    // No student's code runs in this build, so one sandbox can serve the whole class.
    const pool = machine.sharedPool({ ...BUILD_RUNNER, shared: await kit.folder(flags) });
    const compile: Compile = (args, files = []) =>
      pool.run(buildJob([...kit.compiler.argv, ...COURSE_FLAGS, ...flags, ...args], [...sources, ...files]));
    const { precompiled, units } = shortcutsFor(sources);

    const whole = await compile(['-o', PROGRAM, '-pipe', ...precompiled, ...units, 'driver.o', ...linkFlags]);
    if (hasSucceeded(whole)) return { files: whole.files.filter(({ path }) => path === PROGRAM) };
    if (whole.ending !== 'exit') return { problem: buildProblem(whole, kit.compiler.argv) };
    if (FAST_LINK_IS_MISSING.test(whole.stderr.toString())) linkFlags = [];

    // The student's file by itself shows whether the error is theirs, and words it as their own compiler would.
    const alone = await compile([...precompiled, '-c', '-ffunction-sections', '-fdata-sections', 'dragon.cpp']);
    const object = alone.files.find(({ path }) => path === 'dragon.o');
    if (!hasSucceeded(alone) || !object) return { problem: buildProblem(alone, kit.compiler.argv) };
    const { HalfFinishedBuild } = await import('./half-finished/build');
    return new HalfFinishedBuild(sources, object, compile).build();
  }

  return {
    identity: digest(kit.key, ...COURSE_FLAGS, ...flags, ...FAST_LINK),
    build,
    jobFor: ({ args = [], files }, limits) => ({ argv: [`./${PROGRAM}`, ...args], files, limits }),
  };
}
