import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { combatLog } from '../support/games';
import { eventually } from '../support/processes';
import { environment, GRADE, project } from '../support/project';
import { describeWith } from '../support/tools';

const running = [];
afterEach(() => running.splice(0).forEach((tmux) => tmux('kill-server')));

/** Runs `grade ARGS` in a terminal of its own, and then shows its exit code and whether the terminal is as it was. */
function inTerminal(args, { files, size = [80, 24], prepare = '' } = {}) {
  const folder = project({
    ...files,
    'run.sh': `trap : INT; before=$(stty -g)
      sh -c '${prepare} echo $$ > pid; exec "$0" "$@"' "${process.execPath}" "${GRADE}" ${args}
      code=$?; [ "$(stty -g)" = "$before" ] && modes=restored
      echo "exit $code, modes $modes"; sleep 60`,
  });
  const options = { cwd: folder.root, env: environment(), encoding: 'utf8' };
  const tmux = (...words) => execFileSync('tmux', ['-S', folder.path('socket'), '-f', '/dev/null', ...words], options);
  tmux('new-session', '-d', '-x', `${size[0]}`, '-y', `${size[1]}`, 'sh run.sh');
  running.push(tmux);
  const waitFor = async (pattern) => {
    const screen = () => tmux('capture-pane', '-p', '-J', '-S', '-');
    await eventually(() => pattern.test(screen()));
    expect(screen()).toMatch(pattern);
  };
  const expectRestored = async (code) => {
    await waitFor(new RegExp(`exit ${code}, modes restored`));
    expect(tmux('display', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1\n');
  };
  const replayed = () => JSON.parse(folder.grade(['replay', 'a.csv', '--json']).stdout);
  const terminate = () => {
    const pid = folder.read('pid').trim();
    // Only a process on our own terminal is signalled. An empty file would give 0, which is this test's whole group.
    expect(pid).toMatch(/^[1-9]\d*$/);
    const terminal = execFileSync('ps', ['-o', 'tty=', '-p', pid], options).trim();
    expect(`/dev/${terminal}\n`).toBe(tmux('display', '-p', '#{pane_tty}'));
    process.kill(Number(pid), 'SIGTERM');
  };
  return { folder, tmux, waitFor, expectRestored, replayed, terminate, press: (...keys) => tmux('send-keys', ...keys) };
}

const PLAY = 'play platformer --seed 1 --record a.csv';

test('with no terminal, the platformer says so and makes no log', () => {
  const folder = project();
  expect(folder.grade(PLAY.split(' '))).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a terminal') });
  expect(folder.has('a.csv')).toBe(false);
});

describeWith('tmux')('in a terminal', () => {
  test('the platformer is played in colour, paused and quit, and its log replays', async () => {
    const { tmux, press, waitFor, expectRestored, replayed } = inTerminal(PLAY);
    await waitFor(/Level 1 {2}Room 1[^]*\|S [^]*Q quit/);
    expect(tmux('capture-pane', '-p', '-e')).toContain('\x1b[34m====');
    press('Right');
    await waitFor(/\| S/);
    press('p');
    await waitFor(/PAUSED/);
    press('q');
    await expectRestored(0);
    await waitFor(/you quit[^]*Score[^]*Verified/);
    expect(replayed()).toMatchObject({ verdict: 'verified', outcome: 'quit', state: { x: 1 } });
  });

  test('a death ends on the score screen', async () => {
    const { waitFor, expectRestored } = inTerminal(`${PLAY} --level 100`);
    await expectRestored(0);
    await waitFor(/you died[^]*Score {2}0[^]*Verified/);
  });

  test.each([
    ['Ctrl-C', 130, ({ press }) => press('C-c')],
    ['SIGTERM', 143, ({ terminate }) => terminate()],
  ])('%s restores the terminal and finishes the log', async (_, code, stop) => {
    const terminal = inTerminal(PLAY);
    await terminal.waitFor(/Q quit/);
    stop(terminal);
    await terminal.expectRestored(code);
    expect(terminal.replayed()).toMatchObject({ verdict: 'verified', outcome: 'unfinished' });
  });

  test('an error restores the terminal, and what was written still replays', async () => {
    const terminal = inTerminal(PLAY, { prepare: 'trap "" XFSZ; ulimit -f 1;' });
    await terminal.waitFor(/Q quit/);
    for (let step = 0; step < 400 && terminal.folder.read('a.csv').length < 512; step++) {
      terminal.press('Right');
      await sleep(30);
    }
    await terminal.expectRestored(2);
    await terminal.waitFor(/error: a.csv: cannot be written/);
    expect(terminal.replayed().verdict).toBe('incomplete');
  });

  test('a terminal that is too small is refused', async () => {
    await inTerminal(PLAY, { size: [40, 10] }).waitFor(/too small: it is 40x10, and 58x16 is needed[^]*exit 2/);
  });

  test('shrinking the terminal pauses the game', async () => {
    const { tmux, waitFor } = inTerminal(PLAY);
    await waitFor(/Q quit/);
    tmux('resize-window', '-x', '40', '-y', '10');
    await waitFor(/too small/);
    tmux('resize-window', '-x', '80', '-y', '24');
    await waitFor(/Level 1[^]*PAUSED/);
  });

  test('combat takes a key, and Ctrl-C keeps the turn', async () => {
    const { press, waitFor, expectRestored, replayed } = inTerminal('play combat --record a.csv');
    await waitFor(/Your move/);
    press('a', 'Enter');
    await waitFor(/Turn 2[^]*Your move/);
    press('C-c');
    await expectRestored(130);
    expect(replayed()).toMatchObject({ verdict: 'verified', steps: 1 });
  });

  test('a fight can be watched, stepped through and left', async () => {
    const files = { 'a.csv': combatLog(3, 'item sleep', 'item bomb', 'dodge') };
    const { press, waitFor, expectRestored } = inTerminal('replay a.csv --watch --at 1', { files });
    await waitFor(/53 of 53 HP[^]*Paused: turn 1 of 3/);
    press('.');
    await waitFor(/43 of 53 HP[^]*Nail Bomb[^]*Paused: turn 2 of 3/);
    press('Home');
    await waitFor(/Welcome[^]*turn 0 of 3/);
    press('q');
    await expectRestored(0);
  });
});
