import { C, CPP } from './c';
import { JAVA } from './java';
import { JAVASCRIPT } from './javascript';
import type { Language } from './language';
import { MAKE } from './make';
import { PYTHON } from './python';

/** A file belongs to the first language that matches its path. */
const LANGUAGES: readonly Language[] = [C, CPP, JAVA, JAVASCRIPT, PYTHON, MAKE];

export const languageOf = (path: string): Language | undefined => LANGUAGES.find(({ files }) => files.test(path));

export const KNOWN_TITLES = LANGUAGES.filter((language) => language !== MAKE).map(({ title }) => title);
