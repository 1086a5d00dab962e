import { folderOrZipAt } from './disk';
import { withoutArchiveEnding } from './file-kinds';
import { listInside } from './listing';
import type { Submission } from './submission';

/** One student's folder or zip. */
export function openSubmission(path: string): Submission {
  const node = folderOrZipAt(path);
  const name = node.kind === 'file' ? withoutArchiveEnding(node.name) : node.name;
  return { name: name || path, list: () => listInside(node) };
}
