import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { UserError } from '../../errors';
import type { EarlyMark, RunOptions } from '../../grading/options';
import type { Results } from '../../model/results';
import { judgeAll } from '../../pipeline/grade';
import { KeptSources } from '../../reports/kept-sources';
import { inform, print, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { count, listOf } from '../../text/words';
import type { ReportFlags, RunningFlags } from '../options';
import { ProgressBar } from '../progress';
import { publish, type Published } from './publish';

export type GradeFlags = ReportFlags &
  RunningFlags &
  Pick<RunOptions, 'submission' | 'class' | 'exec' | 'filter' | 'compare' | 'shard' | 'student' | 'isOwnWork'> & {
    update?: boolean;
    watch?: boolean;
  };

const MOST_WARNINGS = 20;

function gradeOnce(paths: string[], flags: GradeFlags): Promise<Published> {
  const sources = new KeptSources(flags.student === undefined ? [] : [flags.reportDir]);
  const run = { isClass: flags.class !== undefined, judge: () => judgeAloud(paths, flags, sources), sources };
  return publish(flags, run).finally(() => sources.close());
}

/** On stderr, so that what a script reads from stdout stays the same. */
async function showMarks(marks: readonly EarlyMark[], unexplained: number, progress: ProgressBar) {
  const { earlyMarksTable } = await import('../../reports/terminal-class');
  progress.clear();
  inform(earlyMarksTable(marks));
  return progress.start(
    unexplained,
    `Explaining the failures of ${count(unexplained, 'student')}, before any report is written`,
  );
}

/** Judges, with progress and warnings in the terminal. */
export async function judgeAloud(
  paths: string[],
  flags: Omit<GradeFlags, 'reportDir'>,
  sources?: KeptSources,
): Promise<Results> {
  const progress = new ProgressBar();
  const say = flags.json ? inform : print;
  let warnings = 0;
  let updates = 0;

  const results = await judgeAll({
    ...flags,
    paths,
    onNote: inform,
    onSources: sources?.keep,
    onProgress: progress.update,
    onMarks: process.stderr.isTTY ? (marks, unexplained) => showMarks(marks, unexplained, progress) : undefined,
    onWarning(message) {
      progress.clear();
      if (++warnings <= MOST_WARNINGS || flags.verbose) warn(message);
    },
    onUpdate: !flags.update
      ? undefined
      : (file, isNew) => {
          progress.clear();
          updates++;
          say(`${isNew ? 'created' : 'updated'} ${visible(file)}`);
        },
  }).finally(() => progress.clear());

  if (warnings > MOST_WARNINGS && !flags.verbose)
    warn(`and ${warnings - MOST_WARNINGS} more; --verbose shows them all`);
  if (flags.update) say(`${count(updates, 'expected file')} written`);
  return results;
}

export async function gradeAction(paths: string[], flags: GradeFlags, commands: string[]): Promise<number> {
  if (paths[0] === undefined) throw new UserError('name a folder of cases, as in "grade testcases/"');
  if (/^[a-z]+$/.test(paths[0]) && !existsSync(paths[0])) {
    throw new UserError(`${paths[0]}: no such file or folder, and not one of the commands ${listOf(commands, 'and')}`);
  }
  // The first failures keep their details. V8 would conclude that all do, and fill its old space with those of the rest.
  setFlagsFromString('--no-allocation-site-pretenuring');
  if (!flags.watch) return (await gradeOnce(paths, flags)).exitCode;
  if (flags.submission === undefined) throw new UserError('--watch needs --submission');
  const { watchSubmission } = await import('./watch');
  return watchSubmission(flags.submission, flags.reportDir, async () => (await gradeOnce(paths, flags)).results);
}
