import { colorsFor, EXIT, print, warn } from '../text/console';
import { InputError } from '../errors';
import { replayFile } from '../replay/log-file';
import { inputsOf, type Replay, transcriptOf } from '../replay/replay';
import { summaryOf } from '../replay/summary';
import { Timeline } from '../replay/timeline';
import { describeVerdict } from '../replay/verdict';
import { painter } from './palette';

export interface ReplayOptions {
  json?: boolean;
  at?: number;
  watch?: boolean;
}

/** The step to show for `--at`. */
function stepToShow({ log, steps, divergence }: Replay, at: number): number {
  if (at <= steps) return at;
  const reason = `--at ${at} is past the replay's last ${log.game.stepName}, ${steps}`;
  if (!divergence) throw new InputError(log.file, undefined, reason);
  warn(`${log.file}: ${reason}, where it diverges`);
  return steps;
}

/** Runs `grade replay`, and gives its exit code. */
export async function showReplay(file: string, options: ReplayOptions): Promise<number> {
  const replay = replayFile(file);
  const { game, setup } = replay.log;
  const at = options.at === undefined ? undefined : stepToShow(replay, options.at);
  const timeline = (): Timeline => new Timeline(game, setup, inputsOf(replay), replay.steps);

  if (options.watch) {
    const { watch } = await import('./watch');
    await watch(replay, timeline(), at);
  } else if (at !== undefined) {
    const state = timeline().stateAt(at);
    if (options.json) print(JSON.stringify(summaryOf(replay, { state, steps: at }), null, 2));
    else print(game.draw(state, painter(colorsFor(process.stdout))).join('\n'));
  } else if (options.json) {
    print(JSON.stringify(summaryOf(replay), null, 2));
  } else {
    process.stdout.write(transcriptOf(replay));
  }
  replay.warnings.forEach(warn);
  if (!options.json) print(describeVerdict(replay));
  return replay.divergence ? EXIT.failed : EXIT.passed;
}
