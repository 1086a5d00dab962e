// What a file is, as far as its name tells.
import { endingOf, languageOf, OTHER_CODE } from '../languages/table';

export { endingOf, isHeader } from '../languages/table';

const ARCHIVE = /(?<=.)\.(zip|zipx|rar|7z|tgz|tar|(tar\.)?(gz|bz2|xz|zst))$/i;
const DOCUMENT = /\.(pdf|docx?|odt|rtf|txt|md|csv|xlsx?|ods|pptx?|png|jpe?g)$|(^|\/)readme$/i;
const BUILD_FILE = /(^|\/)((gnu)?makefile|cmakelists\.txt|pom\.xml|build\.gradle|cargo\.toml|package\.json|go\.mod)$/i;
const OTHER_ENDINGS = new Set([...OTHER_CODE.programs, ...OTHER_CODE.helpers]);

export const withoutEnding = (path: string): string => path.replace(/(?<=[^/])\.[^./]+$/, '');

export const isZip = (name: string): boolean => /.\.zip$/i.test(name);

const isTar = (name: string): boolean => /.\.(tar|tgz|tar\.gz)$/i.test(name);

export const canBeOpened = (name: string): boolean => isZip(name) || isTar(name);

/** A single compressed file, such as data.gz, counts too, as the work may be inside it. */
export const isArchive = (name: string): boolean => ARCHIVE.test(name);

export const withoutArchiveEnding = (name: string): string => name.replace(ARCHIVE, '');

export const isBuildFile = (path: string): boolean => BUILD_FILE.test(path);

/** Code in any language, a header or a build file. */
export const isSource = (path: string): boolean =>
  languageOf(path) !== undefined || OTHER_ENDINGS.has(endingOf(path)) || isBuildFile(path);

/** Whether a file is source code other than a build file. */
export const isCode = ({ path }: { path: string }): boolean => isSource(path) && !isBuildFile(path);

/** Whether a file is assembly, TypeScript or a notebook, beside code of the same name. One was made from the other. */
export const isTwin = (path: string, files: readonly { path: string }[]): boolean =>
  /^(?:s|ts|ipynb)$/.test(endingOf(path)) &&
  files.some((each) => each.path !== path && languageOf(each.path) && withoutEnding(each.path) === withoutEnding(path));

/** Whether a file is for people to read, and so is no sign of a program. */
export const isDocument = (path: string): boolean => DOCUMENT.test(path) && !isBuildFile(path);

export const isEmptyFolder = ({ path }: { path: string }): boolean => path.endsWith('/');
