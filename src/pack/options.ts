import type { GradeOptions } from '../grading/options';

export interface PackOptions extends Pick<GradeOptions, 'sandbox' | 'sandboxAllow'> {
  /** The suite's folder. */
  cases: string;
  out: string;
  /** For Gradescope: more languages, or Debian packages, to install. */
  install?: readonly string[];
  /** For students: a right program to try the kit with, in place of the suite's solution. */
  solution?: string;
  onWarning: (message: string) => void;
}
