import type { CaseSettings } from '../model/case';
import type { CaseFiles } from './case-files';
import type { Settings } from './settings';
import type { TestCase } from './test-case';

/** What reading a suite needs to know of an assignment. */
export interface CaseFormat {
  name: string;
  /** Whether a case with this name and these settings is its own, when the suite does not declare an assignment. */
  claims(files: CaseFiles, settings: Settings): boolean;
  /** Whether an input is plainly meant for it, however badly written. Without this, any is. */
  recognises?(file: string, input: Buffer): boolean;
  /** For a format whose input files can hold settings. */
  ownSettings?: {
    areIn(files: CaseFiles): boolean;
    of(testCase: TestCase): Partial<CaseSettings>;
  };
}
