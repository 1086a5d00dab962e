const ARCHIVE = /(?<=.)\.(zip|zipx|rar|7z|tgz|tar|(tar\.)?(gz|bz2|xz|zst))$/i;
const DOCUMENT = /\.(pdf|docx?|odt|rtf|txt|md|csv|xlsx?|ods|pptx?|png|jpe?g)$|(^|\/)readme$/i;

export const isZip = (name: string): boolean => /.\.zip$/i.test(name);

export const isArchive = (name: string): boolean => ARCHIVE.test(name);

export const withoutArchiveEnding = (name: string): string => name.replace(ARCHIVE, '');

/** Whether a file is for people to read, and so is no sign of a program. */
export const isDocument = (path: string): boolean => DOCUMENT.test(path);
