// Results on stdout, for a person, a program or GitHub Actions.
import { appendFileSync } from 'node:fs';
import { reasonOf } from '../../errors';
import { blocksOf } from '../../files/write';
import type { Results } from '../../model/results';
import { resultsJson } from '../../reports/json';
import { summaryMarkdown } from '../../reports/markdown';
import { colorsFor, print, warn } from '../../text/console';
import type { ReportFlags } from '../options';

/** Waits for each block to be written, so that blocks do not pile up in memory behind a slow reader. */
async function printJson(results: Results): Promise<void> {
  for (const block of blocksOf(resultsJson(results))) {
    // A CI runner takes `##[` for a command anywhere in a line.
    const text = (block as string).replaceAll('##[', '#\\u0023[');
    if (await new Promise((done) => process.stdout.write(text, done))) return;
  }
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

/** `isAlone` shows a class's only student as one program is shown. */
export async function announce(
  results: Results,
  { json, verbose }: Pick<ReportFlags, 'json' | 'verbose'>,
  isAlone?: boolean,
): Promise<void> {
  const isGitHub = process.env.GITHUB_ACTIONS === 'true';
  if (json) await printJson(results);
  else {
    const { terminalReport } = await import('../../reports/terminal');
    const text = terminalReport(results, { colors: colorsFor(process.stdout), verbose }, isAlone);
    // The text quotes programs, and the runner must not take their words for commands.
    const token = isGitHub && (await import('node:crypto')).randomUUID();
    print(token ? `::stop-commands::${token}\n${text}\n::${token}::` : text);
  }
  if (isGitHub) await tellGitHub(results, json ? (line) => process.stderr.write(`${line}\n`) : print);
}
