import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { environment, GRADE, project } from '../support/project';

test('--watch grades again at each save, says what changed, and outlives a faulty save', async () => {
  const { root, write } = project({
    'cases/suite.json': {
      run: 'sh go.sh',
      cases: { one: { input: '1', output: '1' }, two: { input: '2', output: '2' } },
    },
    'go.sh': 'echo 1',
  });
  const child = spawn(process.execPath, [GRADE, 'cases', '--submission', '.', '--watch', '--no-sandbox'], {
    cwd: root,
    env: environment(),
  });
  child.stdout.resume();
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  async function nextRound() {
    while (!said.includes('Watching') && child.exitCode === null) await setTimeout(20);
    const round = said;
    said = '';
    return round;
  }
  try {
    await nextRound();
    write({ 'go.sh': 'cat' });
    expect(await nextRound()).toMatch(/^Changed: go.sh\nSince the last save: the mark: 1\/2 → 2\/2; now passes two\n/);
    write({ 'cases/suite.json': '{' });
    expect(await nextRound()).toContain('error: cases/suite.json:1: not valid JSON');
  } finally {
    child.kill('SIGINT');
  }
  expect((await once(child, 'exit'))[1]).toBe('SIGINT');
});

test('--watch needs a submission', () => {
  expect(project({ 'cases/a.in': '' }).grade(['cases', '--watch'])).toMatchObject({
    code: 2,
    stderr: 'error: --watch needs --submission\n',
  });
});
