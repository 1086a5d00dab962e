// The teacher's side of a unit-test assignment: the framework, the files that lie beside each student's, and the solution.
import { basename, posix, resolve } from 'node:path';
import { InputError } from '../../errors';
import { asSavedOnLinux } from '../../execution/languages/source';
import type { Machine } from '../../execution/machine';
import { digestFiles } from '../../execution/run-store';
import { digest } from '../../files/digest';
import { isFolder } from '../../files/paths';
import { readBytes } from '../../files/read';
import { isHeader } from '../../languages/table';
import type { ProgramFile } from '../../model/program';
import { isCode, isSource } from '../../submissions/file-kinds';
import { openSubmission } from '../../submissions/open';
import { selectProject } from '../../submissions/select';
import type { Settings } from '../../suite/settings';
import { SUITE_FILE } from '../../suite/suite-file';
import { MAX_CASE_BYTES } from '../../suite/test-case';
import { visible } from '../../text/visible';
import { listOf, someOf } from '../../text/words';
import type { Builder, RunContext } from '../assignment';
import { openBuilder } from '../custom/builder';
import { isManifest, isRunnerSetting } from '../custom/own-tests';
import { overlay, readTeacherFiles } from '../custom/teacher-files';
import { readSources } from '../sources';
import type { Framework, Toolkit } from './frameworks/framework';
import { FRAMEWORKS } from './frameworks/table';

export interface Course {
  framework: Framework;
  toolkit: Toolkit;
  machine: Machine;
  /** All the teacher's files, by their paths in the working folder. */
  files: ProgramFile[];
  /** Those that come from `tests` or from the solution, with any copy of the framework. */
  filesOfTests: ProgramFile[];
  testFiles: string[];
  /** See `TestList`. */
  prefix: string;
  /** A digest of the teacher's files and the solution. */
  identity: string;
  /** Chooses a submission's files. Its `build` knows nothing of the tests. */
  builder: Builder;
  solution: ProgramFile[];
  /** What is built of some files that were handed in. */
  accepted(own: readonly ProgramFile[]): ProgramFile[];
}

export function readTests(path: string): ProgramFile[] {
  const files = isFolder(path)
    ? readTeacherFiles([path])
    : [{ path: basename(path), content: readBytes(path, MAX_CASE_BYTES) }];
  return files.filter((file) => !file.path.includes('.pytest_cache/')).map(asSavedOnLinux);
}

/** Throws `InputError` unless exactly one framework fits. */
export function frameworkOf(path: string, files: readonly ProgramFile[], name?: string): Framework {
  const allowed = FRAMEWORKS.filter((each) => name === undefined || each.name === name);
  const found = allowed.filter((each) => files.some((file) => each.holdsTests(file.path, String(file.content))));
  if (found.length === 1) return found[0]!;
  const titles = (some: readonly Framework[], word: 'and' | 'or') =>
    listOf(
      some.map(({ title }) => title),
      word,
    );
  throw new InputError(
    path,
    undefined,
    found.length === 0
      ? `it holds no tests for ${titles(allowed, 'or')}`
      : `it holds tests for ${titles(found, 'and')}; choose one with "framework" in suite.json`,
  );
}

/** The tests lie beside the student's files, unless they count on being in a folder: they name it, or reach out of it. */
function prefixFor(path: string, files: readonly ProgramFile[], { folder }: Framework): string {
  if (folder) return files.some((file) => file.path.startsWith(folder)) ? '' : folder;
  if (!isFolder(path)) return '';
  const name = basename(resolve(path));
  const needsFolder = ({ path: own, content }: ProgramFile): boolean => {
    const text = isSource(own) ? String(content) : '';
    const reachesOut = [...text.matchAll(/['"](\.\.(?:\/[^'"\n]*)?)['"]/g)].some(([, target]) =>
      posix.join(posix.dirname(own), target!).startsWith('..'),
    );
    const forms = [`"${name}/`, `'${name}/`, `from ${name}.`, `from ${name} import`, `import ${name}.`];
    return own === '__init__.py' || reachesOut || forms.some((form) => text.includes(form));
  };
  return files.some(needsFolder) && !files.some((file) => file.path.startsWith(`${name}/`)) ? `${name}/` : '';
}

/** A class of Java's is the same in any folder. */
const isSameFile = (a: string, b: string): boolean =>
  a === b || (a.endsWith('.java') && posix.basename(a) === posix.basename(b));

/** A file among the tests would replace every student's. If the solution has its own version, it is only starter code. */
function withoutStarters(tests: ProgramFile[], solution: readonly ProgramFile[], testFiles: string[]): ProgramFile[] {
  return tests.filter(({ path, content }) => {
    const twin = isSource(path) && !isRunnerSetting(path) && solution.find((own) => isSameFile(own.path, path));
    return !twin || testFiles.includes(path) || twin.content.equals(content);
  });
}

/** With the answer among the teacher's files, every student would pass. */
function checkNotGivenAway(
  given: ProgramFile[],
  solution: ProgramFile[],
  path: string,
  warn: RunContext['warn'],
): void {
  const code = solution.filter((own) => isCode(own) && !isRunnerSetting(own.path) && own.content.length > 0);
  const replaced = code.filter((own) => given.some((file) => isSameFile(file.path, own.path))).map((own) => own.path);
  const said = `the course's ${visible(someOf(replaced))} would replace every student's`;
  if (replaced.length > 0 && replaced.length === code.length)
    throw new InputError(
      path,
      undefined,
      `${said}, so none of their code would be tested; keep it in the solution alone`,
    );
  if (replaced.some((each) => !isHeader(each)))
    warn(`${visible(path)}: ${said}; if students write that, keep it in the solution alone`);
}

async function readSolution(path: string | undefined, select: Builder['select']): Promise<ProgramFile[]> {
  if (path === undefined) return [];
  const sources = await readSources(openSubmission(path), select);
  if ('files' in sources) return sources.files.map(asSavedOnLinux);
  throw new InputError(path, undefined, `it cannot be the solution: ${sources.problem.message}`);
}

async function readCourse(settings: Settings, runContext: RunContext, machine: Machine): Promise<Course> {
  const { tests: source, solution: solutionPath, files: folders = [], outline } = settings.teacher;
  const { path, framework: name } = source!;
  if (solutionPath === undefined && !outline)
    throw new InputError(
      path,
      undefined,
      'the tests that count are those that a solution runs; name one as "solution" in suite.json',
    );
  const read = readTests(path).filter((file) => posix.basename(file.path) !== SUITE_FILE);
  const framework = frameworkOf(path, read, name);
  // A kit holds the tests as they lie in the working folder.
  const prefix = outline ? '' : prefixFor(path, read, framework);
  const tests = read.map((file) => ({ ...file, path: isManifest(file.path) ? file.path : prefix + file.path }));
  const testFiles = tests.flatMap((file) => (framework.holdsTests(file.path, String(file.content)) ? file.path : []));

  const whole = await readSolution(solutionPath, async (files) => selectProject(files));
  const answer = whole.filter((file) => !testFiles.some((each) => isSameFile(each, file.path)));
  const laid = withoutStarters(tests, answer, testFiles);
  const lent = answer.filter((file) => isRunnerSetting(file.path));
  const given = overlay(overlay(lent, readTeacherFiles(folders).map(asSavedOnLinux)), laid);
  checkNotGivenAway(given, answer, path, runContext.warn);

  const buildFiles = Object.fromEntries(given.map((file) => [file.path, file.content]));
  const builder = await openBuilder({ ...settings, build: undefined, run: undefined, buildFiles }, runContext, true);
  const accepted = (own: readonly ProgramFile[]): ProgramFile[] => {
    const kept = own.filter((file) => !isManifest(file.path)).map(asSavedOnLinux);
    return framework.arrange?.(kept) ?? kept;
  };
  const toolkit = await framework.open({ machine, languages: settings.languages ?? {}, given });
  return {
    framework,
    toolkit,
    machine,
    files: toolkit.files ?? given,
    filesOfTests: given.filter((file) => lent.includes(file) || laid.includes(file)),
    testFiles,
    prefix,
    identity: digest(digestFiles(given), digestFiles(answer)),
    builder,
    solution: accepted(await readSolution(solutionPath, (files) => builder.select(files))),
    accepted,
  };
}

/** Read once, for listing the tests and for grading with them. Throws `UserError`. */
export async function openCourse(settings: Settings, runContext: RunContext): Promise<Course> {
  const machine = await runContext.machine();
  const { teacher, languages, rules, submit } = settings;
  const key = JSON.stringify([teacher, languages, rules, submit]);
  return machine.once(`unit tests ${key}`, () => readCourse(settings, runContext, machine));
}
