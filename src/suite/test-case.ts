import { InputError } from '../errors';
import { decodeText } from '../files/encoding';
import { MIB, readBytes } from '../files/read';
import { InvalidTask } from '../games/dragon/task';
import type { CaseFiles } from './discover';
import { type DragonInput, readDragonInput } from '../assignments/dragon/formats/input';
import type { Settings } from './settings';

export const MAX_CASE_BYTES = 64 * MIB;
const DRAGON_ENDING = /\.(?:txt|json)$/i;

/** What our own simulators make of a case. Any other program is simply handed the input. */
export type CaseKind = 'dragon' | 'log' | 'other';

/** A case with its files read. */
export class TestCase {
  readonly input: Buffer;
  /** As stored. Absent until `--update` writes it. */
  readonly expected?: Buffer;
  private parsed?: DragonInput | InputError;

  /** Throws `InputError` when a file cannot be read. */
  constructor(
    readonly files: CaseFiles,
    readonly settings: Settings,
  ) {
    this.input = readBytes(files.input, MAX_CASE_BYTES);
    if (files.hasExpected) this.expected = readBytes(files.expected, MAX_CASE_BYTES);
  }

  get kind(): CaseKind {
    if (/\.csv$/i.test(this.files.input)) return 'log';
    // A suite with its own `run` command is free to put anything in a .txt or .json file.
    const mustBeDragon = DRAGON_ENDING.test(this.files.input) && this.settings.run === undefined;
    return mustBeDragon || this.dragon ? 'dragon' : 'other';
  }

  /** The input as a dragon task. Throws `InputError` when it is not a valid one. */
  requireDragon(): DragonInput {
    const parsed = (this.parsed ??= this.parse());
    if (parsed instanceof InputError) throw parsed;
    return parsed;
  }

  /** The input as a dragon task, if it is one. */
  get dragon(): DragonInput | undefined {
    if (!DRAGON_ENDING.test(this.files.input)) return undefined;
    const parsed = (this.parsed ??= this.parse());
    return parsed instanceof InputError ? undefined : parsed;
  }

  /** What a JSON case says about itself. */
  get details(): Pick<DragonInput, 'points' | 'hidden' | 'note'> {
    return (/\.json$/i.test(this.files.input) && this.dragon) || {};
  }

  get hidden(): boolean {
    return this.details.hidden ?? this.settings.hidden;
  }

  /** Any fault of the input is told too, as `--update` would stop at it next. */
  missingOutput(): InputError {
    const fault =
      this.kind === 'dragon' && !this.dragon
        ? `. As a dragon case it is also faulty: ${(this.parsed as InputError).message}`
        : '';
    return new InputError(
      this.files.input,
      undefined,
      `it has no expected output; --update writes ${this.files.expected}${fault}`,
    );
  }

  private parse(): DragonInput | InputError {
    try {
      const input = readDragonInput(this.files.input, this.input, this.settings.dragonRules);
      // A missing roster is what code 3 tests. Where the case expects anything else, its path is mistyped.
      const isMissing = 'roster' in input.task && input.task.roster.text === undefined;
      if (!isMissing || !this.expected || /^Error code: [23]\s*$/.test(decodeText(this.expected))) return input;
      const reason = 'the roster file does not exist, and the case does not expect "Error code: 3"';
      return input.errorFor(new InvalidTask('roster', reason));
    } catch (error) {
      if (error instanceof InputError) return error;
      throw error;
    }
  }
}
