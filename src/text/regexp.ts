/** A pattern that matches just this text. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&');

/** The same, but that `*` stands for any text. */
export const globToPattern = (glob: string): string => glob.split(/\*+/).map(escapeRegExp).join('.*');
