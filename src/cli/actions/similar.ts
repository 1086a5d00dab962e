import { join } from 'node:path';
import { compareSubmissions } from '../../analysis/similarity/compare';
import { InputError } from '../../errors';
import { isFolder } from '../../files/paths';
import { writeAtomically } from '../../files/write';
import { similarityPage } from '../../reports/similarity/html';
import { similarityText } from '../../reports/similarity/text';
import { findSubmissions } from '../../submissions/class';
import type { Layout } from '../../submissions/layouts';
import { openSubmission } from '../../submissions/open';
import { settingsIn } from '../../suite/settings';
import { EXIT, inform, print, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { ProgressBar } from '../progress';

export interface SimilarFlags {
  starter?: string[];
  suite?: string;
  layout?: Layout;
  roster?: string;
  reportDir: string;
  json?: boolean;
}

/** The suite's `files`: folders that are copied over each student's files. */
function teacherFolders(suite: string): string[] {
  if (!isFolder(suite)) throw new InputError(suite, undefined, 'expected a folder of cases');
  const { files = [] } = settingsIn(suite).teacher;
  if (files.length === 0) warn(`no suite.json at or above ${visible(suite)} has "files"`);
  return files;
}

export async function similarAction(path: string, flags: SimilarFlags): Promise<number> {
  const { starter = [], suite, layout, roster, reportDir } = flags;
  const given = [...starter, ...(suite ? teacherFolders(suite) : [])];
  const starters = given.map((each) => openSubmission(each));
  const found = await findSubmissions(path, {
    layout,
    roster,
    ignore: [reportDir, ...given, ...(suite ? [suite] : [])],
  });
  inform(found.layoutLine);
  found.warnings.forEach((warning) => warn(warning));

  const progress = new ProgressBar();
  const { similarity, evidence, warnings } = await compareSubmissions(
    found.submissions,
    starters,
    progress.update,
  ).finally(() => progress.clear());
  warnings.forEach((warning) => warn(warning));
  const pageFile = join(reportDir, 'similarity.html');
  writeAtomically(pageFile, similarityPage(evidence));
  print(flags.json ? JSON.stringify(similarity, null, 2) : similarityText(similarity, pageFile));
  return EXIT.passed;
}
