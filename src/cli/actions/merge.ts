import { readResults } from '../../grading/results-file';
import { mergeShards } from '../../grading/shards';
import type { ReportFlags } from '../options';
import { openPublisher } from './publish';

export async function mergeAction(paths: string[], flags: ReportFlags): Promise<number> {
  const results = mergeShards(paths.map((file) => ({ file, results: readResults(file) })));
  const publish = await openPublisher(flags, results.mode === 'class');
  return publish(results);
}
