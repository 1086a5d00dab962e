import { randomInt } from 'node:crypto';
import { EXIT, inform, print } from '../text/console';
import { UserError } from '../errors';
import { combat } from '../games/combat/game';
import type { Game, Setup } from '../games/game';
import { platformer } from '../games/platformer/game';
import { splitActions } from '../replay/log';
import { createLogFile, createNumberedLogFile, replayFile } from '../replay/log-file';
import { Recording } from '../replay/recording';
import { describeVerdict, verdictOf } from '../replay/verdict';
import { visible } from '../text/visible';
import { shellWord } from '../text/words';
import { requireTerminal } from './full-screen';
import { playCombat } from './play-combat';
import { PLATFORMER_SIZE, playPlatformer } from './play-platformer';
import { exitCodeFor, type StopSignal } from './signals';

export interface PlayOptions {
  seed?: number;
  record?: string;
  force?: boolean;
  actions?: string;
  level?: number;
}

/** Lets a person play until the game ends or they leave, and gives the signal that stopped it, if one did. */
type Session<State, Event> = (recording: Recording<State, Event>) => Promise<StopSignal | undefined>;

function setupFor(game: Game, { seed = randomInt(2 ** 32), level, actions }: PlayOptions): Setup {
  const setup = { seed, level, actions: actions === undefined ? undefined : splitActions(actions) };
  for (const name of ['level', 'actions'] as const) {
    if (setup[name] && !game.settings.includes(name)) throw new UserError(`${game.name} has no --${name}`);
  }
  const fault = game.setupFault?.(setup);
  if (fault) throw new UserError(`--${fault.setting}: ${fault.reason}`);
  return setup;
}

async function record<State, Event>(
  game: Game<State, Event>,
  setup: Setup,
  options: PlayOptions,
  session: Session<State, Event>,
): Promise<number> {
  const file =
    options.record === undefined
      ? createNumberedLogFile(`${game.name}-${setup.seed}`)
      : createLogFile(options.record, options.force ?? false);
  inform(`Recording to ${file.path} (seed ${setup.seed}).`);
  const recording = new Recording(game, setup, file.write);
  const signal = await session(recording);
  recording.finish();
  file.close();

  print(game.closing(recording.state).join('\n'));
  if (recording.steps === game.maxSteps) inform(`A log holds at most ${game.maxSteps} ${game.stepName}s.`);
  // Read back from the disk, so that a bad log is found while the player is still here.
  const replay = replayFile(file.path);
  const argument = shellWord(file.path.startsWith('-') ? `./${file.path}` : file.path);
  print(`\n${describeVerdict(replay)}`);
  print(visible(`The log is in ${file.path}. Replay it with: grade replay ${argument}`));
  if (verdictOf(replay) !== 'verified') return EXIT.failed;
  return signal ? exitCodeFor(signal) : EXIT.passed;
}

/** Runs `grade play`, and gives its exit code. */
export function play(name: 'combat' | 'platformer', options: PlayOptions): Promise<number> {
  if (name === 'combat') return record(combat, setupFor(combat, options), options, playCombat);
  const setup = setupFor(platformer, options);
  requireTerminal('the platformer', PLATFORMER_SIZE, 'without one, write a log and run "grade replay" on it');
  return record(platformer, setup, options, playPlatformer);
}
