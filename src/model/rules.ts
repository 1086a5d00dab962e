export type SourceLanguage = 'c' | 'cpp' | 'python' | 'java' | 'javascript' | 'typescript' | 'rust' | 'go';

/** Things that are known however they are written. */
export type Construct =
  | 'loop'
  | 'for'
  | 'while'
  | 'do-while'
  | 'nested-loop'
  | 'if'
  | 'switch'
  | 'ternary'
  | 'goto'
  | 'break'
  | 'continue'
  | 'function'
  | 'recursion'
  | 'lambda'
  | 'class'
  | 'try'
  | 'array'
  | '2d-array'
  | 'pointer'
  | 'reference-parameter'
  | 'comprehension';

type OneOrMore<T> = T | T[];

/** What to look for in the code. Of all that a rule lists, any one counts. */
export interface CodeRule {
  /** Code, in which `$X` stands for any one piece and `$$$` for any number. */
  pattern?: OneOrMore<string>;
  construct?: OneOrMore<Construct>;
  /** The name of a function or method that is called, however it is qualified. */
  call?: OneOrMore<string>;
  /** A header, module or package, with all below it. */
  import?: OneOrMore<string>;
  /** The name of a function or class that has a body. */
  defines?: OneOrMore<string>;
  /** Looks only in the functions of this name. */
  inside?: OneOrMore<string>;
  languages?: SourceLanguage[];
  /** Names or paths, in which `*` stands for any characters. */
  files?: string[];
  /** For `require`: how many there must be. */
  atLeast?: number;
  message: string;
  /** The marks that breaking the rule takes off. Without it the code is not run, and scores 0. */
  costs?: number;
}

export interface SourceRules {
  /** What each file may include, and perhaps `costs`. `true`, or `costs` alone, is the assignment's own rule. */
  includes?: boolean | Record<string, string[] | number>;
  noGlobals?: boolean | { costs?: number };
  /** Checked by running the cases under the address sanitiser, and not by reading the code. */
  cleanMemory?: boolean | { costs?: number };
  require?: CodeRule[];
  forbid?: CodeRule[];
}

/** One broken rule. */
export interface Violation {
  /** A line for each place that breaks it, starting with `FILE:LINE` where there is one. */
  messages: string[];
  costs?: number;
  /** What its deduction is called, if not "source rule". */
  item?: string;
  /** The parser could not tell, and `messages` say why. If the code builds, a person must look; it costs nothing. */
  isUndecided?: true;
}
