import type { BuildProblem } from '../../model/program';

export const studentsFault = (message: string): BuildProblem => ({
  verdict: 'build-error',
  message,
  detail: message,
  isRepeatable: true,
});

/** No mark is given. `evidence` is what the build said. */
export const needsPerson = (message: string, evidence?: string): BuildProblem => ({
  verdict: 'not-graded',
  message,
  detail: evidence === undefined ? message : `${message}\n${evidence}`,
  isRepeatable: true,
});

/** The same problem in other words, where a build saw names that the student never wrote. */
export const reworded = (problem: BuildProblem, reword: (text: string) => string): BuildProblem => ({
  ...problem,
  message: reword(problem.message),
  detail: reword(problem.detail),
});
