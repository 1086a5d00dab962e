// A log's header row, the steps below it and its end mark.
import { InputError } from '../errors';
import type { Game } from '../games/game';
import { findSchemaFault } from '../schemas/check';
import { quote } from '../text/visible';
import { listOf } from '../text/words';
import { type Checkpoint, checkpointColumns, type EndMark, HASH_COLUMN, type LogRow, normalise } from './log';
import { isComment } from './log-lines';
import { isSettingName, splitSetting, toNumber } from './log-settings';

export const END_MARK = /^([a-z]+) after (\d{1,9}) (?:turn|tick)s?$/;

export class RowReader {
  readonly rows: LogRow[] = [];
  readonly warnings: string[] = [];
  end: EndMark | undefined;
  /** Where the step and the input are, and how many columns there are. */
  private stepAt = -1;
  private inputAt = -1;
  private width = 0;
  private checkpointAt: [column: string, index: number][] = [];
  private hasHashes = false;
  private lastStep = 0;

  constructor(
    private readonly file: string,
    private readonly game: Game,
  ) {}

  read(cells: string[], line: number): void {
    if (this.width === 0) return this.readHeader(cells, line);
    const first = cells[0] ?? '';
    // Nearly every line starts with a digit, and needs no closer look.
    if (!(first >= '0' && first < ':')) {
      const text = cells.join().replace(/^[\s,]+/, '');
      if (text === '') return;
      if (isComment(text)) return this.readComment(text, line);
    }
    this.readRow(cells, line);
  }

  private damaged(line: number, reason: string): InputError {
    return new InputError(this.file, line, `damaged log: ${reason}`);
  }

  private readHeader(cells: string[], line: number): void {
    const { stepName, name: gameName } = this.game;
    const known = [stepName, 'input', ...checkpointColumns(this.game)];
    const names = cells.map((cell) => cell.toLowerCase().replace(/[\s_-]/g, ''));
    const indexOf = (column: string): number => names.indexOf(column.toLowerCase());
    this.stepAt = indexOf(stepName);
    this.inputAt = indexOf('input');
    if (this.stepAt < 0 || this.inputAt < 0) {
      throw new InputError(this.file, line, `a ${gameName} log's header row starts "${stepName},input"`);
    }
    names.forEach((name, index) => {
      if (name === '' || /^(note|comment)s?$/.test(name)) return;
      const column = quote(cells[index]!);
      if (names.indexOf(name) < index) throw this.damaged(line, `the column ${column} is given twice`);
      if (known.some((other) => other.toLowerCase() === name)) return;
      this.warnings.push(`${this.file}:${line}: the column ${column} is ignored; expected ${listOf(known, 'or')}`);
    });
    this.width = cells.length;
    this.checkpointAt = checkpointColumns(this.game).flatMap((column): [string, number][] =>
      indexOf(column) < 0 ? [] : [[column, indexOf(column)]],
    );
    this.hasHashes = indexOf(HASH_COLUMN) >= 0;
  }

  private readComment(text: string, line: number): void {
    const { name = '', value = '' } = splitSetting(text) ?? {};
    if (isSettingName(name)) throw new InputError(this.file, line, `"# ${name}:" must come before the header row`);
    if (name !== 'end') return;
    const { outcomes, stepName } = this.game;
    const [, outcome = '', steps] = END_MARK.exec(value) ?? [];
    if (this.end) throw this.damaged(line, `a second end mark follows the one on line ${this.end.line}`);
    if (!outcomes.includes(outcome)) {
      const expected = `${listOf(outcomes, 'or')}, then "after N ${stepName}s"`;
      throw this.damaged(line, `the end mark is ${quote(value)}; expected ${expected}`);
    }
    this.end = { line, outcome, steps: Number(steps) };
    if (this.end.steps !== this.lastStep) {
      throw this.damaged(line, `the end mark is for ${stepName} ${steps}, but the rows stop at ${this.lastStep}`);
    }
  }

  private readRow(cells: string[], line: number): void {
    if (cells.length > this.width && cells.slice(this.width).join('').trim() !== '') {
      throw this.damaged(line, `the row has ${cells.length} cells, but the header row has ${this.width}`);
    }
    const step = this.readStep(cells[this.stepAt] ?? '', line);
    const input = this.readInput(cells[this.inputAt] ?? '', line);
    const checkpoint = cells.length > 2 ? this.readCheckpoint(cells, line) : undefined;
    // Inputs added below a finished game only earn a warning, but a recording cannot go on after its end.
    if (this.end && checkpoint) throw this.damaged(line, `a checkpoint follows the end mark on line ${this.end.line}`);
    this.rows.push({ line, step, input, checkpoint });
    this.lastStep = step;
  }

  private readStep(cell: string, line: number): number {
    const { stepName, maxSteps, ticksPerSecond } = this.game;
    const step = toNumber(cell.trim());
    const next = this.lastStep + 1;
    if (typeof step === 'number' && step > maxSteps) {
      throw new InputError(this.file, line, `${stepName} ${step} is past the limit of ${maxSteps} ${stepName}s`);
    }
    if (typeof step === 'number' && (ticksPerSecond ? step >= next : step === next)) return step;
    const expected = `expected ${stepName} ${next}${ticksPerSecond ? ' or later' : ''}`;
    if (typeof step === 'number') throw this.damaged(line, `${stepName} ${step} is out of order; ${expected}`);
    throw this.damaged(line, `the ${stepName} is ${quote(step)}; ${expected}, as a whole number up to ${maxSteps}`);
  }

  private readInput(cell: string, line: number): string | undefined {
    const { inputs, ticksPerSecond } = this.game;
    let index = inputs.indexOf(cell);
    if (index < 0) index = inputs.indexOf(normalise(cell));
    if (index >= 0) return inputs[index];
    const isEmpty = cell.trim() === '';
    if (isEmpty && ticksPerSecond) return undefined;
    const fault = isEmpty ? 'the input is missing' : `unknown action ${quote(cell.trim())}`;
    throw new InputError(this.file, line, `${fault}; expected ${listOf(inputs, 'or')}`);
  }

  private readCheckpoint(cells: string[], line: number): Checkpoint | undefined {
    let checkpoint: Checkpoint | undefined;
    let missing: string | undefined;
    for (const [column, index] of this.checkpointAt) {
      const text = cells[index]?.trim();
      if (text) (checkpoint ??= {})[column] = column === HASH_COLUMN ? text.toLowerCase() : toNumber(text);
      else missing ??= column;
    }
    if (!checkpoint) return undefined;
    if (missing && this.hasHashes) throw this.damaged(line, `the checkpoint has no ${missing}`);
    const fault = findSchemaFault('game-checkpoint', checkpoint);
    if (fault) throw this.damaged(line, fault.reason);
    return checkpoint;
  }
}
