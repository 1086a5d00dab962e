import { nodeNamedByUser } from './disk';
import { isArchive, withoutArchiveEnding, withoutEnding } from './file-kinds';
import { listInside } from './listing';
import type { Submission } from './submission';

/** One student's folder, archive or single file. */
export function openSubmission(path: string): Submission {
  const node = nodeNamedByUser(path);
  if (node.kind === 'folder') return { name: node.name || path, list: () => listInside(node) };
  const name = isArchive(node.name) ? withoutArchiveEnding(node.name) : withoutEnding(node.name);
  return { name, list: () => listInside({ ...node, renamed: 'freely' }) };
}
