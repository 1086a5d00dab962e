import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { reasonOf, UserError } from '../../errors';
import type { Results } from '../../model/results';
import { resultsJson } from '../../reports/json';
import { summaryMarkdown } from '../../reports/markdown';
import { tally } from '../../reports/tally';
import { terminalReport } from '../../reports/terminal';
import { type Report, writeReports } from '../../reports/write-reports';
import { count } from '../../text/words';
import { colorsFor, EXIT, inform, print, warn } from '../../text/console';
import type { ReportFlags } from '../options';

function whyNothingWasChecked({ subjects, shard }: Results): string | undefined {
  const cases = subjects.flatMap((subject) => subject.cases);
  if (cases.some(({ verdict }) => verdict !== 'skipped')) return undefined;
  return cases[0]
    ? `every case was skipped: ${cases[0].message}`
    : `this shard is empty: there are only ${shard?.total} to share out`;
}

function exitCodeOf({ mode, subjects }: Results): number {
  const totals = subjects.map(({ cases }) => tally(cases));
  if (totals.some(({ broken }) => broken > 0) || subjects.some(({ ungraded }) => ungraded !== undefined))
    return EXIT.couldNotGrade;
  return mode !== 'class' && totals[0]!.failed > 0 ? EXIT.failed : EXIT.passed;
}

async function tellGitHub(results: Results, write: (line: string) => void): Promise<void> {
  (await import('../../reports/github')).githubAnnotations(results).forEach((line) => write(line));
  const summary = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (summary) appendFileSync(summary, summaryMarkdown(results));
  } catch (error) {
    warn(`the step summary ${summary} cannot be written: ${reasonOf(error)}`);
  }
}

/**
 * Reads the baseline and the gradebook now, so that a bad one stops a run before it starts and not after.
 * The function that it gives writes the reports, prints the results and returns the exit code.
 */
export async function openPublisher(
  flags: ReportFlags,
  isClass: boolean,
): Promise<(results: Results) => Promise<number>> {
  if (flags.gradebook !== undefined && !isClass) throw new UserError('--gradebook is for the results of --class');
  if (flags.gradebookColumn !== undefined && flags.gradebook === undefined)
    throw new UserError('--gradebook-column needs --gradebook');
  const baseline = flags.baseline && (await import('../../grading/results-file')).readResults(flags.baseline);
  const lms = flags.gradebook && (await import('../../reports/lms-gradebook'));
  const book = lms && lms.readLmsGradebook(flags.gradebook!, { column: flags.gradebookColumn });

  return async (graded) => {
    const results = baseline
      ? { ...graded, changes: (await import('../../marks/baseline')).changesSince(baseline, graded) }
      : graded;
    const filled = lms && book ? lms.fillGradebook(book, results) : undefined;
    const extra: Record<string, Report> = filled ? { 'gradebook-filled.csv': () => filled.csv } : {};
    const unwritten = writeReports(results, flags.reportDir, extra);

    const isGitHub = process.env.GITHUB_ACTIONS === 'true';
    if (flags.json) process.stdout.write(resultsJson(results).replaceAll('##[', '#\\u0023['));
    else if (!isGitHub) print(terminalReport(results, { colors: colorsFor(process.stdout), verbose: flags.verbose }));
    else {
      // The table quotes programs, and the runner must not take their words for commands.
      const token = (await import('node:crypto')).randomUUID();
      print(
        `::stop-commands::${token}\n${terminalReport(results, { colors: colorsFor(process.stdout), verbose: flags.verbose })}\n::${token}::`,
      );
    }
    if (isGitHub) await tellGitHub(results, flags.json ? (line) => process.stderr.write(`${line}\n`) : print);
    filled?.warnings.forEach(warn);

    const errors = [whyNothingWasChecked(results) ?? [], unwritten.slice(0, 1)].flat();
    for (const error of errors) inform(`error: ${error}`);
    if (unwritten.length > 1)
      inform(`error: ${count(unwritten.length - 1, 'other report')} could not be written either`);
    if (unwritten.length === 0 && process.stderr.isTTY) inform(`Reports: ${join(flags.reportDir, 'index.html')}`);
    return errors.length > 0 ? EXIT.couldNotGrade : exitCodeOf(results);
  };
}
