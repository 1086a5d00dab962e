// From a run's results to final marks, reports and an exit code.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, UserError } from '../../errors';
import { requireWholeClass, type RunScope } from '../../grading/options';
import type { Results } from '../../model/results';
import { type FolderLock, withFolderLock } from '../../reports/folder/lock';
import { ReportFolder } from '../../reports/folder/report-folder';
import type { KeptSources } from '../../reports/kept-sources';
import { tally } from '../../reports/tally';
import { EXIT, inform, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import type { ReportFlags } from '../options';
import { announce } from './announce';
import type { Finisher, Finishing } from './final-marks';

export type PublishFlags = ReportFlags & { filter?: readonly string[]; case?: string; student?: string };

/** A run whose results are to be published. */
export interface PendingRun {
  isClass: boolean;
  judge: () => Promise<Results>;
  sources: KeptSources;
}

export interface Published {
  /** As they were judged. */
  results: Results;
  exitCode: number;
}

function refuseConflicts(flags: PublishFlags, scope: RunScope): void {
  if (flags.gradebookColumn !== undefined && flags.gradebook === undefined && flags.student === undefined)
    throw new UserError('--gradebook-column needs --gradebook');
  for (const flag of ['gradebook', 'adjust'] as const) if (flags[flag] !== undefined) requireWholeClass(flag, scope);
}

function whyNothingWasChecked({ subjects, shard }: Results): string[] {
  if (subjects.some(({ cases }) => cases.some(({ verdict }) => verdict !== 'skipped'))) return [];
  const first = subjects[0]?.cases[0];
  return [
    first
      ? `every case was skipped: ${first.message}`
      : `this shard is empty: there are only ${shard?.total} to share out`,
  ];
}

/** Prints any errors, and returns the exit code. */
export function conclude(results: Results, unwritten: string[] = []): number {
  const { mode, subjects, strays = [] } = results;
  const others =
    unwritten.length > 1 ? [`${count(unwritten.length - 1, 'other report')} could not be written either`] : [];
  const errors = [...whyNothingWasChecked(results), ...unwritten.slice(0, 1), ...others];
  for (const error of errors) inform(`error: ${error}`);
  const needsPerson = subjects.some(({ ungraded, cases }) => ungraded !== undefined || tally(cases).broken > 0);
  if (errors.length > 0 || needsPerson || strays.length > 0) return EXIT.couldNotGrade;
  return mode !== 'class' && tally(subjects[0]!.cases).failed > 0 ? EXIT.failed : EXIT.passed;
}

export async function writeAll(flags: ReportFlags, { results, book, warnings }: Finishing, sources: KeptSources) {
  const { adjust, gradebook, gradebookColumn, reportDir } = flags;
  const outputs =
    results.mode === 'simulator'
      ? undefined
      : await (await import('../../reports/output-files')).outputFilesOf(results, book);
  const folder = new ReportFolder(reportDir, { adjust, gradebook, gradebookColumn }, warn);
  const unwritten = await folder.write(results, outputs?.files ?? [], sources);
  const remark = (): void => {
    [...warnings, ...(outputs?.warnings ?? [])].forEach(warn);
    if (unwritten.length > 0) return;
    outputs?.advice.forEach(inform);
    if (process.stderr.isTTY) inform(`Reports: ${join(reportDir, 'index.html')}`);
  };
  return { unwritten, outputs, remark };
}

/** One program with no baseline has nothing to mark or compare, so that code is not loaded. */
async function openFinisher(flags: ReportFlags, isClass: boolean): Promise<Finisher> {
  if (!isClass && flags.baseline === undefined) return (results) => Promise.resolve({ results, warnings: [] });
  return (await import('./final-marks')).openFinisher(flags);
}

/**
 * For `--student`: updates one student in the class's reports. Nothing is written until the results are known to fit.
 * The folder is not locked while the student is graded, so that several people can regrade at once.
 */
async function publishRegrade(given: PublishFlags, { judge, sources }: PendingRun): Promise<Published> {
  const { openRegrade } = await import('./regrade');
  const locked = <T>(work: () => Promise<T>) => withFolderLock(given.reportDir, work, { onWait: inform });
  // Opened once to stop early, and again at the end, when another run may have changed the class.
  await locked(async () => {
    const { flags, notes } = openRegrade(given);
    notes.forEach(inform);
    await openFinisher(flags, true);
  });
  const graded = await judge();
  const { whole, alone, unwritten, remark } = await locked(async () => {
    const regrade = openRegrade(given);
    const finish = await openFinisher(regrade.flags, true);
    const finishing = await finish(await regrade.join(graded, sources), sources.of);
    const written = await writeAll(regrade.flags, finishing, sources);
    return { ...written, whole: finishing.results, alone: regrade.alone(finishing.results) };
  });
  await announce(given.json ? whole : alone, given, true);
  remark();
  if (unwritten.length === 0) inform(`The reports of the whole class in ${given.reportDir} are up to date.`);
  return { results: graded, exitCode: conclude(alone, unwritten) };
}

/**
 * The last run's feedback and uploads are withdrawn first, since a run that stops would leave them looking current.
 * A slip in the teacher's own files does not cost them: most are found before that, and the rest put them back.
 */
async function replaceReports(flags: PublishFlags, { isClass, judge, sources }: PendingRun, lock: FolderLock) {
  const { adjust, gradebook, reportDir } = flags;
  const reminders =
    isClass && !adjust && existsSync(reportDir) ? (await import('./final-marks')).unusedAdjustments(reportDir) : [];
  const finish = await openFinisher(flags, isClass);
  const withdrawal = await new ReportFolder(reportDir, { adjust, gradebook }, warn).withdraw();
  try {
    withdrawal.errors.forEach(warn);
    const graded = await judge();
    lock.check();
    refuseConflicts(flags, { isClass: graded.mode === 'class', isPartial: graded.isPartial === true });
    const finishing = await finish(graded, sources.of).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      withdrawal.undo();
      throw new UserError(`${error.message}\nNothing in ${visible(reportDir)} has changed.`);
    });
    return { graded, finished: finishing.results, reminders, ...(await writeAll(flags, finishing, sources)) };
  } finally {
    withdrawal.discard();
  }
}

/** Makes the run, writes its reports, and prints its results. */
export async function publish(flags: PublishFlags, run: PendingRun): Promise<Published> {
  const isPartial = flags.case !== undefined || Boolean(flags.filter?.length);
  refuseConflicts(flags, { isClass: run.isClass, isPartial });
  if (flags.student !== undefined && !isPartial) return publishRegrade(flags, run);
  if (flags.student !== undefined) {
    const results = { ...(await run.judge()), strays: undefined };
    await announce(results, flags, true);
    return { results, exitCode: conclude(results) };
  }

  const { graded, finished, reminders, unwritten, remark } = await withFolderLock(
    flags.reportDir,
    (lock) => replaceReports(flags, run, lock),
    { onWait: inform },
  );
  await announce(finished, flags);
  reminders.forEach(warn);
  remark();
  return { results: graded, exitCode: conclude(finished, unwritten) };
}
