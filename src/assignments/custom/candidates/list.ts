// Turns a submission into candidates: each program that it holds, in each layout that could matter.
import { posix } from 'node:path';
import { compareRanks, isStudentsFile } from '../../../execution/languages/recognise';
import { groupBy } from '../../../group-by';
import { languageOf } from '../../../languages/table';
import type { ProgramFile } from '../../../model/program';
import { isSource } from '../../../submissions/file-kinds';
import { isReport, type RootedListing } from '../../../submissions/project-root';
import type { Candidate, Candidates, StudentFile } from '../../candidates';
import { readFiles } from '../../sources';
import { withNearNames, withOtherNames } from './asked-names';
import { quotedPathsIn, textOf } from './named-paths';
import {
  importedBy,
  inSuitesPackage,
  inUtf8,
  isPython,
  type Surroundings,
  withOwnNamesToo,
  withPathsMended,
  withSrcAtTop,
} from './portability';
import { MOST_PROGRAMS, programsIn, type Ranked, type SuiteFacts } from './programs';
import { inNotebooks, withSecondChoices } from './second-choices';
import { whyNotAllCanRun } from './unrunnable';

const isLinkable = ({ path }: ProgramFile): boolean => languageOf(path)?.family === 'c';
const isData = ({ path }: ProgramFile): boolean => !isSource(path) && !isReport(path) && !path.endsWith('/');

/** A path that starts with `..` needs the program to run in a folder, such as its own or an editor's build/. */
function inWorkingFolders(candidate: Candidate, { isUsed }: Surroundings): Candidate[] {
  const { files, entryPoint } = candidate;
  const goesUp = files
    .filter(isUsed)
    .some((file) => quotedPathsIn(file).some((quoted) => /^\.\.(?:$|[/\\])/.test(quoted) && !isSource(quoted)));
  if (entryPoint?.main === undefined || !goesUp) return [];
  const own = posix.dirname(entryPoint.main);
  const workingFolder = own === '.' ? 'build.folder' : own;
  const folder = { path: `${workingFolder}/`, handedInAs: `${workingFolder}/`, content: Buffer.alloc(0) };
  const notes = [...candidate.notes, 'ran the program one folder down, since it names a path above its own'];
  return [
    {
      ...candidate,
      files: own === '.' ? [...files, folder] : files,
      entryPoint: { ...entryPoint, workingFolder },
      notes,
    },
  ];
}

/** A candidate with whatever it needs to work as it did on the student's machine. The first is the likeliest to. */
async function layoutsOf(candidate: Ranked, suite: SuiteFacts, isSubmitted: boolean): Promise<Candidate[]> {
  const { teacherFiles, commands } = suite;
  const surroundings: Surroundings = {
    // A C file can be linked in without being named.
    isUsed: (file) =>
      (candidate.uses?.includes(file.handedInAs) ?? true) || (isLinkable(file) && !/\bmain\s*\(/.test(textOf(file))),
    teacherFiles: teacherFiles.map(({ path }) => path),
    searchesFolders: commands.length === 0,
  };
  const mend = (each: Candidate): Candidate => withPathsMended(each, surroundings) ?? each;
  const complete = (isSubmitted && withOwnNamesToo(candidate)) || candidate;
  const mended = mend(complete);
  const suitesTexts = [
    ...teacherFiles.filter(({ path }) => languageOf(path)?.name === 'java').map(textOf),
    ...commands,
  ];
  const packaged = suitesTexts.length > 0 ? inSuitesPackage(mended, suitesTexts) : undefined;
  const [western, ...foreign] = await inUtf8(mended, surroundings);
  return [
    western,
    mended,
    packaged,
    withSrcAtTop(mended, surroundings),
    ...inWorkingFolders(complete, surroundings).map(mend),
    ...foreign,
  ].filter((each) => each !== undefined);
}

/** Whether some Python code imports from one of its folders, which works only from the folder above that one. */
function importsByFolder(files: readonly StudentFile[]): boolean {
  const python = files.filter(isPython);
  const folders = new Set(['', ...python.flatMap(({ handedInAs }) => handedInAs.split('/').slice(0, -1))]);
  return python.flatMap(importedBy).some((name) => folders.has(name));
}

/** Equal for programs that would run alike. Most do so from any root that gives them the same code and data. */
function signatureOf({ name, files, sources, entryPoint, hasOwnMain }: Ranked, suite: SuiteFacts): string {
  const data = files.flatMap((file) => (isData(file) ? file.path : [])).sort();
  const code = files.filter(({ path }) => isSource(path));
  if (hasOwnMain && !suite.hasBuild)
    return JSON.stringify([
      name,
      data,
      code.map((file) => file.handedInAs).sort(),
      importsByFolder(code) && entryPoint,
    ]);
  // A Java driver finds a class by its package, whatever its folder.
  const isForJavaDriver = suite.commands.length === 0 && languageOf(entryPoint?.main ?? '')?.name === 'java';
  return JSON.stringify(
    isForJavaDriver ? [entryPoint, data, [...sources].sort()] : [name, data, code.map(({ path }) => path).sort()],
  );
}

/** The files that the suite asks for by name. On Windows and macOS, `make` also reads a MakeFile. */
function namesAskedFor({ required, imported, commands, teacherFiles }: SuiteFacts, files: readonly ProgramFile[]) {
  const lacksMakefile =
    commands.some((command) => /(?:^|[\s;&])make\b/.test(command)) &&
    ![...teacherFiles, ...files].some(({ path }) => /^(?:GNUm|[Mm])akefile$/.test(path));
  return [...required, ...imported, ...(lacksMakefile ? ['Makefile'] : [])];
}

/** The programs under every root, and then those that need a file to be given another name. */
async function programsAmong(projects: readonly RootedListing[], suite: SuiteFacts, isSubmitted: boolean) {
  const programs: Ranked[] = [];
  const lastResorts: Ranked[] = [];
  for (const [at, { root, files, notes, whyDoubtful }] of projects.entries()) {
    const outer = isSubmitted ? undefined : projects.slice(0, at).find((each) => root.startsWith(each.root));
    const isWork = ({ path }: { path: string }): boolean =>
      isSource(path) && isStudentsFile({ path: root.slice(outer!.root.length) + path });
    if (outer && !files.some(isWork)) continue;
    const read = await readFiles(files);
    const project = withNearNames({ files: read, notes }, namesAskedFor(suite, read));
    // A folder inside another root gives new layouts. What was passed over there, such as a folder of tests, is no program.
    const isWanted = ({ name, hasOwnMain, sources }: Ranked): boolean =>
      !outer || (hasOwnMain && !suite.hasBuild ? programs.some((each) => each.name === name) : sources.size > 0);
    const found = (await programsIn(project, root, suite)).filter(isWanted);
    // Each version of a file under `submit` is a program of its own, even if its main file is another's too.
    programs.push(...(whyDoubtful === undefined ? found : found.map((each) => ({ ...each, name: root }))));
    if (isSubmitted || lastResorts.length >= MOST_PROGRAMS) continue;
    for (const { file, ...other } of withOtherNames(project, suite.required, suite.imported, MOST_PROGRAMS)) {
      const [likeliest] = await programsIn(other, root, suite, file);
      lastResorts.push({ ...likeliest!, isLastResort: true });
    }
  }
  return { programs, lastResorts };
}

/** The programs of a submission as it is, and then those of its notebooks, if it was also read with them as scripts. */
async function allProgramsAmong(projects: readonly RootedListing[], suite: SuiteFacts, isSubmitted: boolean) {
  const among = (withNotebooks: boolean) =>
    programsAmong(
      projects.filter(({ hasNotebooksToo = false }) => hasNotebooksToo === withNotebooks),
      suite,
      isSubmitted,
    );
  const [plain, converted] = [await among(false), await among(true)];
  const first = plain.programs[0]!;
  const [own, notebooks] = [withSecondChoices(plain.programs, suite), inNotebooks(converted.programs, first, suite)];
  const renamed = inNotebooks(converted.lastResorts, first, suite).map((each) => ({ ...each, isLastResort: true }));
  return {
    programs: first.seemsIdle ? [...notebooks, ...own] : [...own, ...notebooks],
    lastResorts: [...renamed, ...plain.lastResorts],
  };
}

/** One program's layouts under all its roots, in the order to try them. `alike` has the program once for each root. */
async function layoutsToTry(alike: Ranked[], suite: SuiteFacts, isSubmitted: boolean): Promise<Candidate[]> {
  const byRoot = await Promise.all(alike.map((each) => layoutsOf(each, suite, isSubmitted)));
  const likeliest = byRoot.map(([first]) => first!);
  return [...likeliest.slice(0, 2), ...byRoot[0]!, ...likeliest, alike[0]!, ...byRoot.flat()];
}

/** `projects` are the submission as seen from each possible root, the likeliest first. */
export async function candidatesAmong(
  projects: readonly RootedListing[],
  suite: SuiteFacts,
  isSubmitted: boolean,
): Promise<Candidates> {
  const { programs, lastResorts } = await allProgramsAmong(projects, suite, isSubmitted);
  const first = programs[0]!;
  // Without a file that the commands name, no other root or layout will do better than the first.
  const isDoomed = ({ files }: Ranked): boolean =>
    lastResorts.length > 0 && suite.required.some((name) => !files.some(({ path }) => path === name));
  const hopeful = [...programs.filter((each) => each === first || !isDoomed(each)), ...lastResorts];
  const distinct = [...groupBy(hopeful, (each) => signatureOf(each, suite)).values()].map(([one]) => one!);

  // The likeliest program is first tried just as it was handed in. After that, each program's likeliest layout comes
  // before most of the others' further ones.
  const turns: { candidate: Candidate; turn: number }[] = [];
  for (const [place, alike] of [...groupBy(distinct, ({ name }) => name).values()].entries()) {
    const layouts = place === 0 && isDoomed(first) ? [] : await layoutsToTry(alike, suite, isSubmitted);
    const inOrder = new Set(place === 0 ? [first, ...layouts] : layouts);
    turns.push(...[...inOrder].map((candidate, at) => ({ candidate, turn: place + at })));
  }
  const rivals = programs.filter(
    ({ name, sources }) => name !== first.name && String([...sources].sort()) !== String([...first.sources].sort()),
  );
  return {
    list: turns.sort((a, b) => a.turn - b.turn).map(({ candidate }) => candidate),
    hasFavourite:
      projects[0]!.whyDoubtful === undefined && rivals.every(({ rank }) => compareRanks(first.rank, rank) < 0),
    unrunnable: whyNotAllCanRun(first, [...programs, ...lastResorts], suite),
  };
}
