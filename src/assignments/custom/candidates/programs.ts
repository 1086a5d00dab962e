// The programs that one root folder holds, and the source that each of them runs.
import { posix } from 'node:path';
import type { PossibleMain } from '../../../execution/languages/recognise';
import { isTest, reachedFrom, type SourceFile } from '../../../execution/languages/source';
import { digest } from '../../../files/digest';
import { decodeText } from '../../../files/encoding';
import { groupBy } from '../../../group-by';
import { isHeader } from '../../../languages/table';
import type { ProgramFile } from '../../../model/program';
import { oncePer } from '../../../once-per';
import { isBuildFile, isCode } from '../../../submissions/file-kinds';
import { pathsOf } from '../../../submissions/submission';
import type { Candidate, StudentFile } from '../../candidates';
import type { Renamed } from './asked-names';

/** More programs than can be tried, so that there is still a sign of those that were not. */
export const MOST_PROGRAMS = 16;

/** What the suite says that bears on how a submission is read. */
export interface SuiteFacts {
  teacherFiles: readonly ProgramFile[];
  commands: readonly string[];
  /** Whether one of them is a `build`, which may work from one root and not from another. */
  hasBuild: boolean;
  /** The student's files that the commands name, and those that the teacher's code may import. */
  required: readonly string[];
  imported: readonly string[];
  mainsOf(files: readonly ProgramFile[]): Promise<PossibleMain[]>;
}

export interface Ranked extends Candidate {
  /** Lower is likelier, and earlier numbers count first. */
  rank: number[];
  /** Whether it starts in a file of the student's, and not by the suite's driver or command. */
  hasOwnMain: boolean;
  /** Whether that file seems only to declare things. */
  seemsIdle?: boolean;
  /** The paths, as handed in, of the code that it runs. Absent if it may run any. */
  uses?: string[];
}

export const digestOf = oncePer((file: ProgramFile): string =>
  digest(decodeText(file.content).replace(/\s+/g, ' ').trim()),
);
const depthOf = (path: string): number => path.split('/').length;

/** The code that a build of a whole folder would use. Of two files with one name, the deeper is taken for a backup. */
function codeOf(files: readonly StudentFile[]): StudentFile[] {
  const code = files.filter((file) => isCode(file) && !isTest(file.path));
  return [...groupBy(code, ({ path }) => posix.basename(path)).values()].flatMap((namesakes) => {
    const least = Math.min(...namesakes.map(({ path }) => depthOf(path)));
    return namesakes.filter(({ path }) => depthOf(path) === least);
  });
}

/** Whether a file has a namesake beside the main file. */
const isBackup = (source: SourceFile, { main, sources }: PossibleMain): boolean =>
  source.folder !== main.folder && sources.some(({ name, folder }) => name === source.name && folder === main.folder);

const namedBy = (start: PossibleMain): SourceFile[] =>
  reachedFrom(start.main, start.sources).filter((source) => !isBackup(source, start));

/**
 * A C program, and for when it does not build, the same with fewer files: first without those that have nothing to do
 * with it, and then with only those that its main file names.
 */
function withFewerFiles(whole: Ranked, start: PossibleMain): Ranked[] {
  const { main, sources } = start;
  if (main.family !== 'c') return [whole];
  const named = new Set(namedBy(start));
  const linked = sources.filter(
    (each) => !each.isTeachers && !isHeader(each.path) && (main.isTeachers || !each.adapter.couldBeMain(each)),
  );
  const unnamed = linked.filter((each) => !named.has(each));
  const headers = [...named].filter(({ path }) => isHeader(path));
  const unrelated = unnamed.filter(
    (each) => isTest(each.path) || isBackup(each, start) || !headers.some((header) => each.uses(header)),
  );
  const without = (spare: SourceFile[]): Ranked => {
    const paths = new Set(spare.map(({ path }) => path));
    return {
      ...whole,
      files: whole.files.filter(({ path }) => !paths.has(path)),
      isForFailedBuild: true,
      notes: [...whole.notes, `left out ${pathsOf(spare)}, which ${pathsOf([main])} does not use`],
    };
  };
  const leavesWork = ({ length }: SourceFile[]): boolean => !main.isTeachers || length < linked.length;
  const choices = unrelated.length < unnamed.length ? [unrelated, unnamed] : [unnamed];
  return [whole, ...choices.filter((spare) => spare.length > 0 && leavesWork(spare)).map(without)];
}

function fromOwnMain({ files, notes }: Renamed, start: PossibleMain): Ranked {
  const { main, rank } = start;
  const { handedInAs } = files.find(({ path }) => path === main.path)!;
  const named = new Set(namedBy(start).map(({ path }) => path));
  const run = isBuildFile(main.path)
    ? codeOf(files.filter(({ path }) => main.folder === '.' || path.startsWith(`${main.folder}/`)))
    : files.filter(({ path }) => named.has(path));
  return {
    name: handedInAs,
    files,
    entryPoint: { main: main.path },
    sources: new Set(run.map(digestOf)),
    uses: isBuildFile(main.path) ? undefined : run.map((file) => file.handedInAs),
    notes,
    hasOwnMain: true,
    seemsIdle: !main.adapter.couldBeMain(main),
    rank: [...rank.slice(0, -1), depthOf(handedInAs)],
  };
}

/**
 * The programs under one root: one for each main file, or else the one that the suite's driver or command starts.
 * `renamed` is a file that was given a name that the suite asks for.
 */
export async function programsIn(
  project: Renamed,
  root: string,
  suite: SuiteFacts,
  renamed?: StudentFile,
): Promise<Ranked[]> {
  const mains = (await suite.mainsOf(project.files)).slice(0, MOST_PROGRAMS);
  const given = new Set(suite.teacherFiles.map(({ path }) => path));
  const startedBySuite = (driver?: PossibleMain): Ranked => {
    const built = driver && new Set(driver.sources.map(({ path }) => path));
    const own = project.files.filter(({ path }) => !given.has(path) && (built?.has(path) ?? true));
    const hasRivalDriver = driver && mains.some((each) => each !== driver && each.main.isTeachers);
    return {
      ...project,
      name: renamed?.handedInAs ?? (root || './') + (hasRivalDriver ? ` with ${driver.main.path}` : ''),
      entryPoint: driver && { main: driver.main.path },
      sources: new Set((renamed ? [renamed] : codeOf(own)).map(digestOf)),
      hasOwnMain: false,
      // It comes before every main file of the student's.
      rank: [renamed ? 0 : -1, depthOf(root)],
    };
  };
  if (mains.length === 0) return [startedBySuite()];
  return mains.flatMap((each) =>
    withFewerFiles(each.main.isTeachers ? startedBySuite(each) : fromOwnMain(project, each), each),
  );
}
