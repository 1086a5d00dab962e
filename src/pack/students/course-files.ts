// The teacher's files that the visible cases need: checkers, `files` and unit tests. No other is put in a kit.
import { realpathSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import type { RunContext } from '../../assignments/assignment';
import { declarationsOfAnswer } from '../../assignments/calls/assignment';
import { isRunnerSetting, pathsInSolution, settingsOfSolution } from '../../assignments/custom/own-tests';
import { readTeacherFiles } from '../../assignments/custom/teacher-files';
import { type Course, openCourse } from '../../assignments/unit-tests/course';
import { isFolder, isWithin } from '../../files/paths';
import { readBytes } from '../../files/read';
import { type ProgramFile, textFile } from '../../model/program';
import { isSource } from '../../submissions/file-kinds';
import type { Outline, TeacherSide } from '../../suite/teacher-paths';
import { MAX_CASE_BYTES } from '../../suite/test-case';
import type { CountedCase, Division } from './held-cases';
import { isInFolderNamedBy, isNamedBy, type Namer, namersIn, neededAmong, withFolders } from './needed-files';

const MOST_BYTES_READ = 4096;

/** A file or a folder of the teacher's, as the kit has it. */
export interface Shown {
  role: string;
  /** Its path in the packed suite. */
  place: string;
  /** By their paths below `place`. A lone file has an empty path. */
  files: ProgramFile[];
  leftOut: string[];
}

/** What some cases say, in which a file of the teacher's may be named. A word of an input is not taken for a module. */
function namerOf(cases: readonly CountedCase[]): Namer {
  const code = cases
    .flatMap(({ testCase: { settings } }) => [
      settings.build,
      settings.run,
      settings.call,
      JSON.stringify(settings.languages),
    ])
    .join('\n');
  const data = cases.flatMap(({ testCase: { settings, input, dataFiles = [] }, files }) => [
    ...[settings.note, files.unitTest?.test.name, ...(settings.args ?? []), ...(settings.checkerArgs ?? [])],
    ...(settings.dialogue ?? []).flatMap((step) => ('send' in step ? step.send : [])),
    ...[input, ...dataFiles.map(({ content }) => content)].map((bytes) => bytes.toString('utf8', 0, MOST_BYTES_READ)),
  ]);
  return { code, codeAndStrings: [code, ...data].join('\n') };
}

export class CourseFiles {
  private readonly byKey = new Map<string, Shown>();
  private readonly namers = new Map<readonly CountedCase[], Promise<Namer[]>>();
  private readonly secrets: string[];
  /** The inputs and expected outputs of the cases that the kit does not hold. */
  private readonly withheldFiles: Set<string>;

  /** `taken` are the paths of the cases' own files in the packed suite. */
  constructor(
    private readonly division: Division,
    private readonly taken: readonly string[],
    private readonly runContext: RunContext,
  ) {
    const sides = new Set([...division.held, ...division.withheld].map(({ testCase }) => testCase.settings.teacher));
    const paths = [...sides].flatMap(({ solution, generator, validator, mistakes = [], tests }) =>
      [solution, generator, validator, tests?.path, ...mistakes.map(({ program }) => program)].flatMap(
        (path) => path ?? [],
      ),
    );
    this.secrets = [...new Set(paths)].map((path) => realpathSync(path));
    const own = division.withheld.flatMap(({ files }) => [files.input, ...(files.hasExpected ? [files.expected] : [])]);
    this.withheldFiles = new Set(own.map((path) => realpathSync(path)));
  }

  get shown(): Shown[] {
    return [...this.byKey.values()];
  }

  /** The teacher's side of some cases that share an assignment, with each path as it is in the packed suite. */
  async sideOf(cases: readonly CountedCase[]): Promise<TeacherSide> {
    const { testCase, files } = cases[0]!;
    const { teacher, junit } = testCase.settings;
    const used: Shown[] = [];
    const use = async (...given: Parameters<CourseFiles['show']>): Promise<string> => {
      used.push(await this.show(...given));
      return used.at(-1)!.place;
    };
    const side: TeacherSide = {};
    const lent = junit === undefined ? [] : settingsOfSolution(teacher);
    if (lent.length > 0)
      side.files = [await use("the solution's test settings", join(teacher.solution!, 'settings'), () => [lent, lent])];
    for (const path of teacher.files ?? [])
      (side.files ??= []).push(await use("the course's files", path, () => this.givenFiles(path)));
    for (const [language, path] of Object.entries(teacher.filesByLanguage ?? {}))
      (side.filesByLanguage ??= {})[language] = await use("the course's files", path, () => this.givenFiles(path));
    if (files.unitTest) {
      const course = await openCourse(testCase.settings, this.runContext);
      const { path } = teacher.tests!;
      const source = isFolder(path) ? path : join(path, 'tests');
      const place = await use('the tests', source, () => this.visibleTests(course, path));
      side.tests = { path: place, framework: course.framework.name, home: '.' };
    } else {
      for (const role of ['checker', 'interactor'] as const) {
        const path = teacher[role];
        if (path !== undefined) side[role] = await use(`the ${role}`, path, () => this.judge(path));
      }
    }
    return { ...side, outline: await outlineOf(cases, used) };
  }

  /** `choose` gives the files at `path` that are no secret, and those of them that the kit holds. */
  private async show(
    role: string,
    path: string,
    choose: () => [ProgramFile[], ProgramFile[]] | Promise<[ProgramFile[], ProgramFile[]]>,
  ): Promise<Shown> {
    const key = `${role} ${resolve(path)}`;
    if (!this.byKey.has(key)) {
      const [all, files] = await choose();
      const leftOut = all.filter((file) => !files.includes(file)).map((file) => file.path);
      this.byKey.set(key, { role, place: this.freePlace(basename(resolve(path))), files, leftOut });
    }
    return this.byKey.get(key)!;
  }

  /** Names that differ only in case are one name on Windows and macOS. */
  private freePlace(name: string): string {
    const tops = [...this.taken, ...this.shown.map(({ place }) => place)].map((path) =>
      path.split('/')[0]!.toLowerCase(),
    );
    let place = name;
    for (let copy = 2; tops.includes(place.split('/')[0]!.toLowerCase()); copy++) place = `course-${copy}/${name}`;
    return place;
  }

  private namersOf(cases: readonly CountedCase[]): Promise<Namer[]> {
    async function read(runContext: RunContext): Promise<Namer[]> {
      const testFiles = new Set<ProgramFile>();
      for (const { files, testCase } of cases) {
        const course = files.unitTest && (await openCourse(testCase.settings, runContext));
        const file = course?.files.find(({ path }) => path === files.unitTest!.test.file);
        if (file) testFiles.add(file);
      }
      return [namerOf(cases), ...(await namersIn([...testFiles]))];
    }
    if (!this.namers.has(cases)) this.namers.set(cases, read(this.runContext));
    return this.namers.get(cases)!;
  }

  /** A folder's files, but for another program of the teacher's, or a hidden case, that lies in it or is linked from it. */
  private withoutSecrets(folder: string): ProgramFile[] {
    const home = realpathSync(folder);
    const secrets = this.secrets.filter((secret) => !isWithin(home, secret));
    return readTeacherFiles([folder]).filter(({ path }) => {
      const real = realpathSync(join(folder, path));
      return !this.withheldFiles.has(real) && !secrets.some((secret) => isWithin(real, secret));
    });
  }

  private async judge(path: string): Promise<[ProgramFile[], ProgramFile[]]> {
    if (!isFolder(path)) {
      const lone = [{ path: '', content: readBytes(path, MAX_CASE_BYTES) }];
      return [lone, lone];
    }
    const all = this.withoutSecrets(path);
    const isProgram = (file: ProgramFile): boolean => isSource(file.path) || /^(?:build|run)$/.test(file.path);
    return [all, await neededAmong(all, isProgram, await this.namersOf(this.division.held))];
  }

  /** Every student's program is given these, so only what the other cases alone ask for is kept back. */
  private async givenFiles(folder: string): Promise<[ProgramFile[], ProgramFile[]]> {
    const all = this.withoutSecrets(folder);
    const [visible, others] = [await this.namersOf(this.division.held), await this.namersOf(this.division.withheld)];
    const ofOthers = await neededAmong(all, ({ path }) => isInFolderNamedBy(path, others), others);
    const isShared = (file: ProgramFile): boolean =>
      !ofOthers.includes(file) || (isInFolderNamedBy(file.path, visible) && !isNamedBy(file.path, others));
    return [all, await neededAmong(all, isShared, visible)];
  }

  private async visibleTests(course: Course, source: string): Promise<[ProgramFile[], ProgramFile[]]> {
    const own = this.division.held.filter(
      ({ files, testCase }) => files.unitTest && testCase.settings.teacher.tests!.path === source,
    );
    const visible = new Set(own.map(({ files }) => files.unitTest!.test.file));
    const folders = new Set([...visible].flatMap(withFolders)).add('.');
    const { withheld } = own[0]!.files.unitTest!.batch.build;
    const allowed = course.filesOfTests.filter(
      ({ path }) =>
        visible.has(path) ||
        !(course.testFiles.includes(path) || withheld.some((each) => each.endsWith('/') && path.startsWith(each))),
    );
    // A framework finds these by their names alone.
    const isFound = (path: string): boolean =>
      isRunnerSetting(path) ||
      path.endsWith('.jar') ||
      (posix.basename(path) === '__init__.py' && folders.has(posix.dirname(path)));
    return [allowed, await neededAmong(allowed, ({ path }) => visible.has(path) || isFound(path), [namerOf(own)])];
  }
}

/** Only names that the kit's own files or calls already use are taken from the solution. */
async function outlineOf(cases: readonly CountedCase[], used: readonly Shown[]): Promise<Outline> {
  const { testCase, assignment } = cases[0]!;
  const { teacher, call, buildFiles, runFiles } = testCase.settings;
  const ofCase = Object.entries({ ...buildFiles, ...runFiles }).map(([path, text]) => textFile(path, String(text)));
  const namers = await namersIn([...used.flatMap(({ files }) => files), ...ofCase]);
  const paths = pathsInSolution(teacher)?.filter(isSource).flatMap(withFolders);
  // A folder is named as a module is.
  const isNamed = (path: string): boolean => isNamedBy(isSource(path) ? path : `${path}/__init__.py`, namers);
  const outline = { paths: paths && [...new Set(paths)].filter(isNamed) };
  if (call === undefined) return outline;

  const words = new Set(cases.flatMap((each) => each.testCase.settings.call!.match(/[\p{L}\p{N}_$]+/gu) ?? []));
  const declarations = (await declarationsOfAnswer(assignment.solution?.source?.files ?? []))
    .filter(({ name }) => words.has(name))
    // The text of a variable or a macro has its value.
    .map(({ name, text, isDefinition, isCallable, scope }) => ({
      name,
      text: isCallable ? text : name,
      isDefinition,
      isCallable,
      scope,
    }));
  return { ...outline, declarations };
}
