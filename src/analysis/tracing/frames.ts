// Frames of a stack trace that are in the student's own files, and findings at them.
import { fileNamed, placeIn, WORKING_FOLDER } from '../../execution/toolchain/source-lines';
import { cellPlaceOf } from '../../languages/notebook';
import type { Finding } from '../../model/findings';
import type { ProgramFile } from '../../model/program';
import { isFromNotebook } from '../../submissions/notebooks';
import { shorten } from '../../text/visible';

export interface Frame {
  file: ProgramFile;
  line: number;
}

export type OwnFiles = readonly ProgramFile[];
export type FrameReader = (row: string, sources: OwnFiles) => Frame | undefined;

const LONGEST_ROW = 2000;

export const rowsOf = (stderr: Buffer): string[] =>
  stderr
    .toString()
    .split(/\r?\n/)
    .map((row) => row.slice(0, LONGEST_ROW));

export function frameAt(path: string | undefined, line: string | undefined, sources: OwnFiles): Frame | undefined {
  const file = path === undefined ? undefined : fileNamed(path, sources);
  return file && Number(line) > 0 ? { file, line: Number(line) } : undefined;
}

export const framesIn = (rows: string[], read: FrameReader, sources: OwnFiles): Frame[] =>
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

/** Removes addresses and temporary paths, which differ from run to run. */
export function withoutAddresses(text: string): string {
  const temporary = new RegExp(`(?:file://)?(?:/[^/\\s'"]+){0,20}${WORKING_FOLDER}`, 'g');
  return shorten(text.replace(temporary, '').replace(/ at 0x[\da-f]+|\b0x[\da-f]{8,}/g, ''), 300);
}

function placeOf({ file, line }: Frame): string {
  const cell = isFromNotebook(file) ? cellPlaceOf(String(file.content), line) : undefined;
  return `${file.path}:${line}${cell ? ` (${cell})` : ''}`;
}

/**
 * `fault` describes every case with this fault, and `particulars` adds this case's values. `category` is needed where
 * the fault has a name from the student's code.
 */
export function findingAt(
  kind: Finding['kind'],
  frame: Frame | undefined,
  fault: string,
  particulars = '',
  category = `the program ${fault}`,
): Finding {
  const title = `${frame ? placeOf(frame) : 'the program'} ${fault}`;
  return {
    kind,
    text: title + particulars,
    cause: title,
    ...(particulars !== '' && { title }),
    category,
    ...(frame && { place: placeIn(frame.file, frame.line) }),
  };
}
