import type { LanguageSettings } from '../../model/languages';
import type { Purpose } from '../../model/program';

export interface RecipeOptions {
  purpose: Purpose;
  /** The suite's own commands. Whichever is absent is worked out from the files. */
  build?: string;
  run?: string;
  languages?: LanguageSettings;
  /** The paths among the files that are the teacher's. */
  teacherFiles: readonly string[];
  /** The files that single cases' own commands name. A driver among them is for those cases. */
  namedByCases?: readonly string[];
}
