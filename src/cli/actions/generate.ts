import { join } from 'node:path';
import { withWorkbench } from '../../analysis/workbench';
import { UserError } from '../../errors';
import { namesIn } from '../../files/read';
import { groupBy } from '../../group-by';
import { settingsIn } from '../../suite/settings';
import { findClash, type NewCase, writeCase } from '../../suite/write-case';
import { print, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import { ProgressBar } from '../progress';

export interface GenerateFlags {
  seed: number;
  count: number;
  task?: string[];
}

export async function generateAction(root: string, flags: GenerateFlags): Promise<void> {
  const progress = new ProgressBar();
  const cases: { folder: string; files: NewCase }[] = [];
  await withWorkbench(settingsIn(root), { onWarning: warn }, [root], async ({ inputs }) => {
    for await (const { draft, note } of inputs.generate({ ...flags, topics: flags.task })) {
      const name = `seed${flags.seed}-${String(cases.length + 1).padStart(4, '0')}`;
      const { expected } = (await inputs.caseOf(draft))!;
      cases.push({
        folder: join(root, inputs.topicOf?.(draft) ?? ''),
        files: inputs.filesOf(name, draft, expected, note),
      });
      progress.update(cases.length, flags.count);
    }
  }).finally(() => progress.clear());
  for (const [folder, own] of groupBy(cases, (each) => each.folder)) {
    const present = namesIn(folder);
    const [clash] = own.flatMap(({ files }) => findClash(folder, files, present) ?? []);
    if (clash) throw new UserError(`${clash.message}; nothing was written. Choose another --seed or folder.`);
  }
  for (const { folder, files } of cases) writeCase(folder, files);
  print(`Wrote ${count(cases.length, 'case')} to ${visible(root)}`);
}
