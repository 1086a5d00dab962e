import type { Task } from '../../games/dragon/task';
import { SIMPLIFICATIONS } from '../../assignments/dragon/generation/simplifications';

/** Applies every simplification that keeps `stillFails` true, until none does or `mayGoOn` says to stop. */
export async function shrink(
  start: Task,
  stillFails: (task: Task) => Promise<boolean>,
  mayGoOn: () => boolean,
): Promise<Task> {
  let task = start;
  const tried = new Set([JSON.stringify(task)]);
  for (let before: Task | undefined; before !== task && mayGoOn();) {
    before = task;
    for (const simplify of SIMPLIFICATIONS) {
      while (mayGoOn()) {
        const smaller = simplify(task);
        const key = smaller === task ? '' : JSON.stringify(smaller);
        if (key === '' || tried.has(key)) break;
        tried.add(key);
        if (!(await stillFails(smaller))) break;
        task = smaller;
      }
    }
  }
  return task;
}
