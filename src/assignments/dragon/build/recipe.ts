import { BUILD_RUNNER, buildJob, buildProblem, hasSucceeded, needsPerson } from '../../../execution/building';
import type { Machine } from '../../../execution/machine';
import { isPlainAsked } from '../../../execution/plain';
import type { Built, Recipe } from '../../../execution/recipe';
import { CPP, fastLinkFlags, requireCompiler } from '../../../execution/toolchain/compiler';
import { joinEnvironments } from '../../../execution/toolchain/environment';
import { jobWithPurpose, PURPOSE_FLAGS } from '../../../execution/toolchain/sanitisers';
import { environmentOf, ignoreUserError } from '../../../execution/toolchain/tools';
import { warningsIn } from '../../../execution/toolchain/warnings';
import { digest } from '../../../files/digest';
import type { Finding } from '../../../model/findings';
import type { ProgramFile, Purpose, Run } from '../../../model/program';
import { tolerantFlags } from '../../missing-parts/build-errors';
import { isProgram, PROGRAM } from './driver';
import type { Compile } from './half-finished/build';
import { kitFolder, kitKeyOf, problemOfEnding } from './kit';
import { shortcutsFor } from './shortcuts';

/** A static program starts three times as fast, but cannot have sanitisers. */
const STATIC = ['-static', '-s'];
const HAS_NO_STATIC_LIBRARIES = /cannot find -l|-static/;

/** The student's dragon.h and dragon.cpp, with our main.h and driver. Throws `UserError` when there is no compiler. */
export async function dragonRecipe(machine: Machine, purpose: Purpose): Promise<Recipe> {
  const { tool, flags } = await requireCompiler(CPP, machine);
  const compiler = { tool, flags: [...flags, '-std=c++11', ...PURPOSE_FLAGS[purpose]] };
  const environment = environmentOf([tool], machine);
  const linker = await fastLinkFlags(machine);
  let isStatic = purpose === 'grade' && process.platform === 'linux' && !isPlainAsked();

  async function build(sources: readonly ProgramFile[]): Promise<Built> {
    const making = kitFolder(compiler, machine);
    // A compiler with no sanitisers cannot make the kit. That must not stop the run.
    const shared = await (purpose === 'grade' ? making : making.catch(ignoreUserError));
    if (!shared)
      return { problem: { ...needsPerson('the compiler cannot build with sanitisers'), isRepeatable: false } };
    // No student's code runs in this build, so one sandbox can serve the whole class.
    const pool = machine.sharedPool({ ...BUILD_RUNNER, shared });
    const compile: Compile = (args, files = []) =>
      pool.run(buildJob([tool.path, ...compiler.flags, '-I', '.', ...args], [...sources, ...files], environment));
    const warningsOf = (run: Run): Finding[] => (purpose === 'explain' ? warningsIn(run, sources) : []);
    const { precompiled, units } = shortcutsFor(sources);

    const linking = ['driver.o', ...linker, ...(isStatic ? STATIC : [])];
    const whole = await compile(['-o', PROGRAM, '-pipe', ...precompiled, ...units, ...linking]);
    if (hasSucceeded(whole)) return { files: whole.files.filter(isProgram), findings: warningsOf(whole) };
    if (whole.ending !== 'exit') return { problem: problemOfEnding(whole) };
    if (HAS_NO_STATIC_LIBRARIES.test(whole.stderr.toString())) isStatic = false;

    const { HalfFinishedBuild } = await import('./half-finished/build');
    // Compiling the student's file alone shows whether the error is theirs, in the words their own compiler would use.
    const alone = await compile([...precompiled, '-c', ...tolerantFlags(purpose).compile, 'dragon.cpp']);
    const object = alone.files.find(({ path }) => path === 'dragon.o');
    if (!hasSucceeded(alone) || !object) return { problem: buildProblem(alone, [tool.path]) };
    const built = await new HalfFinishedBuild(sources, object, compile, purpose).build();
    return 'files' in built && purpose === 'explain' ? { ...built, findings: warningsOf(alone) } : built;
  }

  return {
    identity: digest(kitKeyOf(compiler), purpose, ...linker),
    build,
    jobFor({ args = [], files, env }, limits) {
      const job = { argv: [`./${PROGRAM}`, ...args], files, env: joinEnvironments(tool.environment, env), limits };
      return jobWithPurpose(job, purpose, machine);
    },
  };
}
