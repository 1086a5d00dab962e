// Folders on disk and in zips, seen alike. Nothing here holds a file handle or reads before it is asked to.

export interface Bytes {
  size: number;
  /** Shorter than `length` at the end of the data. */
  slice(start: number, length: number): Buffer;
}

export interface FileNode {
  kind: 'file';
  name: string;
  size: number;
  executable: boolean;
  /** Whether `open` has to unpack the whole file into memory. */
  packed: boolean;
  open(): Bytes;
}

export interface FolderNode {
  kind: 'folder';
  name: string;
  children(): TreeNode[];
}

/** Something that is never opened. A link may stand for a whole folder. */
interface RefusedNode {
  kind: 'link' | 'refused';
  name: string;
  reason: string;
}

export type TreeNode = FileNode | FolderNode | RefusedNode;

export function linkNode(name: string): TreeNode {
  return { kind: 'link', name, reason: 'it is a symbolic link, and links are not followed' };
}

const LITTER = new Set([
  ...['__macosx', '.ds_store', 'thumbs.db', 'desktop.ini'],
  ...['.git', '.hg', '.svn'],
  ...['.vs', '.vscode', '.idea', '.history'],
  ...['node_modules', '.venv', 'venv', '__pycache__'],
]);

/** By code units, so that the order is the same in every locale. */
export function byName(a: { name: string }, b: { name: string }): number {
  const compare = (x: string, y: string): number => (x < y ? -1 : x > y ? 1 : 0);
  return compare(a.name.toLowerCase(), b.name.toLowerCase()) || compare(a.name, b.name);
}

export function withoutLitter(nodes: TreeNode[]): TreeNode[] {
  return nodes.filter(({ name }) => !LITTER.has(name.toLowerCase()) && !name.startsWith('._')).sort(byName);
}
