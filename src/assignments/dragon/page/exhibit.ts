import { formatCell } from '../../../games/dragon/grid';
import type { QuestRun } from '../../../games/dragon/quest';
import type { Quest } from '../../../games/dragon/task';
import type { QuestExhibit } from '../../../model/results';

/** What the page needs to draw a quest. `run` is the simulator's, under the suite's readings. */
export function questExhibitOf({ map, damage, hp }: Quest, run: QuestRun, expected: string): QuestExhibit {
  const route = /(?:\(-?\d+,-?\d+\))+/.exec(expected)?.[0] ?? '';
  // An expected file may disagree with the simulator, whose steps would then tell of another quest.
  const agrees =
    route === run.steps.map(({ cell }) => formatCell(cell)).join('') &&
    expected.includes(`time: ${run.seconds} `) &&
    new RegExp(`HP: ${run.hp}\\b`).test(expected);
  const steps = { seconds: run.steps.map((step) => step.seconds), hp: run.steps.map((step) => step.hp) };
  return { map, damage, hp, landmarks: run.landmarks, route, ...(agrees && { steps }) };
}
