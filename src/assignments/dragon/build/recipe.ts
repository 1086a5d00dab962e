import { UserError } from '../../../errors';
import { BUILD_RUNNER, buildJob, buildProblem, hasSucceeded } from '../../../execution/building';
import { EXPLAIN_FLAGS, watchedJob } from '../../../execution/languages/sanitisers';
import { warningsIn } from '../../../execution/languages/warnings';
import type { Machine } from '../../../execution/machine';
import type { Built, Recipe } from '../../../execution/recipe';
import { digest } from '../../../files/digest';
import type { Finding } from '../../../model/findings';
import type { ProgramFile, Purpose, Run } from '../../../model/program';
import { isProgram, PROGRAM } from './driver-input';
import type { Compile } from './half-finished/build';
import { problemOfEnding } from './interruption';
import { Kit, STANDARD } from './kit';
import { shortcutsFor } from './shortcuts';

export { inputFor } from './driver-input';
export { missingPart } from './missing-part';

const COURSE_FLAGS = ['-I', '.', STANDARD];
const COMPILE_FLAGS: Record<Purpose, string[]> = { grade: [], explain: EXPLAIN_FLAGS };
/** gold links twice as fast as the usual linker, and a plugin and a build id are work that we have no use for. */
const QUICK_LINK = ['-fuse-ld=gold', '-fno-use-linker-plugin', '-Wl,--build-id=none'];
/** A static program starts three times as fast, but cannot have sanitisers. */
const LINK_FLAGS: Record<Purpose, string[]> = { grade: ['-static', '-s', ...QUICK_LINK], explain: QUICK_LINK };
const LINK_FLAG_IS_REFUSED = /cannot find (?:-l|.ld.)|-static|-fuse-ld|linker-plugin/;

/** The global variables that the assignment itself demands. */
export const DRAGON_GLOBALS = ['dragons', 'dragonDamages', 'N'];

/** The student's dragon.h and dragon.cpp, with our main.h and driver. Throws `UserError` when there is no compiler. */
export function dragonRecipe(machine: Machine, purpose: Purpose): Recipe {
  const kit = Kit.for(machine.cache);
  const flags = COMPILE_FLAGS[purpose];
  let linkFlags = process.platform === 'linux' ? LINK_FLAGS[purpose] : [];

  async function build(sources: readonly ProgramFile[]): Promise<Built> {
    // No student's code runs in this build, so one sandbox can serve the whole class.
    const pool = machine.sharedPool({ ...BUILD_RUNNER, shared: await kit.folder(flags) });
    const compile: Compile = (args, files = []) =>
      pool.run(buildJob([...kit.compiler.argv, ...COURSE_FLAGS, ...flags, ...args], [...sources, ...files]));
    const warningsOf = (run: Run): Finding[] => (purpose === 'explain' ? warningsIn(run, sources) : []);
    const { precompiled, units } = shortcutsFor(sources);

    const whole = await compile(['-o', PROGRAM, '-pipe', ...precompiled, ...units, 'driver.o', ...linkFlags]);
    if (hasSucceeded(whole)) return { files: whole.files.filter(isProgram), findings: warningsOf(whole) };
    if (whole.ending !== 'exit') return { problem: problemOfEnding(whole) };
    if (LINK_FLAG_IS_REFUSED.test(whole.stderr.toString())) linkFlags = [];

    const { HalfFinishedBuild, TOLERANT_FLAGS } = await import('./half-finished/build');
    // The student's file by itself shows whether the error is theirs, and words it as their own compiler would.
    const alone = await compile([...precompiled, '-c', ...TOLERANT_FLAGS[purpose].compile, 'dragon.cpp']);
    const object = alone.files.find(({ path }) => path === 'dragon.o');
    if (!hasSucceeded(alone) || !object) return { problem: buildProblem(alone, kit.compiler.argv) };
    const built = await new HalfFinishedBuild(sources, object, compile, purpose).build();
    return 'files' in built && purpose === 'explain' ? { ...built, findings: warningsOf(alone) } : built;
  }

  /** A compiler with no sanitisers cannot even make the kit. That costs an explanation, and must not stop the run. */
  async function buildToExplain(sources: readonly ProgramFile[]): Promise<Built> {
    try {
      await kit.folder(flags);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = 'the compiler cannot build with sanitisers';
      return { problem: { verdict: 'not-graded', message, detail: message, isRepeatable: false } };
    }
    return build(sources);
  }

  return {
    identity: digest(kit.key, ...COURSE_FLAGS, ...flags, ...LINK_FLAGS[purpose]),
    build: purpose === 'explain' ? buildToExplain : build,
    jobFor({ args = [], files, env }, limits) {
      const job = { argv: [`./${PROGRAM}`, ...args], files, env, limits };
      return purpose === 'explain' ? watchedJob(job, machine) : job;
    },
  };
}
