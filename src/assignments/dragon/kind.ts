import { decodeText } from '../../files/encoding';
import { TASK_NAMES } from '../../games/dragon/task';
import type { AssignmentKind } from '../assignment';
import { describesOwnPrograms } from '../custom/kind';
import { looksLikeDragonInput } from './formats/input';
import { settingsInCase } from './parsed-case';
import { DRAGON_INCLUDES } from './source-rules';

/** The Dragon Training System assignment. */
export const dragonKind: AssignmentKind = {
  name: 'dragon',
  claims: ({ input, isInline }, settings) =>
    !isInline && /_input\.(?:txt|json)$/i.test(input) && !describesOwnPrograms(settings),
  recognises: (file, input) => looksLikeDragonInput(file, decodeText(input.subarray(0, 64 * 1024))),
  ownSettings: { areIn: ({ input }) => /\.json$/i.test(input), of: settingsInCase },
  buildsSubmissions: true,
  includes: DRAGON_INCLUDES,
  topics: TASK_NAMES,
  rightSubmission: 'examples/class/right',
  open: async (settings, runContext) => (await import('./assignment')).dragonAssignment(settings, runContext),
  mistakes: async () => (await import('./row')).MISTAKE_VARIANTS,
  restoreRow: async (...given) => (await import('./row')).restoreRow(...given),
  simulation: {
    takes: () => true,
    of: async (file, showsTrace) => (await import('./simulation')).simulateFile(file, showsTrace),
  },
  starter: async () => (await import('./starter')).starterSuite(),
};
