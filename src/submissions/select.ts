// Chooses, from what a student handed in, the files to build from.
import { UserError } from '../errors';
import { isNotebook } from '../languages/notebook';
import { withoutArchivedCopies } from './archived-copies';
import { withoutBuildProducts, withRunnableScripts } from './build-products';
import { withoutBulk } from './bulk';
import { isCode, isDocument, isEmptyFolder, isSource } from './file-kinds';
import { problemsOf } from './listing';
import { mentionsIn, opensNotebooks, runsAsHandedIn, type SuiteNeeds } from './mentions';
import { isFromNotebook, withNotebooksAsScripts } from './notebooks';
import { possibleRoots, type RootedListing } from './project-root';
import { withOriginalNames } from './renaming';
import { findNamedFiles } from './select-named';
import {
  type Listing,
  needsPerson,
  NO_FILES,
  type NoSelection,
  pathsOf,
  type Selection,
  type SubmittedFile,
} from './submission';

/** More roots than can be tried, so that there is still a sign of those that were not. */
const MOST_ROOTS = 12;

/** The files under each root that the submission could have, the likeliest first. */
export type Projects = RootedListing[] | NoSelection;

async function orForPerson(select: () => Promise<Projects>): Promise<Projects> {
  try {
    return await select();
  } catch (error) {
    if (error instanceof UserError) return needsPerson(error.message);
    throw error;
  }
}

const withPathsKept = (files: SubmittedFile[]): SubmittedFile[] =>
  files.map((file) => ({ ...file, handedInAs: file.handedInAs ?? file.path }));

/** Applies each step to the files that the last one left, and gathers their notes. */
async function through(start: Listing, steps: ((files: SubmittedFile[]) => Promise<Listing>)[]): Promise<Listing> {
  let { files, notes } = start;
  for (const step of steps) {
    const next = await step(files);
    [files, notes] = [next.files, [...notes, ...next.notes]];
  }
  return { files, notes };
}

/** Notebooks become scripts. Where there is other code too, that is a second reading, after the files as they are. */
async function withNotebooksRead(
  listing: Listing,
  needs: SuiteNeeds,
  projectsOf: (listing: Listing) => Promise<Projects>,
): Promise<Projects> {
  const { files } = listing;
  if (!files.some(({ path }) => isNotebook(path)) || opensNotebooks(needs)) return projectsOf(listing);
  const converted = await through(listing, [withNotebooksAsScripts]);
  const withScripts = await projectsOf(converted);
  if (!files.some((file) => isCode(file) && !isNotebook(file.path))) return withScripts;
  const projects = await projectsOf(listing);
  if ('kind' in projects || 'kind' in withScripts || !converted.files.some(isFromNotebook)) return projects;
  return [...projects, ...withScripts.map((each) => ({ ...each, hasNotebooksToo: true }))];
}

/** The files of these names, wherever the student put them. There are several sets if a name could mean several files. */
export function namedFileSets(
  files: SubmittedFile[],
  names: readonly string[],
  needs: SuiteNeeds = {},
): Promise<Projects> {
  return orForPerson(async () => {
    const sets = await findNamedFiles(withPathsKept(files), names);
    if ('kind' in sets) return sets;
    const projects: RootedListing[] = [];
    for (const set of sets.slice(0, MOST_ROOTS)) {
      const asProject = async ({ files, notes }: Listing): Promise<Projects> =>
        problemsOf(files).length > 0
          ? needsPerson(problemsOf(files).join('; '))
          : [{ ...set, notes, files: await withRunnableScripts(files) }];
      const readings = await withNotebooksRead(set, needs, asProject);
      if ('kind' in readings) return readings;
      projects.push(...readings);
    }
    return projects;
  });
}

function projectsAmong({ files: listed, notes }: Listing, needs: SuiteNeeds): Promise<Projects> {
  return orForPerson(async () => {
    const files = withPathsKept(listed.filter((file) => !file.unreadable));
    if (files.length < listed.length && files.every((file) => isDocument(file.path) || isEmptyFolder(file))) {
      return needsPerson(problemsOf(listed).join('; '));
    }
    const lostSource = listed.filter((file) => file.unreadable && isSource(file.path));
    if (lostSource.length > 0) return needsPerson(problemsOf(lostSource).join('; '));
    if (files.every(isEmptyFolder)) return { kind: 'missing', reason: NO_FILES };

    const mentions = mentionsIn(needs);
    const whole = await through({ files, notes }, [withoutArchivedCopies, (each) => withOriginalNames(each, mentions)]);
    const projects: RootedListing[] = [];
    for (const listRoot of (await possibleRoots(whole.files, mentions, needs)).slice(0, MOST_ROOTS)) {
      const rooted = listRoot();
      const clean = await through(rooted, [
        (each) => withoutBulk(each, mentions),
        (each) => withoutBuildProducts(each, runsAsHandedIn(needs) ? mentions : []),
      ]);
      projects.push({
        root: rooted.root,
        files: await withRunnableScripts(clean.files),
        notes: [...whole.notes, ...clean.notes],
      });
    }
    return projects;
  });
}

/** The whole project, as it would lie in the student's folder before a clean build. */
export const projectsIn = (files: SubmittedFile[], needs: SuiteNeeds = {}): Promise<Projects> =>
  withNotebooksRead({ files, notes: [] }, needs, (listing) => projectsAmong(listing, needs));

/** The likeliest project, for a caller that cannot try them. It never guesses between two that are as likely. */
export function likeliestOf(projects: Projects): Selection {
  if ('kind' in projects) return projects;
  const { root, files, notes, whyDoubtful } = projects[0]!;
  const rivals = projects.filter(
    (each) => !each.hasNotebooksToo && each.root.split('/').length === root.split('/').length,
  );
  if (whyDoubtful !== undefined) return needsPerson(whyDoubtful);
  return rivals.length > 1
    ? needsPerson(`more than one folder could be the project: ${pathsOf(rivals.map((each) => ({ path: each.root })))}`)
    : { kind: 'found', files, notes };
}

export const selectNamedFiles = async (files: SubmittedFile[], names: readonly string[]): Promise<Selection> =>
  likeliestOf(await namedFileSets(files, names));

export const selectProject = async (files: SubmittedFile[], needs?: SuiteNeeds): Promise<Selection> =>
  likeliestOf(await projectsIn(files, needs));
