import type { Finding } from '../../model/findings';
import type { ProgramFile } from '../../model/program';
import {
  commonest,
  findingAt,
  type Frame,
  framesIn,
  javaFrame,
  leading,
  nodeFrame,
  pythonFrame,
  withoutAddresses,
} from './frames';

/** Frames come innermost first. */
type Thrown = { error: string; frames: Frame[] } | undefined;
type TraceReader = (rows: string[], sources: readonly ProgramFile[]) => Thrown;

const RECURSION = /^(?:RecursionError|StackOverflowError|RangeError: Maximum call stack)/;
const END_OF_INPUT = /^(?:EOFError: EOF when reading|NoSuchElementException: No line found)/;

const lastIndexOf = (rows: string[], pattern: RegExp): number => rows.map((row) => pattern.test(row)).lastIndexOf(true);

/** Of chained tracebacks the last ended the program. A syntax error in the main file has a frame and no heading. */
const readPython: TraceReader = (rows, sources) => {
  const lastFrame = lastIndexOf(rows, /^ {2}File ".+", line \d+/);
  const error = lastFrame < 0 ? undefined : rows.slice(lastFrame).find((row) => !row.startsWith(' '));
  if (error === undefined || !/^[\w.]+(?::|$)/.test(error)) return undefined;
  const innermostFirst = leading(rows.slice(0, lastFrame + 1).reverse(), (row) => row.startsWith(' '));
  return { error, frames: framesIn(innermostFirst, pythonFrame, sources) };
};

/** The last cause is the first thing that went wrong. An endless recursion's frames may push its heading out. */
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

/** The error that ended a Python, Java or JavaScript program, at the student's own innermost line. */
export function exceptionIn(rows: string[], sources: readonly ProgramFile[]): Finding | undefined {
  const thrown = readPython(rows, sources) ?? readJava(rows, sources) ?? readNode(rows, sources);
  if (!thrown) return undefined;
  const { frames } = thrown;
  const error = withoutAddresses(thrown.error);
  const [name = ''] = error.split(/[: ]/);
  if (RECURSION.test(error)) return findingAt('exception', commonest(frames), `recurses too deeply (${name})`);
  if (END_OF_INPUT.test(error)) return findingAt('exception', frames[0], `reads after the input has ended (${name})`);
  return findingAt('exception', frames[0], `stops with ${name}`, error.slice(name.length));
}
