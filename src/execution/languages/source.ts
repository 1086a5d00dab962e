import { posix } from 'node:path';
import { decodeText } from '../../files/encoding';
import type { ProgramFile } from '../../model/program';
import type { Language } from './language';

const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"?`;
const QUOTED = String.raw`'(?:[^'\\\n]|\\[^])*'?`;
const CHARACTER = String.raw`'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'`;
const SLASH_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const between = (open: string, close = open): string => `${open}[^]*?(?:${close}|$)`;
const lexer = (comment: string, ...strings: string[]): RegExp => new RegExp(`(${strings.join('|')})|${comment}`, 'g');

/** Values for `Language.commentsAndStrings`. One that is never closed still matches, which keeps the scan linear. */
export const COMMENTS_AND_STRINGS = {
  c: lexer(
    String.raw`//(?:.*\\\r?\n)+.*|${SLASH_COMMENT}`,
    between(String.raw`\bR"(\w{0,16})\(`, String.raw`\)\2"`),
    STRING,
    CHARACTER,
  ),
  java: lexer(SLASH_COMMENT, between('"""'), STRING, CHARACTER),
  javascript: lexer(SLASH_COMMENT, between('`'), STRING, QUOTED),
  python: lexer('#.*', between('"""'), between("'''"), STRING, QUOTED),
};

/** More than this is data in the shape of code, and says nothing more about where a program starts. */
const MOST_SCANNED = 1024 * 1024;

const blank = (text: string): string => text.replace(/[^\n]+/g, (part) => ' '.repeat(part.length));

/** A file in a language that we know. Its three texts have every character at the same index. */
export class Source {
  readonly path: string;
  readonly text: string;
  /** With the comments blanked. */
  readonly codeAndStrings: string;
  /** With the strings blanked too. */
  readonly code: string;

  constructor(
    file: ProgramFile,
    readonly language: Language,
    readonly isTeachers = false,
  ) {
    this.path = file.path;
    this.text = decodeText(file.content);
    const scanned = this.text.slice(0, MOST_SCANNED).replace(/\r(?!\n)/g, '\n');
    this.code = scanned.replace(language.commentsAndStrings, blank);
    this.codeAndStrings = scanned.replace(
      language.commentsAndStrings,
      (found: string, string?: string) => string ?? blank(found),
    );
  }

  get name(): string {
    return posix.basename(this.path);
  }

  get stem(): string {
    return posix.parse(this.path).name;
  }

  get folder(): string {
    return posix.dirname(this.path);
  }

  get family(): string {
    return this.language.family ?? this.language.name;
  }

  /** The path as a command's argument, which no tool takes for a flag. */
  get argument(): string {
    return /^[-@+]/.test(this.path) ? `./${this.path}` : this.path;
  }
}

/** The files that a start uses, however indirectly, after the start itself. */
export function reachedFrom(start: Source, sources: readonly Source[]): Source[] {
  const reached = new Set([start]);
  const family = sources.filter((source) => source.family === start.family);
  for (const user of reached) {
    for (const other of family) if (!reached.has(other) && user.language.uses(user, other)) reached.add(other);
  }
  return [...reached];
}

/** Works something out once for each source. */
export function perSource<T>(work: (source: Source) => T): (source: Source) => T {
  const known = new WeakMap<Source, T>();
  return (source) => {
    if (!known.has(source)) known.set(source, work(source));
    return known.get(source)!;
  };
}

/** Whether a path is named as a test of the program is, and not as the program. */
export const isTest = (path: string): boolean =>
  /(?:^|\/)(?:tests?\/|[tT]ests?(?:[_\-A-Z\d][^/]*)$)|(?:[._-](?:tests?|spec)|[a-z\d]Test(?:s|er)?)(?:\.\w+)?$/.test(
    path,
  );
