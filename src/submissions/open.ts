import { nodeNamedByUser } from './disk';
import { isArchive, withoutArchiveEnding, withoutEnding } from './file-kinds';
import { listInside } from './listing';
import type { Listing, Submission } from './submission';

/** One student's folder, archive or single file. */
export function openSubmission(path: string): Submission {
  const node = nodeNamedByUser(path);
  const stem = isArchive(node.name) ? withoutArchiveEnding(node.name) : withoutEnding(node.name);
  // Each listing looks at the path afresh, since the student may have saved a file in between.
  const list = async (): Promise<Listing> => {
    const now = nodeNamedByUser(path);
    return listInside(now.kind === 'file' ? { ...now, renamed: 'freely' } : now);
  };
  return { name: node.kind === 'folder' ? node.name || path : stem, list };
}
