import { mergeShards } from '../../grading/shards';
import { readResults } from '../../reports/read-results';
import type { ReportFlags } from '../options';
import { openPublisher } from './publish';

export async function mergeAction(paths: string[], flags: ReportFlags): Promise<number> {
  // Only the shards say whether they are a class's, and the publisher checks that again when it has them.
  const publish = await openPublisher(flags, true);
  return publish(mergeShards(paths.map((file) => ({ file, results: readResults(file) }))));
}
