import { unpainted } from '../../src/games/game';
import { platformer } from '../../src/games/platformer/game';
import { parseLog } from '../../src/replay/parse-log';
import { Recording } from '../../src/replay/recording';
import { inputsOf, replayLog } from '../../src/replay/replay';
import { Timeline } from '../../src/replay/timeline';
import { LiveGame } from '../../src/terminal/play-platformer';
import { Viewer } from '../../src/terminal/watch';
import { record } from '../support/games';

/** Each word is a frame, holding the keys pressed in it; a dot is a frame with none. */
function run(scene, frames) {
  for (const frame of frames.split(' ')) {
    for (const key of frame.replace('.', '')) scene.press(key);
    scene.advance();
  }
}

function logOf(frames) {
  let text = '';
  const recording = new Recording(platformer, { seed: 1 }, (lines) => (text += lines));
  Object.assign(recording.state, {
    enemies: [],
    rooms: recording.state.rooms.map((room) => ({ ...room, columns: [] })),
  });
  run(new LiveGame(recording, unpainted), frames);
  recording.finish();
  return text;
}

function inputsFor(frames) {
  const { rows, end } = parseLog('log', logOf(frames));
  const KEYS = { left: 'a', right: 'd', up: 'w', down: 's', shoot: 'e', quit: 'q', undefined: '.' };
  return Array.from({ length: end.steps }, (_, n) => KEYS[rows.find(({ step }) => step === n + 1)?.input]).join(' ');
}

test.each([
  ['a tap is one step', 'd . . . d . .', 'd . . . d . .'],
  ['slow repeats give a step every tick', 'd . . . d . d . d . . .', 'd . . . d . d d d d . .'],
  ['a burst of keys leaves no backlog', `${'d'.repeat(50)} . . . .`, 'd d . . .'],
  ['turning and shooting in one tick does both', 'ae . .', 'a e .'],
  ['a new direction takes over at once', 'd d d a . .', 'd d d a . .'],
  ['a running jump keeps going', 'd d w . . . . . . .', 'd d w d d d d d . .'],
  ['a standing jump goes straight up', 'd . . . w . . .', 'd . . . w . . .'],
  ['a jump can be steered, and ended', 'w d . a . s . .', 'w d d a a s . .'],
  ['a shot just too early waits for the gun', 'e . . . e . . .', 'e . . . . . e .'],
  ['a shot much too early is dropped', 'e e . . . . . .', 'e . . . . . . .'],
  ['quitting works while paused', 'd p . q', 'd q'],
])('%s', (_, frames, expected) => {
  expect(inputsFor(frames)).toBe(expected);
});

test('a pause, and keys pressed in it, leave no mark', () => {
  expect(logOf('d . . . p . w d . . p . e .')).toBe(logOf('d . . . . . e .'));
});

describe('watching', () => {
  const { text, states } = record(platformer, { seed: 2 }, 300, (_, tick) => (tick % 5 ? 'right' : 'up'));
  const replay = replayLog(parseLog('log', text));

  test.each([
    ['plays a tick a frame', [], 10, 'Playing: tick 10 of 300, speed 1x'],
    ['pauses', ['space'], 10, 'Paused: tick 0'],
    ['steps both ways', ['.', '.', '.', ','], 10, 'Paused: tick 2'],
    ['speeds up', ['+', '+'], 10, 'Playing: tick 40 of 300, speed 4x'],
    ['slows down', ['-'], 10, 'Playing: tick 5 of 300, speed 0.5x'],
    ['seeks both ways', ['right', 'right', 'left'], 1, 'Playing: tick 101'],
    ['jumps by tenths', ['end', '3'], 0, 'Playing: tick 90'],
    ['stops at the start', ['5', 'home', 'left'], 0, 'Playing: tick 0'],
    ['stops at the end', ['end'], 10, 'The end: tick 300'],
  ])("%s, and shows that tick's screen", (_, keys, frames, status) => {
    const viewer = new Viewer(replay, new Timeline(platformer, { seed: 2 }, inputsOf(replay), 300), unpainted);
    for (const key of keys) {
      viewer.press(key);
      viewer.draw();
    }
    for (let frame = 0; frame < frames; frame++) viewer.advance();
    const rows = viewer.draw();
    expect(rows.at(-3)).toContain(status);
    expect(rows.slice(0, 14)).toEqual(platformer.draw(JSON.parse(states[/tick (\d+)/.exec(status)[1]])));
    expect(rows).toHaveLength(viewer.size.rows);
  });
});
