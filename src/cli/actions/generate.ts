import { join } from 'node:path';
import { generateCases } from '../../assignments/dragon/generation/generate';
import { UserError } from '../../errors';
import type { TaskName } from '../../games/dragon/task';
import { settingsIn } from '../../suite/settings';
import { caseFiles, findClash, writeCase } from '../../assignments/dragon/formats/write-case';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import { print } from '../../text/console';
import { ProgressBar } from '../progress';

export interface GenerateFlags {
  seed: number;
  count: number;
  task?: TaskName[];
}

export function generateAction(root: string, flags: GenerateFlags): void {
  const progress = new ProgressBar();
  const cases: { folder: string; files: Record<string, string> }[] = [];
  for (const { task, output, aim } of generateCases({
    ...flags,
    tasks: flags.task,
    readings: settingsIn(root).readings,
  })) {
    const name = `seed${flags.seed}-${String(cases.length + 1).padStart(4, '0')}`;
    cases.push({ folder: join(root, task.task), files: caseFiles(name, task, output, aim?.rule) });
    progress.update(cases.length, flags.count);
  }
  progress.clear();
  for (const { folder, files } of cases) {
    const clash = findClash(folder, files);
    if (clash) throw new UserError(`${clash.message}; nothing was written. Choose another --seed or folder.`);
  }
  for (const { folder, files } of cases) writeCase(folder, files);
  print(`Wrote ${count(cases.length, 'case')} to ${visible(root)}`);
}
