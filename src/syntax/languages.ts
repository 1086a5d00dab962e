// Which grammar reads a file.
import { LANGUAGES as TABLE, isHeader, languageOf as rowOf } from '../languages/table';
import type { SourceLanguage } from '../model/rules';
import { listOf } from '../text/words';

/** The languages that can be parsed, by the names that source rules use. */
export const LANGUAGES = TABLE.flatMap(({ grammar }) => grammar ?? []);

export const isCFamily = (language: SourceLanguage | undefined): boolean => language === 'c' || language === 'cpp';

export const isLikeJavaScript = (language: SourceLanguage): boolean =>
  language === 'javascript' || language === 'typescript';

export const languageOf = (path: string): SourceLanguage | undefined => rowOf(path)?.grammar;

/** The files that can be parsed, each with its language. A `.h` file is C++ unless all the other files are C. */
export function withLanguages<File extends { path: string }>(files: readonly File[]): [File, SourceLanguage][] {
  const isSharedHeader = ({ path }: File): boolean => isHeader(path) && languageOf(path) === 'c';
  const others = new Set(files.filter((file) => !isSharedHeader(file)).map(({ path }) => languageOf(path)));
  const headerLanguage = others.has('c') && !others.has('cpp') ? 'c' : 'cpp';
  return files.flatMap((file) => {
    const language = isSharedHeader(file) ? headerLanguage : languageOf(file.path);
    return language ? [[file, language]] : [];
  });
}

/** The grammars whose node types mutation knows. */
export const MUTATED: readonly SourceLanguage[] = ['c', 'cpp', 'python', 'java', 'javascript'];

/** For messages, as in "C, C++ or Java". */
export const titlesOf = (languages: readonly SourceLanguage[]): string =>
  listOf(
    languages.flatMap((name) => TABLE.find(({ grammar }) => grammar === name)?.title ?? []),
    'or',
  );
