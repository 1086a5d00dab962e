import { InputError, reasonOf } from '../errors';
import { visible } from '../text/visible';
import { count, listOf, someOf } from '../text/words';
import { nodeNamedByUser } from './disk';
import { canBeOpened, isArchive, isSource } from './file-kinds';
import { entriesOf } from './folder-view';
import { LAYOUT_DESCRIPTIONS, type Layout } from './layouts';
import { topLevelOf, type Level } from './level';
import { readLevel, type Arrangement } from './read-layout';
import { type FoundStudent, withoutRepeats, withUniqueNames } from './students';
import type { Submission } from './submission';
import { byName } from './tree';

export interface ClassOptions {
  layout?: Layout;
  /** A CSV file that says whose each folder is. */
  roster?: string;
  /** Paths that are not students' work, such as the report folder and the cases' folders. */
  ignore?: readonly string[];
}

export interface FoundClass {
  submissions: Submission[];
  /** A warning for each file that is left out, including the `strays`. */
  warnings: string[];
  /** Which layout was taken, and how many students it holds. */
  layoutLine: string;
  /** The paths, within the class, of source code and archives that belong to no student. */
  strays: string[];
}

async function openClass(path: string, ignore: readonly string[]): Promise<Level> {
  const root = nodeNamedByUser(path, ignore);
  if (root.kind === 'file' && !canBeOpened(root.name)) {
    throw new InputError(path, undefined, 'expected a folder, or a .zip, .tar or .tar.gz file');
  }
  try {
    return await topLevelOf(path, root, await entriesOf(root));
  } catch (error) {
    throw new InputError(path, undefined, `cannot be read: ${reasonOf(error)}`);
  }
}

function noStudents({ root, nodes }: Level, layout: Layout | undefined): InputError {
  const found = nodes.length > 0 ? `only ${someOf(nodes.map(({ name }) => visible(name)))}` : 'nothing';
  const expected = layout
    ? LAYOUT_DESCRIPTIONS[layout]
    : 'a folder, an archive or a file for each student, or a download from Moodle, Canvas or Gradescope';
  return new InputError(
    root,
    undefined,
    `no students: expected ${expected}, found ${found}. For one student, use --submission`,
  );
}

function describe({ layouts, sections }: Arrangement, submissions: Submission[]): string {
  const people = submissions.reduce((sum, { lms }) => sum + (lms?.members?.length || 1), 0);
  const teams = people > submissions.length ? ` in ${count(submissions.length, 'submission')}` : '';
  const kinds = listOf(
    [...new Set(layouts)].map((layout) => LAYOUT_DESCRIPTIONS[layout]),
    'and',
  );
  const where =
    sections.length > 0 ? `, in ${count(sections.length, 'section')} (${someOf(sections.map(visible))})` : '';
  return `Layout: ${kinds}${where}; ${count(people, 'student')}${teams}`;
}

/** Whether the layout that the user declared was really found. */
const hasLayout = ({ layouts }: Arrangement, layout: Layout | undefined): boolean =>
  layout === undefined || layout === 'sections' || layouts.includes(layout);

async function named(students: FoundStudent[], roster: string | undefined) {
  if (roster === undefined) return { students, warnings: [] };
  const { readRoster, withRoster } = await import('./roster');
  return withRoster(students, readRoster(roster));
}

/** The students in a folder or archive, in order of name. Their own files are not read until they are listed. */
export async function findSubmissions(
  path: string,
  { layout, roster, ignore = [] }: ClassOptions = {},
): Promise<FoundClass> {
  const top = await openClass(path, ignore.concat(roster ?? []));
  const arrangement = await readLevel(top, layout);
  if (!arrangement || arrangement.students.length === 0 || !hasLayout(arrangement, layout))
    throw noStudents(top, layout);
  const { students, warnings } = await named(withoutRepeats(arrangement.students), roster);
  const submissions = withUniqueNames(students).sort(byName);
  const leftOut = arrangement.leftOut.map(
    ({ path, node }) => `${visible(path)} is left out: ${'reason' in node ? node.reason : 'it belongs to no student'}`,
  );
  return {
    submissions,
    warnings: [...leftOut, ...warnings],
    layoutLine: describe(arrangement, submissions),
    strays: arrangement.leftOut.map((each) => each.path).filter((each) => isSource(each) || isArchive(each)),
  };
}
