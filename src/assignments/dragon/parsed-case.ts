import { InputError } from '../../errors';
import { decodeText } from '../../files/encoding';
import type { DragonRules } from '../../games/dragon/rules';
import { InvalidTask } from '../../games/dragon/task';
import { type Readings, rulesFor } from '../../games/dragon/variants/readings';
import type { CaseSettings } from '../../model/case';
import { oncePer } from '../../once-per';
import type { TestCase } from '../../suite/test-case';
import { type DragonInput, readDragonInput } from './formats/input';

// Naming `rulesFor` outside a function would load the simulator in every command.
export const rulesOf = oncePer((readings: Readings): DragonRules => rulesFor(readings));

/** A case that caches its parsed input, since grading a class needs that once for each student. */
export type DragonCase = TestCase & { parsed?: DragonInput | InputError };

function parse({ file, input, expected, settings }: TestCase): DragonInput | InputError {
  try {
    const parsed = readDragonInput(file, input, rulesOf(settings.readings));
    // A missing roster is what code 3 tests. Where the case expects anything else, its path is mistyped.
    const isMissing = 'roster' in parsed.task && parsed.task.roster.text === undefined;
    if (!isMissing || !expected || /^Error code: [23]\s*$/.test(decodeText(expected))) return parsed;
    const reason = 'the roster file does not exist, and the case does not expect "Error code: 3"';
    return parsed.errorFor(new InvalidTask('roster', reason));
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The case's task and its simulation. Throws `InputError` when it is not a valid one. */
export function requireTask(testCase: DragonCase): DragonInput {
  const parsed = (testCase.parsed ??= parse(testCase));
  if (parsed instanceof InputError) throw parsed;
  return parsed;
}

export function taskIfValid(testCase: DragonCase): DragonInput | undefined {
  const parsed = (testCase.parsed ??= parse(testCase));
  return parsed instanceof InputError ? undefined : parsed;
}

/** The `points`, `note` and `hidden` of a case. Those in a JSON case's own file override the suite's. */
export function settingsInCase(testCase: TestCase): Partial<CaseSettings> {
  const {
    points = testCase.settings.points,
    note = testCase.settings.note,
    hidden = testCase.settings.hidden,
  } = taskIfValid(testCase) ?? {};
  return { points, note, hidden };
}
