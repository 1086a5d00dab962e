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
