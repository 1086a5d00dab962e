import type { TaskName } from '../../games/dragon/task';
import type { Starter } from '../assignment';
import { caseFiles } from './formats/write-case';
import { generateCases } from './generation/generate';

const STARTER_CASES = 16;
const COURSE_MARKS: Record<TaskName, number> = {
  readFile: 3,
  findKthStrongestDragon: 1,
  compatibilityCheck: 1,
  buddyMatching: 1,
  computeChallengeTime: 1,
  fighterDamage: 1,
  findHeritageLocation: 0.5,
  findKeyLocation: 0.5,
  totalTime: 1,
};

export function starterSuite(): Starter {
  const files = [...generateCases({ seed: 0, count: STARTER_CASES, readings: {} })].flatMap(
    ({ task, output, aim }, index) =>
      Object.entries(caseFiles(`starter-${index + 1}`, task, output, aim?.rule)).map(
        ([name, content]) => [`${task.task}/${name}`, content] as const,
      ),
  );
  return {
    summary: `${STARTER_CASES} dragon cases`,
    settings: { limits: { time: 2, memory: 256 }, marks: COURSE_MARKS },
    files: Object.fromEntries(files),
  };
}
