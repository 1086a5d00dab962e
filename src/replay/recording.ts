import { type Game, type Setup, UNFINISHED } from '../games/game';
import { checkpointColumns, checkpointOf, describeEnd, FORMAT_VERSION } from './log';

/** A game in play, and its log. `write` is only ever given whole lines. */
export class Recording<State = unknown, Event = unknown> {
  readonly state: State;
  steps = 0;
  /** The latest tick, held back for one step because it needs a checkpoint if it turns out to be the last. */
  private unwritten: { input: string | undefined } | undefined;

  constructor(
    readonly game: Game<State, Event>,
    setup: Setup,
    private readonly write: (lines: string) => void,
  ) {
    this.state = game.start(setup);
    const { seed, level, actions } = setup;
    const settings = { game: game.name, format: FORMAT_VERSION, rules: game.rulesVersion, seed, level };
    const lines = Object.entries({ ...settings, actions: actions?.join(' ') })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `# ${name}: ${value}\n`);
    write(`${lines.join('')}${[game.stepName, 'input', ...checkpointColumns(game)].join()}\n`);
  }

  get isOver(): boolean {
    return this.game.outcome(this.state) !== UNFINISHED || this.steps >= this.game.maxSteps;
  }

  /** Plays an input that the game does not refuse. */
  step(input: string | undefined): Event[] {
    const { game } = this;
    const held = this.unwritten?.input;
    const noCheckpoint = checkpointColumns(game).map(() => '');
    if (held !== undefined) this.writeRow(held, noCheckpoint);
    const events = game.step(this.state, input);
    this.steps++;
    this.unwritten = { input };
    if (this.steps % (game.ticksPerSecond ?? 1) === 0) this.writeCheckpoint();
    return events;
  }

  finish(): void {
    this.writeCheckpoint();
    this.write(`# end: ${describeEnd(this.game, this.game.outcome(this.state), this.steps)}\n`);
  }

  private writeCheckpoint(): void {
    if (this.unwritten) this.writeRow(this.unwritten.input, Object.values(checkpointOf(this.game, this.state)));
    this.unwritten = undefined;
  }

  private writeRow(input: string | undefined, checkpoint: (number | string)[]): void {
    this.write(`${[this.steps, input, ...checkpoint].join()}\n`);
  }
}
