// The languages that a suite defines. They are handed to whatever needs them, and never added to the table.
import type { LanguageSettings } from '../model/languages';
import type { Language } from './table';

/** The rows for the entries of `languages` that have `endings` and `run`. */
export const ownLanguagesOf = (settings: LanguageSettings = {}): Language[] =>
  Object.entries(settings).flatMap(([name, { endings, build, run } = {}]) =>
    endings === undefined || run === undefined
      ? []
      : {
          name,
          title: name,
          // A family of its own, even under a name that the table has.
          family: `own ${name}`,
          isOwn: true,
          endings: endings.map((ending) => ending.replace(/^\./, '').toLowerCase()),
          tools: {},
          debian: [],
          build,
          run,
          sample: {},
        },
  );

/** Whether it makes a difference which of a program's files is taken for the main one. */
export const hasMainFile = ({ isOwn, build, run }: Language): boolean => !isOwn || `${build} ${run}`.includes('{main}');
