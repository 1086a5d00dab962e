// Recognises files that are not students' work: system and editor files, installed packages and our own reports.
import { isArchive, isSource } from './file-kinds';
import { byName, childrenOrNone, type TreeNode } from './tree';

const PACKAGE_FOLDERS = new Set(['node_modules', '.venv', 'venv']);
const LITTER = new Set([
  ...['__macosx', '.ds_store', 'thumbs.db', 'desktop.ini'],
  ...['.git', '.hg', '.svn'],
  ...['.vs', '.vscode', '.idea', '.history'],
  ...['__pycache__', '.ipynb_checkpoints', '.pytest_cache', '.mypy_cache', '.gradle'],
  ...PACKAGE_FOLDERS,
]);

/** Each of these sets of files marks a report folder. Version 1 wrote no manifest. */
const REPORT_MARKS = [
  ['.grade-manifest.json'],
  ['.grade.lock'],
  ['similarity.html'],
  ['results.json', 'junit.xml', 'summary.md'],
];
const REPORT_NAME =
  /^(results\.(json|csv)|junit\.xml|summary\.md|(index|similarity)\.html|adjustments\.csv|UNFINISHED\.txt|transcripts|kept-sources|set-aside|(feedback|gradebook|gradescope|\.grade)\b.*)$/;

/** What `grade pack --for students` writes. Students keep it beside their work, and hand it in with that. */
const KIT_NAMES = ['check.js', 'cases', 'grade-kit', '.github'];

export const isLitter = (name: string): boolean => LITTER.has(name.toLowerCase()) || /^\.[_#]/.test(name);

/** Whether a folder holds installed packages. A Python environment can have any name, so its content is checked. */
export function holdsPackages(node: TreeNode): boolean {
  if (node.kind !== 'folder') return false;
  return (
    PACKAGE_FOLDERS.has(node.name.toLowerCase()) ||
    childrenOrNone(node).some(({ name }) => name === 'pyvenv.cfg' || name === 'conda-meta')
  );
}

const holdsReports = (nodes: TreeNode[]): boolean =>
  REPORT_MARKS.some((marks) => marks.every((mark) => nodes.some(({ name }) => name === mark)));

const isReport = ({ name }: TreeNode): boolean => REPORT_NAME.test(name) && !isSource(name);

/** Whether a folder holds our reports and nothing that could be a student's work. */
function isReportFolder(node: TreeNode): boolean {
  const inside = childrenOrNone(node);
  const couldBeWork = (each: TreeNode): boolean => each.kind !== 'file' || isSource(each.name) || isArchive(each.name);
  return holdsReports(inside) && !inside.some((each) => couldBeWork(each) && !isReport(each));
}

/** The nodes in order of name, without litter and without our own reports. */
export function withoutLitter(nodes: TreeNode[]): TreeNode[] {
  const hasReports = holdsReports(nodes);
  const hasKit =
    nodes.some(({ name, kind }) => name === 'grade-kit' && kind === 'folder') &&
    nodes.some(({ name }) => name === 'check.js');
  return nodes
    .filter(({ name }) => !(hasKit && KIT_NAMES.includes(name)))
    .filter((node) => !isLitter(node.name) && !(hasReports && isReport(node)) && !isReportFolder(node))
    .sort(byName);
}
