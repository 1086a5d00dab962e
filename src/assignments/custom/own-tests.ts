// A test runner finds tests, settings and plug-ins in its folder, so a student's own would change the mark.
import { posix } from 'node:path';
import { isTest } from '../../execution/languages/source';
import { isFolder } from '../../files/paths';
import type { ProgramFile } from '../../model/program';
import { oncePer } from '../../once-per';
import { isSource, withoutEnding } from '../../submissions/file-kinds';
import { mentionsIn, textsThatName } from '../../submissions/mentions';
import type { Listing, SubmittedFile } from '../../submissions/submission';
import { pathsOf } from '../../submissions/submission';
import type { TeacherSide } from '../../suite/teacher-paths';
import { readTeacherFiles } from './teacher-files';

const SETTINGS_FILE =
  /(?:^|\/)(?:conftest\.py|\.?pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|(?:site|user)customize\.py|junit-platform\.properties|(?:jest|vitest|node)\.config\.\w+|\.mocharc\.\w+|\.npmrc|rust-toolchain(?:\.toml)?)$|^build\.rs$/;
const SETTINGS_FOLDER = /(?:^|\/)(?:[^/]+\.(?:dist|egg)-info|META-INF\/services|\.mvn|\.cargo)\//;
const PYTHON_RUNNERS = ['pytest', '_pytest', 'pluggy', 'py', 'unittest', 'gradescope_utils'];
/** What a compiler would take in place of a framework's own file. */
const FRAMEWORK_FILE =
  /(?:^|\/)(?:(?:org\/(?:junit|opentest4j|hamcrest|assertj)|gtest|gmock|catch2)\/|(?:Test|Assert|Assertions)\.java$)/;

/** A file that describes a project. It holds its runner's settings too, but a build may not work without it. */
export const isManifest = (path: string): boolean => /^(?:package\.json|Cargo\.toml|pom\.xml)$/.test(path);

export const isRunnerSetting = (path: string): boolean =>
  SETTINGS_FILE.test(path) || SETTINGS_FOLDER.test(path) || isManifest(path);

const isTestFile = ({ path }: { path: string }): boolean => isSource(path) && isTest(posix.basename(path));

const solutionFilesOf = oncePer(({ solution }: TeacherSide) =>
  solution !== undefined && isFolder(solution) ? readTeacherFiles([solution]) : undefined,
);

export const pathsInSolution = (teacher: TeacherSide): string[] | undefined =>
  solutionFilesOf(teacher)?.map(({ path }) => path) ?? teacher.outline?.paths;

/** The runner's settings that the solution has. They replace each student's, so that all are run alike. */
export const settingsOfSolution = (teacher: TeacherSide): ProgramFile[] =>
  solutionFilesOf(teacher)?.filter(({ path }) => isRunnerSetting(path) && !path.includes('node_modules/')) ?? [];

/** Whether a file would stand in for the framework, or for a library that the tests import. */
function shadowFinder(teachersCode: readonly string[], solution?: readonly string[]): (path: string) => boolean {
  const moduleOf = (path: string): string => /^(?:src\/)?(\w+)(?:\.py$|\/__init__\.py$)/.exec(path)?.[1] ?? '';
  if (!solution) return (path) => PYTHON_RUNNERS.includes(moduleOf(path));
  const answers = new Set(solution.flatMap((path) => withoutEnding(path).split('/')));
  const imported = teachersCode.flatMap((text) => text.match(/(?<=^\s*(?:from|import(?: .*,)?) +)\w+/gm) ?? []);
  const libraries = new Set([...PYTHON_RUNNERS, ...imported]);
  return (path) =>
    !answers.has(moduleOf(path) || withoutEnding(posix.basename(path))) &&
    (libraries.has(moduleOf(path)) || FRAMEWORK_FILE.test(path));
}

/** The student's tests that neither a command nor the other code asks for. */
async function unaskedTests(
  own: readonly SubmittedFile[],
  teacherFiles: readonly ProgramFile[],
  teachersCode: readonly string[],
  mentions: string[],
): Promise<SubmittedFile[]> {
  const given = teacherFiles.filter(isTestFile).map(({ path }) => path);
  if (given.length === 0 || !own.some(isTestFile)) return [];
  const otherCode = await textsThatName(
    own.filter((file) => !isTestFile(file)),
    mentions,
  );
  const words = new Set([...otherCode, ...teachersCode].flatMap((text) => text.split(/[^\w-]+/)));
  const foldersAskedFor = mentions
    .map((path) => posix.join(path, '/'))
    .filter((folder) => !given.some((path) => path.startsWith(folder)));
  return own
    .filter(isTestFile)
    .filter(
      ({ path }) =>
        !words.has(withoutEnding(posix.basename(path))) && !foldersAskedFor.some((folder) => path.startsWith(folder)),
    );
}

/** A package.json that the course does not replace is kept for its scripts and its kind of modules alone. */
function withoutRunnerFields(file: SubmittedFile): SubmittedFile {
  async function read(): Promise<Buffer> {
    const content = await file.read();
    try {
      const { jest, mocha, ...rest } = JSON.parse(String(content)) as Record<string, unknown>;
      return (jest ?? mocha) ? Buffer.from(JSON.stringify(rest)) : content;
    } catch {
      return content;
    }
  }
  return file.path === 'package.json' ? { ...file, read } : file;
}

/** Where the teacher gives the tests, leaves out what would steer their runner, unless a command names it. */
export async function withoutOwnTests(
  { files, notes }: Listing,
  teacherFiles: readonly ProgramFile[],
  commands: readonly string[],
  teacher: TeacherSide,
): Promise<Listing> {
  const teachersCode = teacherFiles.filter(({ path }) => isSource(path)).map(({ content }) => String(content));
  if (teachersCode.length === 0) return { files, notes };
  const own = files.filter((file) => !teacherFiles.some(({ path }) => path === file.path));
  const mentions = mentionsIn({ mentions: commands });
  const tests = await unaskedTests(own, teacherFiles, teachersCode, mentions);
  const isShadow = shadowFinder(teachersCode, pathsInSolution(teacher));
  const steering = own.filter(
    ({ path }) => ((isRunnerSetting(path) && !isManifest(path)) || isShadow(path)) && !mentions.includes(path),
  );
  const noteOn = (some: SubmittedFile[], reason: string): string[] =>
    some.length > 0 ? [`left out ${pathsOf(some)}, since ${reason}`] : [];
  return {
    files: files.filter((file) => !tests.includes(file) && !steering.includes(file)).map(withoutRunnerFields),
    notes: [
      ...notes,
      ...noteOn(tests, "only the course's own tests count"),
      ...noteOn(steering, "the course's tests run with their own settings and libraries"),
    ],
  };
}
