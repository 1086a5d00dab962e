// What audit, generate and hunt share.
import { availableParallelism } from 'node:os';
import type { Bench } from '../../analysis/workbench/bench';
import { CaseFolder } from '../../analysis/workbench/save';
import type { SearchOptions } from '../../analysis/workbench/search';
import { DEFAULT_KIND } from '../../assignments/catalogue';
import { UserError } from '../../errors';
import { inform, print } from '../../text/console';
import type { RunningFlags } from '../options';
import { ProgressBar } from '../progress';

export interface SearchFlags extends RunningFlags {
  seed: number;
  count?: number;
  task?: string[];
}

export async function searching<T>(
  benches: readonly Bench[],
  { seed, count, task, jobs = availableParallelism() }: SearchFlags,
  search: (options: SearchOptions) => Promise<T>,
): Promise<T> {
  for (const bench of task ? benches.filter(({ takesNewInputs }) => takesNewInputs) : [])
    if (!(await bench.stock()).inputs.topicOf)
      throw new UserError(`--task is only for the ${DEFAULT_KIND.name} assignment`);
  const progress = new ProgressBar();
  return search({ seed, tries: count, topics: task, lanes: jobs, stage: progress.stage }).finally(() =>
    progress.clear(),
  );
}

export function folderFor(
  path: string,
  benches: readonly Bench[],
  { timeLimit, memoryLimit }: RunningFlags,
): CaseFolder {
  const homes = benches.filter(({ takesNewInputs }) => takesNewInputs).map(({ home }) => home);
  return new CaseFolder(path, homes, { limits: { time: timeLimit, memory: memoryLimit } });
}

export function tellNotes(notes: readonly string[]): void {
  for (const note of notes) inform(`note: ${note}`);
}

/** A CI runner takes `##[` for a command anywhere in a line. */
export function printJson(value: object): void {
  print(JSON.stringify(value, null, 2).replaceAll('##[', '#\\u0023['));
}
