import { MAX_DRAGONS } from '../../../games/dragon/roster';
import type { Task } from '../../../games/dragon/task';
import type { Input, ProgramFile } from '../../../model/program';

export const PROGRAM = process.platform === 'win32' ? 'main.exe' : 'main';

export const isProgram = ({ path }: ProgramFile): boolean => path === PROGRAM;

const NO_BYTES = Buffer.alloc(0);

function firstNumberOf(task: Task): number {
  if ('threshold' in task) return task.threshold;
  if ('warrior' in task) return task.warrior.skill;
  return 'damage' in task ? task.damage : 0;
}

/** A task as native/dragon/driver.cpp takes it. */
export function inputFor(task: Task): Input {
  const roster = 'roster' in task ? task.roster : undefined;
  // A roster must not take the program's place in the working folder. Without `.txt` it is never opened anyway.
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
