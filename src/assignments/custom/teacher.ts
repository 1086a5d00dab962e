// The teacher's programs. Each is built and run as a student's is, in sandboxes of its own.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { TeacherProgram, TeacherPrograms } from '../../checkers/catalogue';
import { InputError, UserError } from '../../errors';
import type { Build } from '../../execution/program';
import { digestFiles } from '../../execution/run-store';
import { digest } from '../../files/digest';
import { isFolder } from '../../files/paths';
import { isNotebook } from '../../languages/notebook';
import type { ProgramFile } from '../../model/program';
import { isFromNotebook, scriptNameOf } from '../../submissions/notebooks';
import { openSubmission } from '../../submissions/open';
import { selectProject } from '../../submissions/select';
import type { Settings } from '../../suite/settings';
import { visible } from '../../text/visible';
import type { Assignment, Builder, RunContext, Solution } from '../assignment';
import { readSources } from '../sources';
import { openBuilder } from './builder';
import { filesNamedIn } from './named-files';
import { readTeacherFiles } from './teacher-files';

export type HelperProgram = TeacherProgram & { files: ProgramFile[] };

export interface Teacher {
  identity: string;
  judges: TeacherPrograms;
  solution?: Solution;
  /** A program that answers the assignment, rightly or wrongly. */
  answer(role: string, path: string): Promise<Solution>;
  /** A program that serves the assignment, such as a generator. The suite's commands and files are not for it. */
  named(role: 'generator' | 'validator'): Promise<HelperProgram | undefined>;
  close(): Promise<void>;
}

/** A program that is built on its first run, or when `built` is called. */
type LazyProgram = Solution & { built(): Promise<Build> };

function lazyProgram(role: string, source: NonNullable<Solution['source']>): LazyProgram {
  let building: Promise<Build> | undefined;
  async function build(): Promise<Build> {
    const built = await source.build(source.files, 'grade');
    if ('program' in built) return built;
    // A named mistake only explains marks, so they are given without it.
    const outcome = role === 'mistake' ? '' : ', so nobody is marked';
    throw new UserError(`${visible(source.path)}: the ${role} does not build${outcome}\n${built.detail}`);
  }
  const built = (): Promise<Build> => (building ??= build());
  return {
    source,
    built,
    run: async (input, limits) => (await built()).program.run(input, limits),
    close: async () => (await building?.catch(() => undefined))?.program.close(),
  };
}

async function readProgram(role: string, path: string, select: Assignment['select']): Promise<ProgramFile[]> {
  const sources = await readSources(openSubmission(path), select);
  if ('files' in sources) return sources.files;
  throw new InputError(path, undefined, `it cannot be the ${role}: ${sources.problem.message}`);
}

/**
 * A lone file such as solution.py stands for the one file of its kind that students hand in. Where the suite's
 * commands have no place for it, as when it is in another language, it is built by its language.
 */
function placeLoneFile(file: ProgramFile, settings: Settings): { files: ProgramFile[]; settings: Settings } {
  const commands = [settings.build ?? [], settings.run ?? []].flat();
  const provided = [
    ...readTeacherFiles(settings.teacher.files ?? []).map(({ path }) => path),
    ...Object.keys(settings.buildFiles ?? {}),
  ];
  const ending = posix.extname(file.path);
  const wanted = (settings.submit ?? filesNamedIn(commands))
    .filter((name) => !provided.includes(name))
    .map((name) => (isFromNotebook(file) && isNotebook(name) ? scriptNameOf(name) : name));
  const alike = wanted.filter((name) => posix.extname(name) === ending);
  if (alike.length === 1) return { files: [{ ...file, path: alike[0]! }], settings };
  const isForOthers =
    wanted.length > 0 && alike.length === 0 && !commands.some((command) => command.includes(`*${ending}`));
  return {
    files: [file],
    settings: isForOthers && provided.length === 0 ? { ...settings, build: undefined, run: undefined } : settings,
  };
}

/** As in a Kattis package, a folder may bring a `build` script, and have or build a `run` file. */
function scriptsOf(path: string): Pick<Settings, 'build' | 'run'> | undefined {
  const has = (name: string): boolean => existsSync(join(path, name)) && !isFolder(join(path, name));
  return has('build') || has('run') ? { build: has('build') ? './build' : undefined, run: './run' } : undefined;
}

/** `ownBuilder` is given by a built-in assignment that builds programs in its own way. */
export async function openTeacher(settings: Settings, runContext: RunContext, ownBuilder?: Builder): Promise<Teacher> {
  const opened: LazyProgram[] = [];
  const asItIs: Assignment['select'] = async (files) => selectProject(files);

  function keep(role: string, path: string, files: ProgramFile[], builder: Builder): LazyProgram {
    opened.push(lazyProgram(role, { path, files, build: (changed, purpose) => builder.build(changed, purpose) }));
    return opened.at(-1)!;
  }

  async function answer(role: string, path: string): Promise<Solution> {
    if (ownBuilder || isFolder(path)) {
      const builder = ownBuilder ?? (await openBuilder(settings, runContext));
      return keep(role, path, await readProgram(role, path, (files) => builder.select(files)), builder);
    }
    // A notebook stays one for a suite that opens notebooks itself.
    const teachersCode = isNotebook(path)
      ? readTeacherFiles(settings.teacher.files ?? []).map(({ content }) => String(content))
      : undefined;
    const needs = teachersCode && { mentions: [settings.build ?? '', settings.run ?? ''], teachersCode };
    const files = await readProgram(role, path, (own) => selectProject(own, needs));
    const placed = files.length === 1 ? placeLoneFile(files[0]!, settings) : { files, settings };
    return keep(role, path, placed.files, await openBuilder(placed.settings, runContext));
  }

  async function helper(role: string, path: string): Promise<HelperProgram> {
    const none = {
      build: undefined,
      run: undefined,
      submit: undefined,
      languages: undefined,
      seed: undefined,
      home: undefined,
      buildFiles: undefined,
    };
    const scripts = scriptsOf(path);
    const builder = await openBuilder({ ...settings, ...none, ...scripts, teacher: {}, rules: {} }, runContext);
    const files = scripts ? readTeacherFiles([path]) : await readProgram(role, path, asItIs);
    const program = keep(role, path, files, builder);
    // Built now to avoid a deadlock: later, the programs waiting for it could hold every slot that its build needs.
    if (role === 'interactor') await program.built();
    return { name: path, key: digestFiles(files), program, files };
  }

  const helpers = new Map<string, Promise<HelperProgram>>();
  async function named(role: 'generator' | 'validator'): Promise<HelperProgram | undefined> {
    const path = settings.teacher[role];
    if (path !== undefined && !helpers.has(role)) helpers.set(role, helper(role, path));
    return helpers.get(role);
  }

  const { checker, interactor, solution } = settings.teacher;
  const judges = {
    checker: checker === undefined ? undefined : await helper('checker', checker),
    interactor: interactor === undefined ? undefined : await helper('interactor', interactor),
  };
  return {
    identity: digest(
      judges.checker?.key ?? '',
      judges.interactor?.key ?? '',
      digestFiles(readTeacherFiles(settings.teacher.files ?? [])),
      ...Object.values(settings.teacher.filesByLanguage ?? {}).map((folder) => digestFiles(readTeacherFiles([folder]))),
    ),
    judges,
    solution: solution === undefined ? undefined : await answer('solution', solution),
    answer,
    named,
    close: async () => void (await Promise.all(opened.map((program) => program.close()))),
  };
}
