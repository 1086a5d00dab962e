// Stack traces of each language, read into the lines that are the student's own.
import { posix } from 'node:path';
import { compiledPathOf, JAVA } from '../../execution/languages/java';
import { fileNamed, placeIn, WORKING_FOLDER } from '../../execution/languages/places';
import { Source } from '../../execution/languages/source';
import type { Finding } from '../../model/findings';
import type { ProgramFile } from '../../model/program';
import { shorten } from '../../text/visible';

export interface Frame {
  file: ProgramFile;
  line: number;
}

type Sources = readonly ProgramFile[];
type FrameReader = (row: string, sources: Sources) => Frame | undefined;

const LONGEST_ROW = 2000;

export const rowsOf = (stderr: Buffer): string[] =>
  stderr
    .toString()
    .split(/\r?\n/)
    .map((row) => row.slice(0, LONGEST_ROW));

export function frameAt(path: string | undefined, line: string | undefined, sources: Sources): Frame | undefined {
  const file = path === undefined ? undefined : fileNamed(path, sources);
  return file && Number(line) > 0 ? { file, line: Number(line) } : undefined;
}

/** `#1 PATH:LINE`, or by default `#1 0x5555 in FUNCTION PATH:LINE:COLUMN`, where both may hold spaces. */
export const nativeFrame: FrameReader = (row, sources) => {
  const [, where = '', line] = /^\s+#\d+ (.+?):(\d+)(?::\d+)?$/.exec(row) ?? [];
  const pathStart = where.includes(' /') ? where.indexOf(' /') : where.lastIndexOf(' ');
  return frameAt(where.startsWith('0x') ? where.slice(pathStart + 1) : where, line, sources);
};

export const pythonFrame: FrameReader = (row, sources) => {
  const [, path, line] = /^ {2}File "(.+)", line (\d+)/.exec(row) ?? [];
  // A fault handler writes what is not ASCII as escapes.
  const unescaped = path?.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4}))/g, (_, byte?: string, unit?: string) =>
    String.fromCharCode(parseInt(byte ?? unit!, 16)),
  );
  return frameAt(path, line, sources) ?? frameAt(unescaped, line, sources);
};

/** A frame names only the file that was compiled. One of the JDK's own has its module and a `/` before it. */
export const javaFrame: FrameReader = (row, sources) => {
  const [, name, line] = /^\s+at (?!java\.|jdk\.|sun\.)[^/(\s]+\(([^():]+):(\d+)\)/.exec(row) ?? [];
  if (name === undefined) return undefined;
  const java = sources.filter(({ path }) => JAVA.files.test(path));
  const file =
    java.find(({ path }) => posix.basename(path) === name) ??
    java.find((each) => posix.basename(compiledPathOf(new Source(each, JAVA))) === name);
  return file && { file, line: Number(line) };
};

/** `at FUNCTION (PATH:LINE:COLUMN)`, or `PATH:LINE` above the line that Node quotes. A module's path is a URL. */
export const nodeFrame: FrameReader = (row, sources) => {
  const [, url, path = '', line] =
    /^(?:\s+at (?:[^(/]*\(|async )?)?(file:\/\/)?((?:\w:)?[/\\].+?):(\d+)(?::\d+\)?)?(?: \{)?$/.exec(row) ?? [];
  try {
    return frameAt(url ? decodeURIComponent(path) : path, line, sources);
  } catch {
    return undefined;
  }
};

export const framesIn = (rows: string[], read: FrameReader, sources: Sources): Frame[] =>
  rows.flatMap((row) => read(row, sources) ?? []);

/** The rows at the start that pass a test. */
export function leading(rows: string[], test: (row: string) => boolean): string[] {
  const end = rows.findIndex((row) => !test(row));
  return end < 0 ? rows : rows.slice(0, end);
}

/** In endless recursion the innermost frame is wherever the stack ran out, and the commonest is the call to blame. */
export function commonest(frames: Frame[]): Frame | undefined {
  const timesOf = (frame: Frame): number =>
    frames.filter(({ file, line }) => file === frame.file && line === frame.line).length;
  return frames.slice(0, 50).sort((a, b) => timesOf(b) - timesOf(a) || a.line - b.line)[0];
}

/** A program's own words, without what differs from run to run. */
export function withoutAddresses(text: string): string {
  const temporary = new RegExp(`(?:file://)?(?:/[^/\\s'"]+){0,20}${WORKING_FOLDER}`, 'g');
  return shorten(text.replace(temporary, '').replace(/ at 0x[\da-f]+|\b0x[\da-f]{8,}/g, ''), 300);
}

/** `deed` is what the line does in every case with this fault, and `particulars` what it did in this one. */
export function findingAt(kind: Finding['kind'], frame: Frame | undefined, deed: string, particulars = ''): Finding {
  const title = `${frame ? `${frame.file.path}:${frame.line}` : 'the program'} ${deed}`;
  return {
    kind,
    text: title + particulars,
    cause: title,
    ...(particulars !== '' && { title }),
    ...(frame && { place: placeIn(frame.file, frame.line) }),
  };
}
