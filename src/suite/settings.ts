import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { faultInSettings } from '../checkers/settings';
import { InputError, UserError } from '../errors';
import { isFolder, isWithin } from '../files/paths';
import { namesIn } from '../files/read';
import type { CompareMode, Comparison, LimitSettings } from '../model/case';
import { didYouMean } from '../text/nearest';
import { quote } from '../text/visible';
import { readPackage } from './kattis/package';
import type { KattisPackage, Settings } from './settings-types';
import { type CaseEntry, type NamedEntry, readSuiteFile, type SuiteDocument } from './suite-file';
import { pathsOf, readTeacherSide } from './teacher-paths';

export type { Settings };

/** Settings from the command line, which override every suite.json. */
export interface Overrides {
  compare?: CompareMode;
  limits?: LimitSettings;
  solution?: string;
}

function readMarks({ file, value, errorAt }: SuiteDocument): [string, number][] {
  const home = resolve(dirname(file));
  return Object.entries(value.marks ?? {}).map(([name, marks]) => {
    const folder = resolve(home, name);
    if (isWithin(folder, home) && isFolder(folder)) return [folder, marks];
    const folders = namesIn(home).filter((each) => isFolder(join(home, each)));
    const reason = `marks are given to ${quote(name)}, which is not a folder below this one`;
    throw errorAt(['marks', name], reason + didYouMean(name, folders));
  });
}

function readEntries(suite: SuiteDocument): [string, NamedEntry][] {
  const home = resolve(dirname(suite.file));
  return Object.entries(suite.value.cases ?? {}).map(([name, entry]) => {
    const path = resolve(home, name);
    if (path === home || !isWithin(path, home))
      throw suite.errorAt(['cases', name], `${quote(name)} cannot name a case`);
    const fault = faultInSettings(entry);
    if (fault) throw suite.errorAt(['cases', name, ...fault.path], fault.reason);
    return [path, { name, entry, suite }];
  });
}

/** Reads a folder as a Kattis package, if it is one. Pass its listing as `names` to save reading it again. */
function packageAt(folder: string, names?: readonly string[]): KattisPackage | undefined {
  const has = (name: string): boolean => names?.includes(name) ?? existsSync(join(folder, name));
  if (!has('problem.yaml') || !has('data')) return undefined;
  try {
    return readPackage(folder);
  } catch (error) {
    // Without the package's settings, we cannot even tell which of its files are cases.
    throw error instanceof InputError ? new UserError(error.message) : error;
  }
}

/** Finds the settings of each folder, from its own suite.json and those above it. */
export class SettingsReader {
  /** Every program and folder of the teacher's that a suite.json has named so far. */
  readonly teacherPaths = new Set<string>();
  /** Where the settings that have been applied so far are written, and the folders to which they give marks. */
  readonly suiteFiles = new Set<string>();
  readonly markedFolders = new Set<string>();
  private readonly byFolder = new Map<string, Settings>();
  private readonly borrowing = new Set<string>();
  private readonly defaults: Settings;
  private readonly limits: LimitSettings;

  constructor(private readonly overrides: Overrides = {}) {
    const { limits = {}, solution } = overrides;
    this.limits = Object.fromEntries(Object.entries(limits).filter(([, value]) => value !== undefined));
    if (solution !== undefined) this.teacherPaths.add(solution);
    this.defaults = this.overridden({
      compare: 'lines',
      limits: {},
      marks: new Map(),
      hidden: false,
      frozen: false,
      rules: {},
      readings: {},
      teacher: {},
      entries: new Map(),
    });
  }

  /** A folder's settings. Pass its listing as `names` to save reading it again. */
  of(folder: string, names?: readonly string[]): Settings {
    const absolute = resolve(folder);
    let settings = this.byFolder.get(absolute);
    if (!settings) this.byFolder.set(absolute, (settings = this.read(folder, names)));
    return settings;
  }

  /** A folder's settings with one case's entry applied on top. */
  forCase(settings: Settings, entry: CaseEntry): Settings {
    const { input: _input, output: _output, files, limits, ...own } = entry;
    const isOwnBuild = own.build !== undefined;
    const isOwnRun = own.run !== undefined;
    const owned = {
      isOwnBuild,
      isOwnRun,
      buildFiles: isOwnBuild ? files : undefined,
      runFiles: isOwnRun && !isOwnBuild ? files : undefined,
    };
    return this.overridden({ ...settings, ...own, ...owned, limits: { ...settings.limits, ...limits } });
  }

  private overridden(settings: Settings): Settings {
    const { compare: mode, solution } = this.overrides;
    // The command line has no way to give a tolerance or a pattern, so it changes the mode alone.
    const withMode = (compare: Comparison): Comparison =>
      mode === undefined ? compare : typeof compare === 'string' ? mode : { ...compare, mode };
    return {
      ...settings,
      compare: withMode(settings.compare),
      limits: { ...settings.limits, ...this.limits },
      teacher: solution === undefined ? settings.teacher : { ...settings.teacher, solution },
      ...(solution !== undefined && {
        isSolutionLent: settings.teacher.solution === (settings.isSolutionLent ? solution : undefined),
      }),
    };
  }

  private above(folder: string): Settings {
    const isTop = resolve(folder, '..') === resolve(folder) || existsSync(join(folder, '.git'));
    return isTop ? this.defaults : this.of(join(folder, '..'));
  }

  private read(folder: string, names?: readonly string[]): Settings {
    try {
      const suite = readSuiteFile(folder, names);
      const base = suite?.value.like === undefined ? undefined : this.borrowed(suite);
      const inherited = this.withPackage(
        folder,
        base ?? (suite?.value.root ? this.defaults : this.above(folder)),
        names,
      );
      return suite ? this.apply(suite, inherited) : inherited;
    } catch (error) {
      if (error instanceof InputError) return { ...this.above(folder), fault: error.message, faultPlace: error.place };
      throw error;
    }
  }

  /** The settings of the folder that `like` names, without its marks and its case entries. */
  private borrowed({ file, value, errorAt }: SuiteDocument): Settings {
    const folder = isAbsolute(value.like!) ? value.like! : join(dirname(file), value.like!);
    const refuse = (reason: string): InputError => errorAt(['like'], `like is ${quote(value.like!)}, ${reason}`);
    if (!isFolder(folder)) throw refuse('which is not a folder');
    if (this.borrowing.has(resolve(file))) throw refuse('whose settings lead back to this file');
    this.borrowing.add(resolve(file));
    const { allOrNothing: _all, needs: _needs, leastOf: _least, kattis: _kattis, ...settings } = this.of(folder);
    this.borrowing.delete(resolve(file));
    const unmarked = { marks: new Map(), points: undefined, rubric: undefined, late: undefined };
    return { ...settings, ...unmarked, entries: new Map(), frozen: false };
  }

  private withPackage(folder: string, inherited: Settings, names?: readonly string[]): Settings {
    const kattis = packageAt(folder, names) ?? inherited.kattis;
    if (!kattis) return inherited;
    const settings = this.overridden({ ...kattis.apply(folder, inherited), kattis });
    for (const path of pathsOf(settings.teacher)) this.teacherPaths.add(path);
    for (const path of kattis.sources()) this.suiteFiles.add(path);
    return settings;
  }

  private apply(suite: SuiteDocument, inherited: Settings): Settings {
    const own = suite.value;
    const folder = dirname(suite.file);
    const fault = faultInSettings(own);
    if (fault) throw suite.errorAt(fault.path, fault.reason);
    const teacher = readTeacherSide(suite, inherited.teacher);
    for (const path of pathsOf(teacher)) this.teacherPaths.add(path);
    const marks = readMarks(suite);
    this.suiteFiles.add(suite.file);
    for (const [marked] of marks) this.markedFolders.add(marked);
    const nearest = <Field extends keyof Settings & keyof typeof own>(...fields: Field[]): Pick<Settings, Field> =>
      Object.fromEntries(fields.map((field) => [field, own[field] ?? inherited[field]])) as Pick<Settings, Field>;
    const caseCommands = Object.values(own.cases ?? {}).flatMap(({ build, run }) => [build ?? [], run ?? []].flat());
    return this.overridden({
      ...inherited,
      ...(caseCommands.length > 0 && { caseCommands: [...(inherited.caseCommands ?? []), ...caseCommands] }),
      ...nearest('assignment', 'compare', 'hidden', 'frozen', 'seed', 'args', 'exit', 'checkerArgs', 'terminal'),
      ...nearest('build', 'run', 'languages', 'rubric', 'late'),
      home: (own.build ?? own.run) === undefined ? inherited.home : folder,
      limits: { ...inherited.limits, ...own.limits },
      marks: new Map([...inherited.marks, ...marks]),
      allOrNothing:
        own.allOrNothing === undefined ? inherited.allOrNothing : own.allOrNothing ? resolve(folder) : undefined,
      rules: { ...inherited.rules, ...own.rules },
      rulesSource: own.rules ? suite : inherited.rulesSource,
      readings: { ...inherited.readings, ...own.readings },
      submit: own.submit === undefined ? inherited.submit : [own.submit].flat(),
      teacher,
      entries: own.cases ? new Map([...inherited.entries, ...readEntries(suite)]) : inherited.entries,
    });
  }
}

/** The settings of one folder, for a command that works there. A faulty suite.json stops it. */
export function settingsIn(folder: string, overrides?: Overrides): Settings {
  const settings = new SettingsReader(overrides).of(folder);
  if (settings.fault !== undefined) throw new UserError(settings.fault);
  return settings;
}
