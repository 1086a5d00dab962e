// How a half-finished program tells that it cannot do a task. The other side is in native/dragon/driver.cpp.
import type { TaskName } from '../../../games/dragon/task';
import type { Finding } from '../../../model/findings';
import type { ProgramFile, Run } from '../../../model/program';

const MISSING_PART = 113;
const MARK = '\nmissing part: ';

/** Goes beside the program, which then answers that task with it. */
export function refusalFile(task: TaskName, finding: Finding): ProgramFile {
  return { path: `missing-part.${task}`, content: Buffer.from(MARK + JSON.stringify(finding)) };
}

const isText = (value: unknown): value is string => typeof value === 'string';

/** Why the program could not do the task that it was given, if that is how the run ended. */
export function missingPart({ ending, code, stderr }: Run): Finding | undefined {
  const start = ending === 'exit' && code === MISSING_PART ? stderr.lastIndexOf(MARK) : -1;
  if (start < 0) return undefined;
  try {
    // The student's own code could have printed this, so nothing in it is taken on trust.
    const { text, cause, title, place } = JSON.parse(stderr.toString('utf8', start + MARK.length)) as Finding;
    if (![text, cause, title].every(isText)) return undefined;
    const finding: Finding = { kind: 'missing', text, cause, title };
    if (!place) return finding;
    const { file, line, source } = place;
    const isPlace = isText(file) && Number.isSafeInteger(line) && line > 0 && isText(source);
    return isPlace ? { ...finding, place: { file, line, source } } : undefined;
  } catch {
    return undefined;
  }
}
