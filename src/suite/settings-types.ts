import type { CaseSettings } from '../model/case';
import type { LanguageSettings } from '../model/languages';
import type { Marking } from '../model/marking';
import type { SourceRules } from '../model/rules';
import type { CaseEntry, NamedEntry, SuiteDocument } from './suite-file';
import type { TeacherSide } from './teacher-paths';

/** The settings of a folder or a case: each suite.json from the top down, then the case's own entry. */
export interface Settings extends CaseSettings, Marking {
  /** The assignment's name, where it is declared. */
  assignment?: string;
  /** The folder of the nearest suite.json that says how a program is built or run. */
  home?: string;
  /** The marks that each folder's cases share, by the folder's absolute path. */
  marks: ReadonlyMap<string, number>;
  /** The absolute folder whose marks are given only if all its cases pass. */
  allOrNothing?: string;
  /** `needs` and `leastOf` mean the same as in `CaseInfo`. */
  needs?: string[];
  leastOf?: string[];
  /** The Kattis package that the folder lies in. */
  kattis?: KattisPackage;
  frozen: boolean;
  rules: SourceRules;
  /** The nearest suite.json that has `rules`, for error messages. */
  rulesSource?: SuiteDocument;
  readings: Readonly<Record<string, string>>;
  build?: string;
  run?: string;
  /** Whether `build` and `run` come from the case's own entry. */
  isOwnBuild?: boolean;
  isOwnRun?: boolean;
  /** The `files` of a case that has a `build` of its own, which may compile them. */
  buildFiles?: CaseEntry['files'];
  /** The `files` of a case that has only a `run` of its own, which may start one of them. */
  runFiles?: CaseEntry['files'];
  /** Every `build` and `run` command in the `cases` entries that apply to this folder. */
  caseCommands?: string[];
  /** For an assignment of calls: the `call` of each of its cases. */
  calls?: { call: string; hidden: boolean }[];
  languages?: LanguageSettings;
  submit?: string[];
  teacher: TeacherSide;
  /** Whether the solution comes only from the command line. If so, it is no sign of which assignment this is. */
  isSolutionLent?: boolean;
  /** The `cases` entries, by each one's name resolved to an absolute path. */
  entries: ReadonlyMap<string, NamedEntry>;
  /** What is wrong with a suite.json that applies here. It breaks every case below it. */
  fault?: string;
  faultPlace?: { file: string; line: number };
}

/** A Kattis problem package, which gives its folders settings as a suite.json would. */
export interface KattisPackage {
  /** The files and folders that its settings may be written in. */
  sources(): string[];
  /** The inherited settings, with the package's settings for this folder applied on top. */
  apply(folder: string, inherited: Settings): Settings;
  /** Whether a file is a case's, or a folder leads to cases. A package holds many other `.in` and `.out` files. */
  holdsCases(path: string): boolean;
  /** What the user should know about how cases with these settings are graded. */
  warningsFor(settings: Settings): string[];
}
