import { applyChanges, type DragonRules } from '../rules';
import type { TaskName } from '../task';
import { CHALLENGE_MISTAKES } from './challenge-mistakes';
import { LANDMARK_MISTAKES } from './landmark-mistakes';
import type { Mistake } from './mistake';
import { QUEST_MISTAKES } from './quest-mistakes';
import { ROSTER_MISTAKES } from './roster-mistakes';
import { TRAINING_MISTAKES } from './training-mistakes';

/** Where two mistakes explain a student's output equally well, the earlier one is named. */
export const MISTAKES: readonly Mistake[] = [
  ...ROSTER_MISTAKES,
  ...TRAINING_MISTAKES,
  ...CHALLENGE_MISTAKES,
  ...LANDMARK_MISTAKES,
  ...QUEST_MISTAKES,
];

/** The rules that a program with these mistakes, or other readings, follows on a task. */
export function rulesWith(
  rules: DragonRules,
  variants: readonly Pick<Mistake, 'tasks' | 'change'>[],
  task: TaskName,
): DragonRules {
  return applyChanges(
    rules,
    variants.flatMap((variant) => (variant.tasks.includes(task) ? [variant.change] : [])),
  );
}
