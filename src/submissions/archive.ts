import { MIB } from '../files/read';
import { isZip } from './file-kinds';
import { LimitError, LIMITS, tooLarge, type Allowance } from './limits';
import type { FileNode, TreeNode } from './tree';

/** What is at the top of a zip or a tar. Throws the reason if it cannot be read. */
export async function openArchive(archive: FileNode, allowance: Allowance): Promise<TreeNode[]> {
  if (archive.packed) {
    if (archive.size > LIMITS.innerArchiveBytes) throw tooLarge(LIMITS.innerArchiveBytes);
    if (archive.size > allowance.unpackedBytes) {
      throw new LimitError(`the archives inside archives come to more than ${LIMITS.unpackedBytes / MIB} MiB`);
    }
    allowance.unpackedBytes -= archive.size;
  }
  return isZip(archive.name)
    ? (await import('./zip')).openZip(archive, allowance.entries)
    : (await import('./tar')).openTar(archive, allowance);
}
