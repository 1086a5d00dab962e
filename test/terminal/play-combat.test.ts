import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { environment, GRADE, project } from '../support/project';

const inputsIn = (log) => log.match(/(?<=^\d+,)[^,]+/gm);
const play = (folder, input, ...options) => folder.grade(['play', 'combat', '--seed', '3', ...options], { input });

test('keys and words play the same fight, which is verified when it ends', () => {
  const folder = project();
  const { code, stdout } = play(folder, '4\np\np\n2\nd\nl\nc\n');
  play(folder, 'Item  Sleep\r\npoison\r\npoison\r\nitem bomb\r\ndodge\r\nally\r\ncapture\r\nattack');
  expect(code).toBe(0);
  expect(stdout).toContain('You captured the monster.\n\nVerified: combat, captured after 7 turns');
  expect(stdout).toContain('The log is in combat-3.csv. Replay it with: grade replay combat-3.csv');
  expect(folder.read('combat-3.csv')).toMatch(/^7,capture,23,18,0,3,x\w{8}\n# end: captured after 7 turns\n$/m);
  expect(folder.read('combat-3-2.csv')).toBe(folder.read('combat-3.csv'));
});

test('a wrong choice gets an error, and costs neither a turn nor a draw', () => {
  const folder = project();
  const { stdout } = play(folder, 'z\n\n2\n2\ni\nattack\nq\nattack\n', '--record', 'wrong.csv');
  play(folder, '2\na\n', '--record', 'clean.csv');
  expect(stdout.match(/^Invalid choice/gm)).toHaveLength(4);
  expect(stdout.slice(stdout.indexOf('Turn 2'))).not.toContain('[2] Nail Bomb');
  expect(folder.read('wrong.csv')).toBe(folder.read('clean.csv'));
});

test('a smaller menu is offered, enforced and recorded', () => {
  const folder = project();
  expect(play(folder, 'd\nh\n', '--actions', 'Attack, heal').stdout).not.toContain('Dodge');
  expect(folder.read('combat-3.csv')).toContain('# actions: attack heal\n');
  expect(inputsIn(folder.read('combat-3.csv'))).toEqual(['heal']);
});

test.each([
  [['--actions', 'heal,dodge'], '--actions: the menu must include attack'],
  [['--actions', 'attack,run'], '--actions: unknown action "run"'],
  [['--level', '2'], 'combat has no --level'],
  [['--seed', '4294967296'], 'from 0 to 4294967295'],
  [['--record', '.', '--force'], '.: cannot be written: it is not a regular file'],
])('%j is refused before a log is made', (options, message) => {
  const folder = project();
  expect(play(folder, 'a\n', ...options)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(folder.has('combat-3.csv')).toBe(false);
});

test('a file is overwritten only with --force', () => {
  const folder = project({ 'my log.csv': 'precious' });
  expect(play(folder, 'a\n', '--record', 'my log.csv').code).toBe(2);
  expect(folder.read('my log.csv')).toBe('precious');
  expect(play(folder, 'a\n', '--record', 'my log.csv', '--force').stdout).toContain("grade replay 'my log.csv'");
  expect(inputsIn(folder.read('my log.csv'))).toEqual(['attack']);
});

test.each([
  ['SIGKILL', null, 'incomplete'],
  ['SIGINT', 130, 'verified'],
  ['SIGTERM', 143, 'verified'],
])('%s loses no finished turn', async (signal, code, verdict) => {
  const folder = project();
  const child = spawn(process.execPath, [GRADE, 'play', 'combat', '--record', 'a.csv'], {
    cwd: folder.root,
    env: environment(),
  });
  child.stdin.write('a\nh\n');
  let shown = '';
  await new Promise((resolve) => child.stdout.on('data', (data) => (shown += data).includes('Turn 3.') && resolve()));
  child.kill(signal);
  expect((await once(child, 'close'))[0]).toBe(code);
  expect(JSON.parse(folder.grade(['replay', 'a.csv', '--json']).stdout)).toMatchObject({ verdict, steps: 2 });
});
