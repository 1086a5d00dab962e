/** How a suite changes one language's commands. */
export interface LanguageChoices {
  /** As `c99` or `c++11`; for Java, a release such as `11`. */
  standard?: string;
  /** More words for the compiler, the interpreter or make. They come after ours, and so win. */
  flags?: readonly string[];
  /** The file that starts the program; for a Makefile, the program that it makes. */
  main?: string;
  /** With `run`, these define a language of the suite's own. `{main}` and `{files}` are filled in. */
  endings?: readonly string[];
  build?: string;
  run?: string;
}

/** By the `name` of a row in the table of languages, or of a language of the suite's own. */
export type LanguageSettings = Partial<Record<string, LanguageChoices>>;
