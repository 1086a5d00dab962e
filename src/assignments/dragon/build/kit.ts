// What every dragon build shares: the course's main.h, precompiled too, and our driver.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildProblem } from '../../../execution/building';
import type { Machine } from '../../../execution/machine';
import { digestNative, nativeFolder } from '../../../execution/native';
import {
  type Compiler,
  compileOurOwn,
  precompiledNames,
  precompileHeader,
} from '../../../execution/toolchain/compiler';
import { digest } from '../../../files/digest';
import type { BuildProblem, Run } from '../../../model/program';

export const kitSource = (name: string): string => join(nativeFolder('dragon'), name);

export const kitKeyOf = ({ tool, flags }: Compiler): string =>
  digest('kit', tool.stamp, digestNative('dragon'), ...flags);

/** Made on first use, once for each compiler and set of flags. */
export function kitFolder(compiler: Compiler, machine: Machine): Promise<string> {
  const names = ['main.h', ...precompiledNames('main.h'), 'calls.cpp', 'driver.o'];
  return machine.cache.tools(digest(kitKeyOf(compiler), ...names), names, async (folder) => {
    for (const name of ['main.h', 'calls.cpp']) copyFileSync(kitSource(name), join(folder, name));
    await Promise.all([
      precompileHeader(compiler, 'main.h', folder),
      compileOurOwn(compiler, ['-c', kitSource('driver.cpp'), '-o', 'driver.o'], folder),
    ]);
  });
}

/** The kit's files and functions, and mangled names. They mean nothing to a student. */
export const OUR_OWN_NAMES = /grade_driver|\bcalls\.|\bdriver\.|\b_Z/i;

/** For a build with the kit in it that passed a limit, or that the machine cut short. */
export function problemOfEnding(run: Run): BuildProblem {
  const problem = buildProblem(run);
  const message = OUR_OWN_NAMES.test(problem.message) ? 'the build could not finish' : problem.message;
  return OUR_OWN_NAMES.test(problem.detail) ? { ...problem, message, detail: message } : problem;
}
