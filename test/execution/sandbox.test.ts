import { spawnSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { findProgram } from '../../src/execution/process/programs';
import { byId, inFolder } from '../support/dragon';
import { eventually, isSleeping, markedSeconds, startGrade } from '../support/processes';
import { environment, GRADE, project } from '../support/project';
import { gradeSubmission, keyCase, keySolution } from '../support/submissions';
import { describeWith } from '../support/tools';

/** A student whose shell script prints "yes" if `test` succeeds, and a case that expects "no". */
function attempt(test, { args = [], files = {}, env = {} } = {}) {
  const folder = project({
    'cases/suite.json': { run: 'bash try.sh' },
    'cases/a.in': '',
    'cases/a.out': 'no\n',
    'class/other/try.sh': 'echo no',
    'home/secret': 's',
    ...files,
  });
  chmodSync(folder.root, 0o755);
  folder.write({
    'class/me/try.sh': `if (${test.replaceAll('ROOT', folder.root)}) >/dev/null 2>&1; then echo yes; else echo no; fi`,
  });
  folder.grade(['cases', '--class', 'class', ...args.map((arg) => arg.replace('ROOT', folder.root))], {
    env: { HOME: folder.path('home'), TOKEN: 'secret', ...env },
  });
  const [me, other] = folder.results().subjects;
  expect(other.score).toBe(other.maxScore);
  return { ...me.cases[0], cases: byId(me), succeeded: me.cases[0].verdict === 'wrong-output' };
}

describeWith('g++', 'bubblewrap')('in the sandbox', () => {
  test.each([
    ['read the home folder', 'cat ROOT/home/secret'],
    ['write outside its scratch folder', 'touch ROOT/written'],
  ])('a program cannot %s, though it can without the sandbox', (_, test) => {
    expect(attempt(test).verdict).toBe('pass');
    expect(attempt(test, { args: ['--no-sandbox'] }).succeeded).toBe(true);
  });

  test.each([
    ['an expected output', 'cases/a.out'],
    ["another student's work", 'class/other/try.sh'],
    ["the teacher's solution", 'answer/try.sh'],
  ])('a program cannot read %s, even inside a folder that is shown', (_, path) => {
    const files = { 'cases/suite.json': { run: 'bash try.sh', solution: '../answer' }, 'answer/try.sh': 'echo no' };
    const test = `! cat ROOT/cases-notes || cat ROOT/${path}`;
    const args = ['--sandbox-allow', 'ROOT'];
    expect(attempt(test, { args, files: { ...files, 'cases-notes': '' } }).verdict).toBe('pass');
  });

  test('a program cannot reach a server on this machine', async () => {
    const server = createServer((socket) => socket.on('error', () => undefined).end());
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const connect = `exec 3<>/dev/tcp/127.0.0.1/${server.address().port}`;
    const outcomes = [attempt(connect).succeeded, attempt(connect, { args: ['--no-sandbox'] }).succeeded];
    server.close();
    expect(outcomes).toEqual([false, true]);
  });

  test("a program sees none of the grader's variables, and is not root", () => {
    expect(attempt('[ -n "$TOKEN" ] || [ "$(id -u)" = 0 ]').verdict).toBe('pass');
  });

  test.each(['', '--no-sandbox'])("a program gets no file that the grader's caller left open %s", (flag) => {
    const folder = project({ 'cases/a.in': '', 'cases/a.out': 'ran\n', 'me/try.sh': 'echo leak >&200; echo ran' });
    const script = `"$@" cases --submission me --exec "bash try.sh" ${flag} 200>log`;
    const options = { cwd: folder.root, env: environment() };
    const { status } = spawnSync('bash', ['-c', script, 'bash', process.execPath, GRADE], options);
    expect([status, folder.read('log')]).toEqual([0, '']);
  });

  test('the scratch folder can be written, up to its size', () => {
    expect(attempt('echo x >file && mktemp').succeeded).toBe(true);
    expect(attempt('for f in a b c; do head -c 30000000 /dev/zero >$f || exit 1; done').verdict).toBe('pass');
  });

  test('a case finds nothing that an earlier one left', () => {
    const files = { 'cases/b.in': 'b', 'cases/b.out': 'no\n' };
    const { cases } = attempt('ls /tmp/left || { mkdir -p /tmp/left/deep; chmod 0 /tmp/left/deep /tmp/left; false; }', {
      files,
      args: ['--jobs', '1'],
    });
    expect([cases.a.verdict, cases.b.verdict]).toEqual(['pass', 'pass']);
  });

  test('a program cannot stop its supervisor or write to its pipes', () => {
    // Should the sandbox be broken, the parent could be any process, or 0 for our whole group. Nothing is sent then.
    const unlessOurs = '[ "$(cat /proc/$PPID/comm)" = supervisor ] || exit 0';
    expect(attempt(`${unlessOurs}; kill -KILL $PPID; kill -TERM $PPID; echo >/proc/$PPID/fd/1`).verdict).toBe('pass');
  });

  test('what a hidden case leaves in its sandbox never reaches a visible one', () => {
    const findsOrLeavesQueue = '[ $(wc -l </proc/sysvipc/msg) -gt 1 ] || { ipcmk -Q; false; }';
    const secondFindsIt = (hidden) => {
      const suite = { run: 'bash try.sh', cases: { a: { hidden } } };
      const files = { 'cases/suite.json': suite, 'cases/b.in': 'b', 'cases/b.out': 'no\n' };
      // The two scripts differ, so that the second is not answered from the cache.
      const { cases } = attempt(`: ${hidden}; ${findsOrLeavesQueue}`, { files, args: ['--jobs', '1'] });
      return [cases.a.verdict, cases.b.verdict].includes('wrong-output');
    };
    expect([secondFindsIt(false), secondFindsIt(true)]).toEqual([true, false]);
  });

  test('the compiler cannot read an expected output either', () => {
    const folder = project({ ...keyCase('key'), 'cases/suite.json': { rules: { includes: false } } });
    folder.write(inFolder('mine', keySolution('', `#include "${folder.path('cases/key_output.txt')}"`)));
    folder.grade(['cases', '--submission', 'mine']);
    expect(folder.results().subjects[0].problems[0]).toContain('No such file');
  });

  test('--sandbox-allow shows a folder, but not the cases or the class inside it', () => {
    const args = ['--sandbox-allow', 'ROOT/shared'];
    const files = {
      'shared/data': '',
      'shared/cases/suite.json': { run: 'bash try.sh' },
      'shared/cases/z.in': '',
      'shared/cases/z.out': 'no\n',
    };
    expect(attempt('cat ROOT/shared/data', { args, files }).succeeded).toBe(true);
    expect(attempt('cat ROOT/shared/cases/z.out', { args: [...args, 'shared/cases'], files }).verdict).toBe('pass');
  });

  test('a script among the cases that the suite names stops the run, and works without the sandbox', () => {
    const { grade, write, path } = project({
      'cases/a.in': '',
      'cases/a.out': '3',
      'cases/drive.sh': 'echo 3',
      'mine/a.sh': '',
    });
    write({ 'cases/suite.json': { run: `sh ${path('cases/drive.sh')}` } });
    const args = ['cases', '--submission', 'mine'];
    expect(grade(args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('drive.sh, which programs cannot see'),
    });
    expect(grade([...args, '--no-sandbox']).code).toBe(0);
  });

  test('no process outlives a grader that is killed', async () => {
    const seconds = markedSeconds();
    const { root, path } = project({
      'cases/a.in': '',
      'cases/a.out': '',
      'mine/go.sh': `setsid sleep ${seconds} & wait`,
      'tmp/.keep': '',
    });
    const { child } = startGrade(root, ['cases', '--submission', 'mine', '--exec', 'sh go.sh', '--time-limit', '30'], {
      TMPDIR: path('tmp'),
    });
    expect(await eventually(() => isSleeping(seconds))).toBe(true);
    child.kill('SIGKILL');
    expect(await eventually(() => !isSleeping(seconds))).toBe(true);
  });
});

describeWith('g++')('without bubblewrap', () => {
  function withoutIt() {
    const { path, write } = project();
    write({ 'bin/.keep': '' });
    for (const tool of ['g++', 'as', 'ld', 'ld.gold'])
      if (findProgram(tool)) symlinkSync(findProgram(tool), path(`bin/${tool}`));
    return { env: { PATH: path('bin') } };
  }

  test('--submission warns and goes on', () => {
    expect(gradeSubmission(keySolution(), {}, [], withoutIt())).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('bubblewrap is not installed'),
    });
  });

  test('--class refuses, unless given --no-sandbox', () => {
    const { grade } = project({
      ...keyCase('key'),
      ...inFolder('class/a', keySolution()),
      ...inFolder('class/b', keySolution()),
    });
    expect(grade(['cases', '--class', 'class'], withoutIt())).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--no-sandbox'),
    });
    expect(grade(['cases', '--class', 'class', '--no-sandbox'], withoutIt())).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('mean mark 1'),
    });
  });
});
