import { buildProblem } from '../../../execution/building';
import type { BuildProblem, Run } from '../../../model/program';

/** Our own files and names, and names as the linker spells them. They mean nothing to a student. */
export const OUR_OWN_NAMES = /grade_driver|\bcalls\.|\bdriver\.|\b_Z/i;

/** For a build with our driver in it that passed a limit, or that the machine cut short. */
export function problemOfEnding(run: Run): BuildProblem {
  const problem = buildProblem(run);
  const message = OUR_OWN_NAMES.test(problem.message) ? 'the build could not finish' : problem.message;
  return OUR_OWN_NAMES.test(problem.detail) ? { ...problem, message, detail: message } : problem;
}
