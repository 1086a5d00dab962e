import { judgeText } from '../compare';
import type { Method } from '../method';

/** Compares stdout with the expected output. */
export const byOutput: Method = {
  appliesTo: ({ expected }) => expected !== undefined,
  judge: ({ expected, settings }, { stdout }) => judgeText(expected!, stdout, settings.compare),
};
