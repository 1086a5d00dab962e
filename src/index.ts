// The library API. Everything here is a promise to keep, so it is small.
import { dirname } from 'node:path';
import { readBytes, readText } from './files/read';
import type { GradeOptions } from './grading/options';
import type { Results } from './model/results';
import { runGrading } from './grading/run';
import { readDragonInput } from './assignments/dragon/formats/input';
import { settingsIn } from './suite/settings';
import { MAX_CASE_BYTES } from './suite/test-case';
import { MAX_LOG_BYTES } from './replay/log';
import { replayGameLog, type ReplaySummary } from './replay/summary';

export { UserError } from './errors';
export type { GradeOptions } from './grading/options';
export type { CaseResult, Results, SubjectResult, Verdict } from './model/results';
export type { ReplaySummary };

/** Grades as the `grade` command does, but prints nothing and writes no reports. Rejects with a `UserError`. */
export function grade(options: GradeOptions): Promise<Results> {
  return runGrading(options);
}

/** The right output for a dragon input file. Throws a `UserError` that names the line of any fault. */
export function simulate(file: string): string {
  return readDragonInput(file, readBytes(file, MAX_CASE_BYTES), settingsIn(dirname(file)).dragonRules).simulation
    .output;
}

/** Replays and verifies a game log. Throws a `UserError` if it is damaged. */
export function replay(file: string): ReplaySummary {
  return replayGameLog(file, readText(file, MAX_LOG_BYTES));
}
