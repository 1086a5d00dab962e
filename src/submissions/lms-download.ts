import { UserError } from '../errors';
import { groupBy } from '../group-by';
import { visible } from '../text/visible';
import { isArchive } from './file-kinds';
import { contentsOf, listFiles } from './listing';
import { parseLmsName, type LmsName } from './lms-names';
import type { Submission } from './submission';
import type { TreeNode } from './tree';

interface Upload extends LmsName {
  node: TreeNode;
}

const RESUBMISSION_SUFFIX = /(?<=.)-[1-9]\d?(?=\.[^.]+$|$)/;

/** Plain names such as `lab_1_2_ann.zip` fit Canvas's pattern too, but their numbers repeat where Canvas's cannot. */
function couldBeOneCanvasUser(uploads: Upload[]): boolean {
  const archives = uploads.filter(({ node }) => node.kind !== 'folder' && isArchive(node.name));
  return (
    uploads.some(({ node }) => node.kind !== 'folder') &&
    new Set(uploads.map(({ student }) => student)).size === 1 &&
    new Set(archives.map(({ attachment }) => attachment)).size === archives.length
  );
}

/** Canvas calls a second main.cpp main-1.cpp. */
function undoResubmissions(nodes: TreeNode[], notes: string[]): TreeNode[] {
  const original = (node: TreeNode): string => node.name.replace(RESUBMISSION_SUFFIX, '');
  const claims = groupBy(nodes, (node) => original(node).toLowerCase());
  return nodes.map((node) => {
    const name = original(node);
    if (name === node.name || node.kind === 'folder' || isArchive(name)) return node;
    if (claims.get(name.toLowerCase())!.length > 1) return node;
    notes.push(`took ${visible(node.name)} as ${visible(name)}, since Canvas numbers a file that is handed in again`);
    return { ...node, name };
  });
}

async function nodesOf({ node, file }: Upload): Promise<TreeNode[]> {
  if (file === '') return contentsOf(node);
  return [{ ...node, name: /^\.\.?$/.test(file) ? node.name : file }];
}

async function listUploads(uploads: Upload[]): ReturnType<Submission['list']> {
  const handedIn = uploads.filter(({ typedIn }) => !typedIn);
  const nodes = (await Promise.all(handedIn.map(nodesOf))).flat();
  const notes: string[] = [];
  const listing = await listFiles(uploads[0]?.system === 'canvas' ? undoResubmissions(nodes, notes) : nodes);
  if (handedIn.length < uploads.length) {
    if (listing.files.length === 0) throw new UserError('only online text or a link was handed in, and no file');
    notes.push('the online text or link was not read');
  }
  return { files: listing.files, notes: [...notes, ...listing.notes] };
}

function submissionOf(uploads: Upload[]): Submission {
  const { system, id, student } = uploads[0]!;
  const lms = uploads.some(({ late }) => late) ? { system, id, late: true as const } : { system, id };
  return { name: student, lms, list: () => listUploads(uploads) };
}

/** The students whose entries are named by Moodle or Canvas, and the entries that are not. */
export function readLmsDownload(nodes: TreeNode[]): { submissions: Submission[]; others: TreeNode[] } {
  const uploads = nodes.flatMap((node) => {
    const name = parseLmsName(node.name);
    return name ? { ...name, node } : [];
  });
  const students = [...groupBy(uploads, ({ system, id }) => `${system} ${id}`).values()]
    .filter((group) => group[0]?.system === 'moodle' || couldBeOneCanvasUser(group))
    .flatMap((group) => [...groupBy(group, ({ student }) => student).values()]);
  const taken = new Set(students.flat().map(({ node }) => node));
  return { submissions: students.map(submissionOf), others: nodes.filter((node) => !taken.has(node)) };
}
