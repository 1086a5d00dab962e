import { basename, dirname, relative, resolve } from 'node:path';
import { InputError, UserError } from '../errors';
import { isWithin, pathFrom } from '../files/paths';
import { readBytes } from '../files/read';
import { listOf } from '../text/words';
import type { CaseFiles } from './case-files';
import { NAMING_RULE } from './case-names';
import { type Choice, chooseCases } from './choose';
import { discover, type TestLists } from './discover';
import { type Overrides, type Settings, SettingsReader } from './settings';
import type { CaseFormat } from './test-case';
import { MAX_CASE_BYTES, readCase, type TestCase } from './test-case';

/** A larger suite reads each case again when it is needed, so that memory stays flat. */
const MOST_CASES_KEPT = 3000;
const CASES_SAMPLED = 50;

export interface SuiteOptions extends Overrides, Choice {
  /** The last format takes the cases that no other claims. */
  formats: readonly CaseFormat[];
  /** Folders that hold no cases, such as the students' own. */
  skipped?: readonly string[];
  /** Whether a user's program is run, not a simulator. Its inputs may only be named like a built-in format's. */
  isForProgram?: boolean;
  /** Whether cases will be loaded more than once. If not, they are not cached, which is faster. */
  isReused?: boolean;
  testLists?: TestLists;
}

export interface BrokenCase {
  fault: string;
  faultPlace?: InputError['place'];
}

interface CaseFolder {
  settings: Settings;
  group: string;
  /** The nearest folder at or above this one that has marks. */
  marked?: string;
}

/** The cases of a run: where they are, their settings, their assignments and what each is worth. */
export class Suite {
  readonly cases: CaseFiles[];
  readonly warnings: string[];
  /** With the cases that `--filter` and `--case` leave out. */
  readonly unfiltered: CaseFiles[];
  /** The folders whose unit tests are not yet listed. While there are any, the suite has no `cases`. */
  readonly unlisted: Settings[];
  private readonly reader: SettingsReader;
  private readonly formats: readonly CaseFormat[];
  private readonly folders = new Map<string, CaseFolder>();
  private readonly loaded = new Map<CaseFiles, TestCase | BrokenCase>();
  private weights?: Map<string, number>;

  constructor(
    readonly paths: readonly string[],
    private readonly options: SuiteOptions,
  ) {
    this.reader = new SettingsReader(options);
    const { cases, warnings, faults, unlisted } = discover(paths, this.reader, options.skipped, options.testLists);
    // A faulty suite.json may hold cases that were never found, so stop unless some case will report the fault.
    const reported = new Set(cases.map((files) => this.folderOf(files).settings.fault));
    const unreported = faults.find((fault) => !reported.has(fault));
    if (unreported !== undefined) throw new UserError(unreported);
    if (cases.length + unlisted.length === 0) {
      throw new UserError([`no cases in ${listOf(paths, 'or')}: ${NAMING_RULE}`, ...warnings.slice(0, 5)].join('\n'));
    }
    this.unfiltered = cases;
    this.unlisted = unlisted;
    this.cases = unlisted.length > 0 ? [] : chooseCases(cases, options);
    this.warnings = warnings;
    this.formats = options.isForProgram ? options.formats.filter((format) => this.isInUse(format)) : options.formats;
    this.warnOfUnusedMarks();
  }

  /** Whether cases were left out, by a filter or by naming only a part of a folder that has marks. */
  get isPartial(): boolean {
    const withMarks = [...this.folders.values()].flatMap(({ settings }) => [...settings.marks]);
    const isLeftOut = ([folder, marks]: [string, number]): boolean => marks > 0 && !this.isGradedWhole(folder);
    return this.cases.length < this.unfiltered.length || withMarks.some(isLeftOut);
  }

  /** Where the cases and the teacher's programs are, which students' code must not see. */
  get secrets(): string[] {
    const folders = new Set(this.unfiltered.flatMap(({ root, expected }) => [root, dirname(expected)]));
    return [...folders, ...this.unlisted.map(({ teacher }) => teacher.tests!.home), ...this.reader.teacherPaths];
  }

  /** What a copy of the suite needs beside its cases: the `paths` with their contents, and `folders` without. */
  get dependencies(): { paths: string[]; folders: string[] } {
    const { suiteFiles, teacherPaths, markedFolders } = this.reader;
    return { paths: [...suiteFiles, ...teacherPaths], folders: [...markedFolders] };
  }

  settingsOf(files: CaseFiles): Settings {
    const { settings } = this.folderOf(files);
    return files.named ? this.reader.forCase(settings, files.named.entry) : settings;
  }

  /** A case's format depends on its settings and file name, never on the file's content. */
  formatOf(files: CaseFiles, settings = this.settingsOf(files), formats = this.formats): CaseFormat {
    const declared = settings.assignment && this.options.formats.find(({ name }) => name === settings.assignment);
    return (!files.unitTest && declared) || formats.find((format) => format.claims(files, settings))!;
  }

  groupOf(files: CaseFiles): string {
    return this.folderOf(files).group;
  }

  /** A folder's name as it appears at the start of case ids. */
  nameOf(folder: string, { root }: CaseFiles): string {
    return (isWithin(folder, root) && pathFrom(root, folder)) || basename(folder);
  }

  load(files: CaseFiles, willBeReused = this.options.isReused): TestCase | BrokenCase {
    const loaded = this.loaded.get(files) ?? this.read(files);
    if (willBeReused && this.cases.length <= MOST_CASES_KEPT) this.loaded.set(files, loaded);
    return loaded;
  }

  /** A case's share of its group's marks. It is the same whichever of the group's cases are being run. */
  pointsOf(files: CaseFiles, { settings: { points: weight = 1 } }: TestCase): number {
    if (files.packed) return files.packed.points;
    const { marked, settings } = this.folderOf(files);
    if (marked === undefined || weight === 0) return weight;
    return (settings.marks.get(marked)! * weight) / ((this.weights ??= this.weighGroups()).get(marked) ?? weight);
  }

  /**
   * Whether any sampled input really is in this format. A custom assignment may use the same file names, and deciding
   * for the whole suite keeps one malformed input from changing assignment.
   */
  private isInUse(format: CaseFormat): boolean {
    if (!format.recognises) return true;
    let sampled = 0;
    for (const files of this.unfiltered) {
      if (this.formatOf(files, this.settingsOf(files), this.options.formats) !== format) continue;
      try {
        if (format.recognises(files.input, readBytes(files.input, MAX_CASE_BYTES))) return true;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
      if (++sampled === CASES_SAMPLED) break;
    }
    return false;
  }

  private read(files: CaseFiles): TestCase | BrokenCase {
    const settings = this.settingsOf(files);
    const fault = files.fault ?? settings.fault;
    if (fault !== undefined) return { fault, faultPlace: (files.fault === undefined ? settings : files).faultPlace };
    try {
      const { name, ownSettings } = this.formatOf(files, settings);
      const testCase = readCase(files, settings, name);
      if (files.packed) return { ...files.packed.resolved, ...testCase };
      if (ownSettings?.areIn(files)) testCase.settings = { ...settings, ...ownSettings.of(testCase) };
      return testCase;
    } catch (error) {
      if (error instanceof InputError) return { fault: error.message, faultPlace: error.place };
      throw error;
    }
  }

  private folderOf(files: CaseFiles): CaseFolder {
    let found: CaseFolder | undefined = files.packed ?? this.folders.get(files.folder);
    if (found) return found;
    const settings = this.reader.of(files.folder);
    const absolute = resolve(files.folder);
    const marked = [...settings.marks.keys()]
      .filter((each) => isWithin(absolute, each))
      .sort()
      .at(-1);
    const home = marked ?? (/^input$/i.test(basename(absolute)) ? dirname(absolute) : absolute);
    this.folders.set(files.folder, (found = { settings, group: this.nameOf(home, files), marked }));
    return found;
  }

  private markedFolders(): Set<string> {
    return new Set(this.unfiltered.flatMap((files) => this.folderOf(files).marked ?? []));
  }

  private isGradedWhole(folder: string): boolean {
    return this.paths.some((path) => isWithin(folder, path.replace(/suite\.json$/, '')));
  }

  private weightOf(files: CaseFiles): number {
    const settings = this.settingsOf(files);
    const loaded = this.formatOf(files, settings).ownSettings?.areIn(files) ? this.load(files, true) : { settings };
    return ('settings' in loaded ? loaded.settings.points : undefined) ?? 1;
  }

  private weighGroups(): Map<string, number> {
    const partlyGraded = [...this.markedFolders()].filter((folder) => !this.isGradedWhole(folder));
    const weights = new Map<string, number>();
    const add = (files: CaseFiles, counts: (marked: string) => boolean): void => {
      const { marked } = this.folderOf(files);
      if (marked !== undefined && counts(marked))
        weights.set(marked, (weights.get(marked) ?? 0) + this.weightOf(files));
    };
    for (const files of this.unfiltered) add(files, (marked) => !partlyGraded.includes(marked));
    for (const folder of partlyGraded) {
      for (const files of discover([folder], this.reader, this.options.skipped, this.options.testLists).cases)
        add(files, (marked) => marked === folder);
    }
    return weights;
  }

  private warnOfUnusedMarks(): void {
    const used = this.markedFolders();
    const given = new Map([...this.folders.values()].flatMap(({ settings }) => [...settings.marks]));
    for (const [folder, marks] of given) {
      if (marks === 0 || used.has(folder) || !this.isGradedWhole(folder)) continue;
      this.warnings.push(`${relative('.', folder) || '.'}: it has marks in suite.json but no cases to earn them`);
    }
  }
}
