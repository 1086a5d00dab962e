// The library API. Everything here is a promise to keep, so it is small.
import { simulateFile } from './assignments/dragon/simulation';
import { checkOptions } from './grading/check-options';
import { gradeAll } from './pipeline/grade';
import { readText } from './files/read';
import type { GradeOptions } from './grading/options';
import type { Results } from './model/results';
import { MAX_LOG_BYTES } from './replay/log';
import { replayGameLog, type ReplaySummary } from './replay/summary';

export { UserError } from './errors';
export type { GradeOptions } from './grading/options';
export type { CaseResult, Results, SubjectResult, Verdict } from './model/results';
export type { ReplaySummary };

/** Grades as the `grade` command does, but prints nothing and writes no reports. Rejects with a `UserError`. */
export async function grade(options: GradeOptions): Promise<Results> {
  return gradeAll(checkOptions(options));
}

/** The right output for a dragon input file. Throws a `UserError` that names the line of any fault. */
export function simulate(file: string): string {
  return simulateFile(file, false).output;
}

/** Replays and verifies a game log. Throws a `UserError` if it is damaged. */
export function replay(file: string): ReplaySummary {
  return replayGameLog(file, readText(file, MAX_LOG_BYTES));
}
