/** `costs` is the marks that breaking a rule takes off. Without it the code is not run, and scores 0. */
export interface CodeRule {
  /** Code, in which `$X` stands for any one piece and `$$$` for any number. Any one of a list counts. */
  pattern?: string | string[];
  message: string;
  costs?: number;
}

export interface SourceRules {
  /** What each file may include. `true` is the assignment's own rule. */
  includes?: boolean | Record<string, string[]>;
  noGlobals?: boolean;
  require?: CodeRule[];
  forbid?: CodeRule[];
}

/** One broken rule. */
export interface Violation {
  /** A line for each place that breaks it, starting with `FILE:LINE` where there is one. */
  messages: string[];
  costs?: number;
}
