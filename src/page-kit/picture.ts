import type { CaseInfo, CaseResult } from '../model/results';
import type { Child } from './dom';

/** An assignment's own drawing of a result, on the report page. It draws nothing for another assignment's case. */
export type Picture = (testCase: CaseInfo, result: CaseResult) => Child;
