import { join } from 'node:path';
import { compareSubmissions } from '../../analysis/similarity/compare';
import { writeAtomically } from '../../files/write';
import { similarityPage } from '../../reports/similarity/html';
import { similarityText } from '../../reports/similarity/text';
import { findSubmissions } from '../../submissions/class';
import type { Layout } from '../../submissions/layouts';
import { openSubmission } from '../../submissions/open';
import { EXIT, inform, print, warn } from '../../text/console';
import { ProgressBar } from '../progress';

export interface SimilarFlags {
  starter?: string[];
  layout?: Layout;
  reportDir: string;
  json?: boolean;
}

export async function similarAction(path: string, flags: SimilarFlags): Promise<number> {
  const { starter = [], layout, reportDir } = flags;
  const starters = starter.map((each) => openSubmission(each));
  const found = await findSubmissions(path, { layout, ignore: [reportDir, ...starter] });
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
