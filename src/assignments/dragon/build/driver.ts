// Our side of native/dragon/driver.cpp: how it is given a task, and how it says that a function is missing.
import { MAX_DRAGONS, type Task, type TaskName } from '../../../games/dragon/task';
import type { Finding } from '../../../model/findings';
import type { Input, ProgramFile, Run } from '../../../model/program';

export const PROGRAM = process.platform === 'win32' ? 'main.exe' : 'main';

export const isProgram = ({ path }: ProgramFile): boolean => path === PROGRAM;

const NO_BYTES = Buffer.alloc(0);

function firstNumberOf(task: Task): number {
  if ('threshold' in task) return task.threshold;
  if ('warrior' in task) return task.warrior.skill;
  return 'damage' in task ? task.damage : 0;
}

export function inputFor(task: Task): Input {
  const roster = 'roster' in task ? task.roster : undefined;
  // A roster file named like the program would overwrite it. Such a name lacks `.txt`, so the file is never opened.
  const isInTheWay = roster?.name === PROGRAM;
  const warriors = 'warriors' in task ? task.warriors.slice(0, MAX_DRAGONS) : [];
  return {
    bytes: NO_BYTES,
    args: [
      task.task,
      isInTheWay ? `${PROGRAM}_` : (roster?.name ?? ''),
      'warrior' in task ? task.warrior.name : '',
      String(firstNumberOf(task)),
      String('hp' in task ? task.hp : 0),
      'map' in task ? task.map.map((row) => row.join(' ')).join(' ') : '',
      ...warriors.flatMap(({ name, skill, id }) => [name, String(skill), String(id)]),
    ],
    files: roster?.text === undefined || isInTheWay ? [] : [{ path: roster.name, content: Buffer.from(roster.text) }],
  };
}

const MISSING_PART = 113;
const MARK = '\nmissing part: ';

/** When this file lies beside the program, the driver prints it in place of doing the task. */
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
