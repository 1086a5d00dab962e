// Reads each format of stack trace that the table of languages names.
import { posix } from 'node:path';
import { type Language, languageOf } from '../../languages/table';
import type { Finding } from '../../model/findings';
import type { ProgramFile } from '../../model/program';
import {
  commonest,
  findingAt,
  type Frame,
  frameAt,
  type FrameReader,
  framesIn,
  leading,
  type OwnFiles,
  withoutAddresses,
} from './frames';

/** Frames come innermost first. */
type TraceReader = (rows: string[], sources: OwnFiles) => { error: string; frames: Frame[] } | undefined;

interface TraceFormat {
  readFrame?: FrameReader;
  readException?: TraceReader;
  /** The line before the stack that a program prints when it is warned of a limit. */
  hangHeading?: RegExp;
}

const JAVA_TYPE = /\b(?:class|enum|record|interface)\s+([\p{L}\p{N}_$]+)/gu;
const RECURSION = /^(?:RecursionError|StackOverflow|RangeError: Maximum call stack)/;
const SYNTAX = /^(?:Syntax|Indentation|Tab)Error$/;
const END_OF_INPUT = /^(?:EOFError: EOF when reading|NoSuchElementException: No line found)/;

/** `#1 PATH:LINE`, or by default `#1 0x5555 in FUNCTION PATH:LINE:COLUMN`, where both may hold spaces. */
export const nativeFrame: FrameReader = (row, sources) => {
  const [, where = '', line] = /^\s+#\d+ (.+?):(\d+)(?::\d+)?$/.exec(row) ?? [];
  const pathStart = where.includes(' /') ? where.indexOf(' /') : where.lastIndexOf(' ');
  return frameAt(where.startsWith('0x') ? where.slice(pathStart + 1) : where, line, sources);
};

const pythonFrame: FrameReader = (row, sources) => {
  const [, path, line] = /^ {2}File "(.+)", line (\d+)/.exec(row) ?? [];
  // Python's faulthandler escapes characters that are not ASCII.
  const unescaped = path?.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4}))/g, (_, byte?: string, unit?: string) =>
    String.fromCharCode(parseInt(byte ?? unit!, 16)),
  );
  return frameAt(path, line, sources) ?? frameAt(unescaped, line, sources);
};

/** A frame gives a file's name without its folder. The JDK's own frames start with a module and a `/`. */
const javaFrame: FrameReader = (row, sources) => {
  const [, name, line] = /^\s+at (?!java\.|jdk\.|sun\.)[^/(\s]+\(([^():]+):(\d+)\)/.exec(row) ?? [];
  if (name === undefined) return undefined;
  const java = sources.filter(({ path }) => languageOf(path)?.traces === 'java');
  // A file that is not named for its public class was compiled under that class's name.
  const declaresClass = ({ content }: ProgramFile): boolean =>
    [...String(content).matchAll(JAVA_TYPE)].some(([, type]) => `${type}.java` === name);
  const file = java.find(({ path }) => posix.basename(path) === name) ?? java.find(declaresClass);
  return file && { file, line: Number(line) };
};

/** `at FUNCTION (PATH:LINE:COLUMN)`, or `PATH:LINE` above the line that Node quotes. A module's path is a URL. */
const nodeFrame: FrameReader = (row, sources) => {
  const [, url, path = '', line] =
    /^(?:\s+at (?:[^(/]*\(|async )?)?(file:\/\/)?((?:\w:)?[/\\].+?):(\d+)(?::\d+\)?)?(?: \{)?$/.exec(row) ?? [];
  try {
    return frameAt(url ? decodeURIComponent(path) : path, line, sources);
  } catch {
    return undefined;
  }
};

const lastIndexOf = (rows: string[], pattern: RegExp): number => rows.map((row) => pattern.test(row)).lastIndexOf(true);

/** When tracebacks are chained, the last one ended the program. A syntax error in the main file has a frame and no heading. */
const readPython: TraceReader = (rows, sources) => {
  const lastFrame = lastIndexOf(rows, /^ {2}File ".+", line \d+/);
  const error = lastFrame < 0 ? undefined : rows.slice(lastFrame).find((row) => !row.startsWith(' '));
  if (error === undefined || !/^[\w.]+(?::|$)/.test(error)) return undefined;
  const innermostFirst = leading(rows.slice(0, lastFrame + 1).reverse(), (row) => row.startsWith(' '));
  return { error, frames: framesIn(innermostFirst, pythonFrame, sources) };
};

/** The last cause is the first thing that went wrong. After endless recursion, the heading may have been cut off. */
const readJava: TraceReader = (rows, sources) => {
  const start = lastIndexOf(rows, /Exception in thread "[^"]*" |^Caused by: /);
  if (start < 0) {
    const frames = framesIn(rows, javaFrame, sources);
    return frames.length > 200 ? { error: 'StackOverflowError', frames } : undefined;
  }
  const error = rows[start]!.replace(/^(?:.*Exception in thread "[^"]*"|Caused by:) (?:[a-z]\w*\.)*/, '');
  // Without debug names, the JVM calls a variable by its number.
  const plain = error.replace(/ because "[^"]*<local\d+>[^"]*" is null/, ' of null');
  return { error: plain, frames: framesIn(rows.slice(start), javaFrame, sources) };
};

const readNode: TraceReader = (rows, sources) => {
  const firstFrame = rows.findIndex((row) => /^ {4}at .*(?::\d+:\d+|<anonymous>)\)?(?: \{)?$/.test(row));
  const start = lastIndexOf(rows.slice(0, Math.max(0, firstFrame)), /^\w*(?:Error|Exception)\b/);
  if (start < 0) return undefined;
  // A syntax error has no frame of the student's, only the quoted line above it.
  const frames = framesIn([...rows.slice(start), ...rows.slice(0, start)], nodeFrame, sources);
  return { error: rows[start]!, frames };
};

/** `panicked at PATH:LINE:COLUMN:` with the message on the next line, or before Rust 1.73 `panicked at 'MESSAGE', PATH…`. */
const readRust: TraceReader = (rows, sources) => {
  if (rows.some((row) => /^thread '.*'.* has overflowed its stack$/.test(row)))
    return { error: 'StackOverflow', frames: [] };
  const start = rows.findIndex((row) => /^thread '.*'.* panicked at /.test(row));
  const [, quoted, path, line] = / panicked at (?:'(.*)', )?(.+):(\d+):\d+:?$/.exec(rows[start] ?? '') ?? [];
  if (path === undefined) return undefined;
  return { error: `panic: ${quoted ?? rows[start + 1] ?? ''}`, frames: [frameAt(path, line, sources) ?? []].flat() };
};

const goFrame: FrameReader = (row, sources) => {
  const [, path, line] = /^\t(.+\.go):(\d+)/.exec(row) ?? [];
  return frameAt(path, line, sources);
};

const readGo: TraceReader = (rows, sources) => {
  const start = rows.findIndex((row) => /^(?:panic|fatal error): /.test(row));
  if (start < 0 || !rows.some((row) => /^goroutine \d+ /.test(row))) return undefined;
  return {
    error: rows[start]!.replace(/^fatal error/, 'panic'),
    frames: framesIn(rows.slice(start), goFrame, sources),
  };
};

const FORMATS: Record<NonNullable<Language['traces']>, TraceFormat> = {
  native: { readFrame: nativeFrame, hangHeading: /^grade: stopped at$/ },
  python: { readFrame: pythonFrame, readException: readPython, hangHeading: /Stack \(most recent call first\):$/ },
  java: { readFrame: javaFrame, readException: readJava, hangHeading: /^"main" #\d+/ },
  node: { readFrame: nodeFrame, readException: readNode, hangHeading: /KEYBOARD_INTERRUPT: / },
  rust: { readException: readRust },
  go: { readException: readGo },
};

/** Whether a program with this format of trace can be made to say where it hangs. */
export const showsHangs = (format: keyof typeof FORMATS): boolean => FORMATS[format].hangHeading !== undefined;

/** The student's frames in the stack that a hanging program printed, innermost first. */
export function hangStackIn(rows: string[], sources: OwnFiles): Frame[] {
  return Object.values(FORMATS).flatMap(({ hangHeading, readFrame }) => {
    if (!hangHeading || !readFrame) return [];
    const start = rows.findIndex((row) => hangHeading.test(row));
    const stack = start < 0 ? [] : leading(rows.slice(start + 1), (row) => /^\s/.test(row));
    return framesIn(stack, readFrame, sources);
  });
}

/** The error that ended a program, at the student's own innermost line. */
export function exceptionIn(rows: string[], sources: readonly ProgramFile[]): Finding | undefined {
  const thrown = Object.values(FORMATS).flatMap((format) => format.readException?.(rows, sources) ?? [])[0];
  if (!thrown) return undefined;
  const { frames } = thrown;
  const error = withoutAddresses(thrown.error);
  const [name = ''] = error.split(/[: ]/);
  if (RECURSION.test(error)) return findingAt('exception', commonest(frames), `recurses too deeply (${name})`);
  if (END_OF_INPUT.test(error)) return findingAt('exception', frames[0], `reads after the input has ended (${name})`);
  const category = SYNTAX.test(name) ? 'the code has a syntax error' : undefined;
  return findingAt('exception', frames[0], `stops with ${name}`, error.slice(name.length), category);
}
