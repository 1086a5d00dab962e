import { basename, dirname, relative, resolve, sep } from 'node:path';
import { InputError, UserError } from '../errors';
import { quote } from '../text/visible';
import { count, listOf } from '../text/words';
import { type CaseFiles, discover } from './discover';
import { type Overrides, type Settings, SettingsReader } from './settings';
import { TestCase } from './test-case';

/** Above this, cases are read again when needed and not kept, so that memory stays flat. */
const MOST_CASES_KEPT = 3000;

export interface SuiteOptions extends Overrides {
  /** Keeps the cases whose id contains one of these. `*` stands for any text. */
  filters?: readonly string[];
  /** Whether each case is wanted more than once. Keeping one costs more than reading it. */
  isReused?: boolean;
}

export interface BrokenCase {
  fault: string;
}

interface Folder {
  settings: Settings;
  group: string;
  /** The nearest folder at or above this one that has marks. */
  marked?: string;
}

function matcherFor(filter: string): RegExp {
  return new RegExp(filter.replace(/[\\^$.|?+()[\]{}]/g, '\\$&').replace(/\*+/g, '.*'));
}

const isWithin = (path: string, folder: string): boolean => (path + sep).startsWith(resolve(folder) + sep);

/** The cases of a run: where they are, their settings and what each is worth. */
export class Suite {
  readonly cases: CaseFiles[];
  readonly warnings: string[];
  private readonly unfiltered: CaseFiles[];
  private readonly reader: SettingsReader;
  private readonly folders = new Map<string, Folder>();
  private readonly loaded = new Map<CaseFiles, TestCase | BrokenCase>();
  private readonly isReused: boolean;
  private weights?: Map<string, number>;

  constructor(
    readonly paths: readonly string[],
    options: SuiteOptions = {},
  ) {
    const { cases, warnings } = discover(paths);
    if (cases.length === 0) {
      const rule = 'a case is NAME_input.txt, .json or .csv with NAME_output.txt, or NAME.in with NAME.out';
      throw new UserError([`no cases in ${listOf(paths, 'or')}: ${rule}`, ...warnings.slice(0, 5)].join('\n'));
    }
    const matchers = options.filters?.map(matcherFor) ?? [];
    this.cases = matchers.length === 0 ? cases : cases.filter(({ id }) => matchers.some((matcher) => matcher.test(id)));
    if (this.cases.length === 0) {
      const filters = listOf(options.filters!.map(quote), 'or');
      throw new UserError(
        `no id among ${count(cases.length, 'case')} matches ${filters}; one is ${quote(cases[0]!.id)}`,
      );
    }
    this.unfiltered = cases;
    this.warnings = warnings;
    this.isReused = options.isReused ?? false;
    this.reader = new SettingsReader(options);
    this.warnOfUnusedMarks();
  }

  settingsOf(files: CaseFiles): Settings {
    return this.folderOf(files).settings;
  }

  groupOf(files: CaseFiles): string {
    return this.folderOf(files).group;
  }

  load(files: CaseFiles, willBeReused = this.isReused): TestCase | BrokenCase {
    const loaded = this.loaded.get(files) ?? this.read(files);
    if (willBeReused && this.cases.length <= MOST_CASES_KEPT) this.loaded.set(files, loaded);
    return loaded;
  }

  /** A case's share of its group's marks. It is the same whichever of the group's cases are being run. */
  pointsOf(testCase: TestCase): number {
    const weight = testCase.details.points ?? 1;
    const { marked, settings } = this.folderOf(testCase.files);
    if (marked === undefined || weight === 0) return weight;
    return (settings.marks.get(marked)! * weight) / ((this.weights ??= this.weighGroups()).get(marked) ?? weight);
  }

  private read(files: CaseFiles): TestCase | BrokenCase {
    const settings = this.settingsOf(files);
    const fault = files.fault ?? settings.fault;
    try {
      return fault === undefined ? new TestCase(files, settings) : { fault };
    } catch (error) {
      if (error instanceof InputError) return { fault: error.message };
      throw error;
    }
  }

  private folderOf({ root, folder }: CaseFiles): Folder {
    let found = this.folders.get(folder);
    if (found) return found;
    const settings = this.reader.of(folder);
    const absolute = resolve(folder);
    const marked = [...settings.marks.keys()]
      .filter((each) => isWithin(absolute, each))
      .sort()
      .at(-1);
    const home = marked ?? (/^input$/i.test(basename(absolute)) ? dirname(absolute) : absolute);
    const group = (isWithin(home, root) && relative(root, home).replaceAll(sep, '/')) || basename(home);
    this.folders.set(folder, (found = { settings, group, marked }));
    return found;
  }

  private markedFolders(): Set<string> {
    return new Set(this.unfiltered.flatMap((files) => this.folderOf(files).marked ?? []));
  }

  private isGradedWhole(folder: string): boolean {
    return this.paths.some((path) => isWithin(folder, path));
  }

  private weighGroups(): Map<string, number> {
    const partlyGraded = [...this.markedFolders()].filter((folder) => !this.isGradedWhole(folder));
    const weights = new Map<string, number>();
    const add = (files: CaseFiles, counts: (marked: string) => boolean): void => {
      const { marked } = this.folderOf(files);
      if (marked === undefined || !counts(marked)) return;
      const loaded = /\.json$/i.test(files.input) ? this.load(files, true) : undefined;
      const weight = loaded instanceof TestCase ? (loaded.details.points ?? 1) : 1;
      weights.set(marked, (weights.get(marked) ?? 0) + weight);
    };
    for (const files of this.unfiltered) add(files, (marked) => !partlyGraded.includes(marked));
    for (const folder of partlyGraded) {
      for (const files of discover([folder]).cases) add(files, (marked) => marked === folder);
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
