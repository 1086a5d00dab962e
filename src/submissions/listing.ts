import { reasonOf, UserError } from '../errors';
import { MIB } from '../files/read';
import { visible } from '../text/visible';
import { isArchive, isZip } from './file-kinds';
import { LIMITS, tooLarge } from './limits';
import type { SubmittedFile } from './submission';
import { withoutLitter, type FileNode, type TreeNode } from './tree';
import { openZip } from './zip';

const MOST_PROBLEMS_TOLD = 5;

const cannotRead = (path: string, reason: string): string => `${visible(path)} cannot be read: ${reason}`;

/** One walk through one student's files, with what is left of the limits. */
class Walk {
  readonly files: SubmittedFile[] = [];
  private entriesLeft = LIMITS.submissionEntries;
  private zipBytesLeft = LIMITS.allInnerZipBytes;
  private readBytesLeft = LIMITS.submissionBytes;

  async addAll(nodes: TreeNode[], folders: string[], zipDepth: number): Promise<void> {
    this.entriesLeft -= nodes.length;
    if (this.entriesLeft < 0) {
      throw new UserError(`the submission holds more than ${LIMITS.submissionEntries} files and folders`);
    }
    for (const node of withoutLitter(nodes)) {
      const parts = [...folders, node.name];
      let inside: TreeNode[] | undefined;
      try {
        inside = await this.add(node, parts, zipDepth);
      } catch (error) {
        this.addUnreadable(parts.join('/'), reasonOf(error));
      }
      if (inside) await this.addAll(inside, parts, zipDepth + (node.kind === 'file' ? 1 : 0));
    }
  }

  /** Adds a plain file, or gives what is inside a folder or a zip. Throws the reason if it can do neither. */
  private async add(node: TreeNode, parts: string[], zipDepth: number): Promise<TreeNode[] | undefined> {
    if (node.kind === 'folder') {
      if (parts.length > LIMITS.folderDepth) throw new Error(`it is more than ${LIMITS.folderDepth} folders deep`);
      return node.children();
    }
    if (node.kind !== 'file') throw new Error(node.reason);
    if (isZip(node.name)) return this.open(node, zipDepth);
    if (isArchive(node.name)) throw new Error('only .zip archives are opened, so unpack it by hand');
    this.addFile(node, parts.join('/'));
    return undefined;
  }

  private open(zip: FileNode, zipDepth: number): Promise<TreeNode[]> {
    if (zipDepth >= LIMITS.zipDepth) throw new Error(`zips are nested more than ${LIMITS.zipDepth} deep`);
    if (zip.packed && zip.size <= LIMITS.innerZipBytes) {
      if (zip.size > this.zipBytesLeft) {
        throw new Error(`the zips inside zips come to more than ${LIMITS.allInnerZipBytes / MIB} MiB`);
      }
      this.zipBytesLeft -= zip.size;
    }
    return openZip(zip, LIMITS.submissionEntries);
  }

  private addFile(node: FileNode, path: string): void {
    let counted = false;
    const readNow = (): Buffer => {
      if (node.size > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
      if (!counted) {
        if (node.size > this.readBytesLeft) {
          throw new Error(`the files come to more than ${LIMITS.submissionBytes / MIB} MiB`);
        }
        this.readBytesLeft -= node.size;
        counted = true;
      }
      // A copy, or a small file would keep the whole of an unpacked zip alive.
      return Buffer.from(node.open().slice(0, node.size));
    };
    const read = (): Promise<Buffer> => {
      try {
        return Promise.resolve(readNow());
      } catch (error) {
        return Promise.reject(new UserError(cannotRead(path, reasonOf(error))));
      }
    };
    this.files.push({ path, executable: node.executable, read });
  }

  private addUnreadable(path: string, reason: string): void {
    const unreadable = cannotRead(path, reason);
    this.files.push({ path, executable: false, unreadable, read: () => Promise.reject(new UserError(unreadable)) });
  }
}

/** Why some of these files cannot be read, cut to a length that a person will read. */
export function problemsOf(files: SubmittedFile[]): string[] {
  const problems = files.flatMap((file) => file.unreadable ?? []);
  const rest = problems.length - MOST_PROBLEMS_TOLD;
  return rest > 0 ? [...problems.slice(0, MOST_PROBLEMS_TOLD), `${rest} more cannot be read`] : problems;
}

/** The files in and below `nodes`. A zip becomes a folder of the same name. */
export async function listFiles(nodes: TreeNode[], zipDepth = 0): Promise<{ files: SubmittedFile[]; notes: string[] }> {
  const walk = new Walk();
  await walk.addAll(nodes, [], zipDepth);
  const { files } = walk;
  const notes = problemsOf(files);
  if (files.length > 0 && files.every((file) => file.unreadable)) throw new UserError(notes.join('; '));
  return { files, notes };
}

/** What is directly inside a student's own folder or zip. Anything else stands for itself. */
export async function contentsOf(node: TreeNode): Promise<TreeNode[]> {
  try {
    if (node.kind === 'folder') return node.children();
    return node.kind === 'file' && isZip(node.name) ? await openZip(node, LIMITS.submissionEntries) : [node];
  } catch (error) {
    throw new UserError(cannotRead(node.name, reasonOf(error)));
  }
}

/** The files of a student who has one folder or zip. */
export async function listInside(node: TreeNode): ReturnType<typeof listFiles> {
  return listFiles(await contentsOf(node), node.kind === 'file' ? 1 : 0);
}
