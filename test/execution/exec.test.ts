import { readdirSync } from 'node:fs';
import { Command } from '../../src/execution/process/command';
import { byId } from '../support/dragon';
import { eventually, isSleeping, markedSeconds, startGrade } from '../support/processes';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

const ONE_CASE = { 'cases/a.in': '1\n', 'cases/a.out': '1\n' };
const WITHOUT_COMPILER = { CC: 'no-such-compiler' };

function run(command, { files = {}, args = [], env = {} } = {}) {
  const folder = project({ ...ONE_CASE, ...files });
  const { code, stdout, stderr } = folder.grade(['cases', '--exec', command, ...args], { env });
  return {
    code,
    stdout,
    stderr,
    ...folder.results().subjects[0].cases[0],
    cases: byId(folder.results().subjects[0]),
    folder,
  };
}

test.each([
  ['./a.out', ['./a.out']],
  [`prog 'two words' "it's" --file={input}`, ['prog', 'two words', "it's", '--file=$(x) y']],
  [`cat "{input}" ''`, ['cat', '$(x) y', '']],
  ['cat {input} | sort', ['/bin/sh', '-c', 'grade_input=$1; shift; cat "$grade_input" | sort', 'sh', '$(x) y']],
])('the command %s keeps the file name out of its script', (text, argv) => {
  expect(new Command(text).argv('$(x) y')).toEqual(argv);
});

describe.each([
  ['with the supervisor', describeWith('g++'), {}],
  ['with no compiler', describe, WITHOUT_COMPILER],
])('--exec', (name, describeIt, env) =>
  describeIt(name, () => {
    test.each([
      'cat',
      'cat {input}',
      'cat <{input} | cat',
      'cat "{input}" && true',
      "sh -c 'cat {input}'",
      'A=1 cat {input}',
    ])('%s gets each input, whatever its name or encoding', (command) => {
      const names = ["Ann O'Neil", '$(touch hit)', '`touch hit`;"x', '-n', 'Nguyễn $& *'];
      const files = Object.fromEntries(
        names.flatMap((each) => [
          [`cases/${each}.in`, each],
          [`cases/${each}.out`, each],
        ]),
      );
      const saved = { 'cases/bom.in': Buffer.from('\uFEFFé\r\n', 'utf16le'), 'cases/bom.out': '\uFEFFé\n' };
      const { code, cases, folder } = run(command, { files: { ...files, ...saved }, env });
      expect([code, Object.keys(cases).length, folder.has('hit')]).toEqual([0, 7, false]);
    });

    test('CRLF passes by default, and under exact fails with the \\r shown', () => {
      expect(run("printf '1\\r\\n'", { env }).code).toBe(0);
      expect(run("printf '1\\r\\n'", { env, args: ['--compare', 'exact'] })).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('| 1\\r\\n'),
      });
    });

    test.each([
      ['2\\r\\n', 'lines'],
      ['\\357\\273\\2772\\r\\n', 'exact'],
    ])('after --update on %s, a plain run under %s passes', (output, mode) => {
      const args = ['cases', '--exec', `printf '${output}'`, '--compare', mode];
      const { grade } = project(ONE_CASE);
      expect([args, [...args, '--update'], args].map((each) => grade(each, { env }).code)).toEqual([1, 0, 0]);
    });

    test('--update keeps nothing from a program that crashed', () => {
      const { code, folder } = run('echo 2; exit 1', { env, args: ['--update'] });
      expect([code, folder.read('cases/a.out')]).toEqual([1, '1\n']);
    });

    test('byte FF is not byte FE', () => {
      expect(run("printf '\\377'", { env, files: { 'cases/a.out': Buffer.from([0xfe]) } })).toMatchObject({
        code: 1,
        verdict: 'wrong-output',
      });
    });

    test.each([
      ['echo 1; echo oops >&2; exit 3', 'exited with code 3'],
      ['echo 1; echo oops >&2; kill -SEGV $$', 'SIGSEGV'],
    ])('right output and then "%s" is a crash', (command, message) => {
      expect(run(command, { env })).toMatchObject({
        code: 1,
        verdict: 'crash',
        message: expect.stringContaining(message),
        stderr: 'oops',
      });
    });

    test.each(['yes | head -c 200000000', 'yes | head -c 200000000 >&2'])(
      '%s is an output-limit, with small reports',
      (command) => {
        const { verdict, folder } = run(command, { env });
        expect(verdict).toBe('output-limit');
        expect(folder.read('reports/results.json').length).toBeLessThan(50_000);
      },
    );

    test('a program need not read its input', () => {
      expect(run('echo 1', { env, files: { 'cases/a.in': 'x'.repeat(2 ** 20) } }).verdict).toBe('pass');
    });

    test('a busy loop and a sleep are told apart', () => {
      const files = { 'cases/suite.json': { limits: { time: 0.2, wall: 200 } } };
      const busy = run('i=0; while [ $i -lt 30000000 ]; do i=$((i+1)); done', { env, files });
      expect(busy).toMatchObject({ verdict: 'time-limit', message: expect.stringContaining('CPU time') });
      const asleep = run('sleep 100', { env, args: ['--time-limit', '0.1'] });
      expect(asleep).toMatchObject({ verdict: 'time-limit', message: expect.stringContaining('wall time') });
    });

    test.each([
      ['sleep SECONDS & echo 1', 'pass', '30'],
      ['sleep SECONDS & sleep 30', 'time-limit', '0.3'],
    ])('"%s" leaves no process behind', async (command, verdict, limit) => {
      const seconds = markedSeconds();
      expect(run(command.replace('SECONDS', seconds), { env, args: ['--time-limit', limit] }).verdict).toBe(verdict);
      expect(await eventually(() => !isSleeping(seconds))).toBe(true);
    });

    test('Ctrl-C leaves no process and no temporary folder behind', async () => {
      const seconds = markedSeconds();
      const { root, path } = project({ ...ONE_CASE, 'cases/a.in': '\uFEFF1', 'tmp/.keep': '' });
      const args = ['cases', '--time-limit', '30', '--exec', `sleep ${seconds} & cat {input}; wait`];
      const { child, ended } = startGrade(root, args, { ...env, TMPDIR: path('tmp') });
      expect(await eventually(() => isSleeping(seconds))).toBe(true);
      child.kill('SIGINT');
      expect(await ended).toBe('SIGINT');
      expect(await eventually(() => !isSleeping(seconds))).toBe(true);
      expect(readdirSync(path('tmp')).filter((name) => name !== 'node-compile-cache')).toEqual(['.keep']);
    });

    test('results are in the same order whatever --jobs is', () => {
      const files = Object.fromEntries(
        [3, 0, 2, 1].flatMap((tenths, at) => [
          [`cases/c${at}.in`, `0.${tenths}`],
          [`cases/c${at}.out`, at % 2 ? '' : 'x'],
        ]),
      );
      const results = (jobs) =>
        run('read t; sleep 0$t', { env, files, args: ['--jobs', jobs] }).folder.read('reports/results.json');
      expect(results('4')).toBe(results('1'));
    });
  }),
);

test('with no compiler, the run says which limits are off', () => {
  expect(run('cat', { env: WITHOUT_COMPILER }).stderr).toContain('memory and process limits are off');
});

describeWith('g++')('the supervisor', () => {
  const node = (script) => `"${process.execPath}" -e '${script}'`;

  test('limits memory', () => {
    const hog = node('Buffer.alloc(400e6, 1); console.log(1)');
    expect(run(hog)).toMatchObject({ verdict: 'memory-limit', message: 'used more than 256 MiB of memory' });
    expect(run(hog, { args: ['--memory-limit', '900'] }).verdict).toBe('pass');
  });

  test('limits processes', () => {
    const files = { 'cases/suite.json': { limits: { processes: 5 } } };
    expect(run('for i in 1 2 3 4 5 6 7 8; do sleep 100 & done; wait; echo 1', { files }).verdict).toBe('process-limit');
    expect(run('sleep 0.1 & wait; echo 1', { files }).verdict).toBe('pass');
  });

  test('ends a child that has left its session', async () => {
    const seconds = markedSeconds();
    expect(run(`setsid sleep ${seconds} & sleep 0.2; echo 1`).verdict).toBe('pass');
    expect(isSleeping(seconds)).toBe(false);
  });

  test('says that a sleeping program was asleep', () => {
    expect(run('sleep 100', { args: ['--time-limit', '0.1'] }).message).toContain('asleep or blocked');
  });

  test('counts CPU time and not wall time, so that a busy machine fails nobody', () => {
    const files = { 'cases/suite.json': { limits: { time: 0.3, wall: 200 } } };
    expect(run('sleep 0.6; echo 1', { files }).verdict).toBe('pass');
  });
});
