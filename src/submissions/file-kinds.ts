// What a file is, as far as its name tells.
const ARCHIVE = /(?<=.)\.(zip|zipx|rar|7z|tgz|tar|(tar\.)?(gz|bz2|xz|zst))$/i;
const DOCUMENT = /\.(pdf|docx?|odt|rtf|txt|md|csv|xlsx?|ods|pptx?|png|jpe?g)$|(^|\/)readme$/i;
const BUILD_FILE = /(^|\/)((gnu)?makefile|cmakelists\.txt|pom\.xml|build\.gradle|cargo\.toml|package\.json|go\.mod)$/i;
const HEADER = /.\.(h|hh|hpp|hxx|inc|inl|tpp)$/i;

/** Wider than the languages that are recognised, since a suite's own commands can run any. */
const CODE_ENDINGS = new Set([
  ...['c', 'cc', 'cpp', 'cxx', 'c++', 'cu', 'cs', 'd', 'go', 'rs', 'swift', 'zig', 'nim', 'pas', 'f90', 'adb'],
  ...['java', 'kt', 'scala', 'groovy', 'clj', 'dart', 'js', 'mjs', 'cjs', 'jsx', 'ts', 'tsx'],
  ...['py', 'ipynb', 'rb', 'pl', 'php', 'lua', 'r', 'jl', 'm', 'sh', 'bash', 'awk', 'sql'],
  ...['hs', 'ml', 'fs', 'rkt', 'scm', 'lisp', 'erl', 'ex', 'exs', 's', 'asm', 'v', 'sv', 'vhd', 'l', 'y'],
]);

/** In lower case, without the dot. Empty if there is none. */
export const endingOf = (path: string): string => /[^/]\.([^./]+)$/.exec(path)?.[1]!.toLowerCase() ?? '';

export const withoutEnding = (path: string): string => path.replace(/(?<=[^/])\.[^./]+$/, '');

export const isZip = (name: string): boolean => /.\.zip$/i.test(name);

export const isTar = (name: string): boolean => /.\.(tar|tgz|tar\.gz)$/i.test(name);

export const canBeOpened = (name: string): boolean => isZip(name) || isTar(name);

/** A single packed file, such as data.gz, counts too: the work may be inside it. */
export const isArchive = (name: string): boolean => ARCHIVE.test(name);

export const withoutArchiveEnding = (name: string): string => name.replace(ARCHIVE, '');

export const isBuildFile = (path: string): boolean => BUILD_FILE.test(path);

export const isHeader = (path: string): boolean => HEADER.test(path);

/** Code, a header or a build file. */
export const isSource = (path: string): boolean =>
  CODE_ENDINGS.has(endingOf(path)) || isHeader(path) || isBuildFile(path);

/** Whether a file is for people to read, and so is no sign of a program. */
export const isDocument = (path: string): boolean => DOCUMENT.test(path) && !isBuildFile(path);

export const isEmptyFolder = ({ path }: { path: string }): boolean => path.endsWith('/');
