// Records the logs in testcases/platformer again. Afterwards, `grade testcases/platformer --update` writes their
// transcripts.
import { join } from 'node:path';
import { writeAtomically } from '../src/files/write';
import type { Setup } from '../src/games/game';
import type { Input, World } from '../src/games/platformer/world';
import { PACKAGE_ROOT } from '../src/package-root';
import { createScriptedPlayer, type Pilot, recordGame } from './scripted-player';

/** Plays well until `isDone`, and then follows `after`. */
function playUntil(isDone: (world: World) => boolean, after: Pilot): Pilot {
  const play = createScriptedPlayer();
  let done = false;
  return (world) => {
    done ||= isDone(world);
    return done ? after(world) : play(world);
  };
}

const quit = (): Input => 'quit';

function walkBackThenQuit({ player }: World): Input {
  if (player.y < 7) return 'down';
  return player.x > 0 ? 'left' : 'quit';
}

const CASES: Record<string, [Setup, Pilot]> = {
  'level-1-to-7': [{ seed: 1 }, playUntil(({ room }) => room === 13, quit)],
  'walk-back': [{ seed: 2 }, playUntil(({ room }) => room === 4, walkBackThenQuit)],
  'late-start': [{ seed: 3, level: 20 }, playUntil(({ room }) => room === 42, quit)],
  'stand-and-die': [{ seed: 4 }, () => undefined],
  'run-and-die': [{ seed: 5 }, () => 'right'],
};

for (const [name, [setup, pilot]] of Object.entries(CASES)) {
  const file = join(PACKAGE_ROOT, 'testcases', 'platformer', `${name}_input.csv`);
  writeAtomically(file, recordGame(setup, pilot, 10_000).text);
}
