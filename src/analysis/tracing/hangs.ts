import type { Finding } from '../../model/findings';
import type { ProgramFile, Run } from '../../model/program';
import { findingAt, type Frame, framesIn, javaFrame, leading, nativeFrame, nodeFrame, pythonFrame } from './frames';
import { loopsAround } from './loops';

/** How each language begins the stack that it prints when warned, innermost frame first. */
const STACKS = [
  { heading: /^grade: stopped at$/, read: nativeFrame },
  { heading: /Stack \(most recent call first\):$/, read: pythonFrame },
  { heading: /^"main" #\d+/, read: javaFrame },
  { heading: /KEYBOARD_INTERRUPT: /, read: nodeFrame },
];
const MOST_FRAMES = 20;

function stackIn(rows: string[], sources: readonly ProgramFile[]): Frame[] {
  return STACKS.flatMap(({ heading, read }) => {
    const start = rows.findIndex((row) => heading.test(row));
    return start < 0
      ? []
      : framesIn(
          leading(rows.slice(start + 1), (row) => /^\s/.test(row)),
          read,
          sources,
        );
  });
}

/** Where a program was when it was warned that it had passed its limit on time or output. */
export function hangIn(rows: string[], run: Run, sources: readonly ProgramFile[]): Finding | undefined {
  const frames = stackIn(rows, sources).slice(0, MOST_FRAMES);
  const loops = frames.flatMap(loopsAround);
  // The very line differs from run to run, and the loop that holds it does not.
  const loop = loops.find(({ isCounted }) => !isCounted) ?? loops.at(-1);
  const place = loop ?? frames[0];
  if (rows.includes('grade: reading after the end of the input')) {
    return findingAt('hang', place, 'keeps reading after the input has ended');
  }
  if (rows.includes('grade: reading after a failed read')) {
    return findingAt(
      'hang',
      place,
      'keeps reading after a read has failed, as one does on a word where a number is wanted',
    );
  }
  if (!place) return undefined;
  if (run.ending === 'wall' && run.wasBusy === false)
    return findingAt('hang', frames[0], 'was waiting when time ran out');
  const when = run.ending === 'output' ? 'when the program had printed too much' : 'when time ran out';
  return findingAt('hang', place, `was still ${loop ? 'looping' : 'running'} ${when}`);
}
