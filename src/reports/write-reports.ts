import { join } from 'node:path';
import { UserError } from '../errors';
import { writeAtomically } from '../files/write';
import type { Results } from '../model/results';
import { feedbackText } from './feedback';
import { gradebookCsv } from './gradebook';
import { gradescopeJson } from './gradescope';
import { htmlReport } from './html/html';
import { resultsJson } from './json';
import { junitXml } from './junit';
import { summaryMarkdown } from './markdown';
import { resultsCsv } from './results-csv';

export type Report = (results: Results) => string;

/** Written on every run. */
const REPORTS: Record<string, Report> = {
  'results.json': resultsJson,
  'results.csv': resultsCsv,
  'junit.xml': junitXml,
  'summary.md': summaryMarkdown,
  'index.html': htmlReport,
};

/** File names that every system accepts, and that stay distinct where letter case is ignored. */
function fileNamesFor(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const cleaned = [...name.replace(/[\p{C}<>:"/\\|?*]|^[. ]|[. ]$/gu, '_')].slice(0, 56).join('');
    const stem = /^(?:con|prn|aux|nul|com\d|lpt\d|)$/i.test(cleaned) ? `${cleaned}_` : cleaned;
    let unique = stem;
    for (let copy = 2; taken.has(unique.normalize().toLowerCase()); copy++) unique = `${stem}-${copy}`;
    taken.add(unique.normalize().toLowerCase());
    return unique;
  });
}

/** A shard holds part of a mark or part of a class, so these wait for the merge. */
function studentReports({ mode, subjects, shard }: Results): [string, Report][] {
  if (mode === 'simulator' || shard) return [];
  const names = fileNamesFor(subjects.map(({ name }) => name));
  const own = subjects.flatMap((subject, at): [string, Report][] => [
    [mode === 'class' ? `feedback/${names[at]}.txt` : 'feedback.txt', (results) => feedbackText(results, subject)],
    [
      `gradescope/${mode === 'class' ? `${names[at]}/` : ''}results.json`,
      (results) => gradescopeJson(results, subject),
    ],
  ]);
  return mode === 'class' ? [['gradebook.csv', gradebookCsv], ...own] : own;
}

/** One report that cannot be written does not stop the rest. Returns what went wrong. */
export function writeReports(results: Results, folder: string, extra: Record<string, Report> = {}): string[] {
  return [...Object.entries({ ...REPORTS, ...extra }), ...studentReports(results)].flatMap(([name, report]) => {
    try {
      writeAtomically(join(folder, name), report(results));
      return [];
    } catch (error) {
      if (error instanceof UserError) return [error.message];
      throw error;
    }
  });
}
