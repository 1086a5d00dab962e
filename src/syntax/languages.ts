import type { SourceLanguage } from '../model/rules';

const ENDINGS: Record<SourceLanguage, RegExp> = {
  c: /\.c$/,
  cpp: /\.(?:c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|tpp|ipp)$/i,
  python: /\.py$/i,
  java: /\.java$/i,
  javascript: /\.[cm]?js$/i,
};

export const LANGUAGES = Object.keys(ENDINGS) as SourceLanguage[];

export const isCFamily = (language: SourceLanguage | undefined): boolean => language === 'c' || language === 'cpp';

export const languageOf = (path: string): SourceLanguage | undefined =>
  LANGUAGES.find((language) => ENDINGS[language].test(path));

/** The files that are source code, each with its language. A `.h` file is C where all the others are. */
export function withLanguages<File extends { path: string }>(files: readonly File[]): [File, SourceLanguage][] {
  const isHeader = ({ path }: File): boolean => path.endsWith('.h');
  const others = new Set(files.filter((file) => !isHeader(file)).map(({ path }) => languageOf(path)));
  const headerLanguage = others.has('c') && !others.has('cpp') ? 'c' : 'cpp';
  return files.flatMap((file) => {
    const language = isHeader(file) ? headerLanguage : languageOf(file.path);
    return language ? [[file, language]] : [];
  });
}
