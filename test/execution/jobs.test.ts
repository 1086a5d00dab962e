import fc from 'fast-check';
import { encode, MessageReader } from '../../src/execution/process/wire';
import { describeWays, EVERY_WAY, file, LIMITS, shell, SUPERVISED } from '../support/machines';

const contents = (run) => Object.fromEntries(run.files.map(({ path, content }) => [path, content.toString()]));

describeWays(EVERY_WAY, [], ({ run, runAll, build }) => {
  test("a job's variables are its own", async () => {
    const echo = 'echo "$A $LANG"';
    const runs = await runAll([shell(echo, { env: { A: 'a=b', LANG: 'C' } }), shell(echo)]);
    expect(runs.map(({ out }) => out)).toEqual(['a=b C\n', ' C.UTF-8\n']);
  });

  test('only the wanted regular files are collected, and never through a link', async () => {
    const script = `mkdir -p all/deep some; echo 1 >all/deep/a; echo 2 >some/b; echo 3 >some/c; echo 4 >bb
      ln -s bb link; ln -s some door; ln -s /bin/sh all/sh; mkfifo all/pipe`;
    const collect = ['all/', './some/b', 'b', 'link', 'door/b', 'door/', 'missing', '../work/bb'];
    expect(contents(await run(shell(script, { collect })))).toEqual({ 'all/deep/a': '1\n', 'some/b': '2\n' });
  });

  test('a wanted file that is too large passes the output limit', async () => {
    const { ending, files } = await run(shell('truncate -s 17M big', { collect: ['big'] }));
    expect([ending, files]).toEqual(['output', []]);
  });

  test('what was printed is kept after a crash, and up to the limit', async () => {
    expect(await run(shell('echo so far; kill -SEGV $$'))).toMatchObject({ ending: 'signal', out: 'so far\n' });
    const endless = shell('yes ab | head -c 9000000', { limits: { outputBytes: 7 } });
    expect(await run(endless)).toMatchObject({ ending: 'output', out: 'ab\nab\na' });
  });

  test('stderr keeps its start and its end, and marks the cut', async () => {
    const all = Array.from({ length: 50_000 }, (_, at) => `${at + 1}\n`).join('');
    const { err } = await run(shell('seq 50000 >&2'));
    expect(err).toBe(`${all.slice(0, 16384)}\n[${all.length - 32768} bytes left out]\n${all.slice(-16384)}`);
  });

  test('a large input and output pass whole', async () => {
    const stdin = Buffer.from(Array.from({ length: 300_000 }, (_, at) => at).join());
    expect((await run(shell('cat', { stdin, limits: { outputBytes: 2 ** 22 } }))).stdout.equals(stdin)).toBe(true);
  });

  test('times, empty folders and inner links survive a build and its staging', async () => {
    const script =
      'mkdir lib made; echo x >lib/x.1; ln -s x.1 lib/x; ln -s "$PWD/lib" whole; ln -s /bin/sh out; ln -s .. up';
    const built = await build(script, [file('old', 'o', { modifiedMs: 1e12 + 500 }), file('given/')]);
    expect(contents(built)).toEqual({
      'given/': '',
      'lib/x': 'x.1',
      'lib/x.1': 'x\n',
      'made/': '',
      old: 'o',
      whole: 'lib',
    });
    const { out } = await run(shell('cat whole/x; stat -c %.1Y old; touch given/a made/b && echo ok'), {
      program: built.files,
    });
    expect(out).toBe('x\n1000000000.5\nok\n');
  });

  test('a program may change the files that it came with, and the next run finds them as they were', async () => {
    const program = [file('a', 'one', { modifiedMs: 1e12 }), file('sub/b', 'two'), file('c', 'three'), file('empty/')];
    const look = 'find . | sort; cat a sub/b c; stat -c %a c sub';
    const change = `printf ONE >a; touch -d @1000000000 a; echo >>sub/b; echo >sub/new; chmod 700 c
      rmdir empty; ln -s sub empty; echo >$HOME/left; cat a`;
    const [before, changed, after, home] = await runAll(
      [look, change, look, 'ls $HOME'].map((each) => shell(each)),
      { program },
    );
    expect(before.out).toBe('.\n./a\n./c\n./empty\n./sub\n./sub/b\nonetwothree644\n755\n');
    expect([changed.out, changed.err, after.out, home.out]).toEqual(['ONE', '', before.out, 'work\n']);
  });

  test("a job's files replace the program's, for that job alone", async () => {
    const look = 'cat data/a data/b';
    const jobs = [shell(look, { files: [file('data/a', 'new')] }), shell(look)];
    const runs = await runAll(jobs, { program: [file('data/a', 'old'), file('data/b', '!')] });
    expect(runs.map(({ out }) => out)).toEqual(['new!', 'old!']);
  });

  test('a job that wrecks its folder does the next one no harm', async () => {
    const wrecks = [`mkdir -p ${'d/'.repeat(80)}`, 'cd ..; mv work gone; ln -s gone work', 'chmod 0 . ..'];
    const runs = await runAll(
      wrecks.flatMap((wreck) => [shell(wreck), shell('ls')]),
      { program: [file('a')] },
    );
    expect(runs.map(({ out }) => out).join('')).toBe('a\na\na\n');
  });

  test('the stack is as large as the memory limit', async () => {
    expect((await run(shell('ulimit -s', { limits: { memoryMib: 100 } }))).out).toBe('102400\n');
  });

  test('a job that is aside runs while another holds the only slot', async () => {
    const talk = async () => ({ verdict: 'pass', transcript: (await run(shell('echo aside', { isAside: true }))).out });
    expect((await run(shell('cat', { partner: { talk } }))).talk.transcript).toBe('aside\n');
  });
});

describeWays(SUPERVISED, [], ({ run, runAll, build }) => {
  const c = async (source, flags = '') => (await build(`cc ${flags} -g a.c -o a`, [file('a.c', source)])).files;
  const start = (limits = {}, more = {}) => ({ argv: ['./a'], limits: { ...LIMITS, ...limits }, ...more });

  test('stdin and stdout can be opened by name', async () => {
    expect((await run(shell('cat /dev/stdin >/dev/stdout', { stdin: Buffer.from('in') }))).out).toBe('in');
  });

  /** Should the parent be anything but our supervisor, it is left alone. */
  const toSupervisor = (command) => `[ "$(cat /proc/$PPID/comm)" = supervisor ] && ${command} $PPID >/dev/null`;

  test.each(['prlimit --nofile=40 --pid', 'prlimit --fsize=1 --pid', 'renice -n 19 -p', 'chrt --idle -p 0'])(
    'a job that does %s to its supervisor changes nothing for the next',
    async (command) => {
      const look = shell('cat /proc/self/limits -; nice; chrt -p $$ | cut -d: -f2', { stdin: Buffer.from('input') });
      const [before, harming, after] = await runAll([look, shell(toSupervisor(command)), look]);
      expect([harming.code, after.out]).toEqual([0, before.out]);
    },
  );

  test('a job cannot hide its processes by leaving its supervisor no files to open', async () => {
    for (let most = 8; most < 14; most++) {
      const script = `${toSupervisor(`prlimit --nofile=${most} --pid`)}; sleep 1 & sleep 1 & sleep 1 & wait`;
      const outcome = await run(shell(script, { limits: { processes: 3 } })).then(({ ending }) => ending, String);
      expect(outcome).toMatch(/^processes$|Too many open files/);
    }
  });

  test('CPU time is measured', async () => {
    const program = await c('#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC / 10); }');
    const { cpuSeconds } = await run(start(), { program });
    expect(cpuSeconds).toBeGreaterThanOrEqual(0.099);
    expect(cpuSeconds).toBeLessThan(1);
  });

  test("a large output does not count as the next job's memory", async () => {
    const jobs = [
      shell('head -c 40000000 /dev/zero', { limits: { outputBytes: 2 ** 26 } }),
      shell('true', { limits: { memoryMib: 16 } }),
    ];
    expect((await runAll(jobs)).map(({ ending }) => ending)).toEqual(['exit', 'exit']);
  });

  test('an endless recursion is a crash, and not a matter of memory', async () => {
    const program = await c('int main() { return main() + 1; }');
    expect(await run(start({ memoryMib: 32 }), { program })).toMatchObject({ ending: 'signal', code: 11 });
  });

  test('threads start, though each reserves a whole stack', async () => {
    const source = `#include <pthread.h>
      void *f(void *x) { return x; }
      int main() { pthread_t t; for (int i = 0; i < 40; i++) if (pthread_create(&t, 0, f, 0)) return 1; }`;
    expect(await run(start({ memoryMib: 2 ** 20 }), { program: await c(source, '-pthread') })).toMatchObject({
      ending: 'exit',
      code: 0,
    });
  });

  test.each([
    ['cpu', 'while :; do :; done', { cpuSeconds: 0.05, wallSeconds: 60 }],
    ['output', 'while :; do echo 0123456789; done', { outputBytes: 100 }],
  ])('a warning before the %s limit lets a program under a shell say where it was', async (ending, loop, limits) => {
    const files = [file('loop.sh', `trap 'echo here >&2; exit' USR1; ${loop}`)];
    const job = shell('sh loop.sh; true', { files, limits });
    const [warned, plain] = await runAll([{ ...job, warnsBeforeKill: 'SIGUSR1' }, job]);
    expect(warned).toMatchObject({ ending, err: expect.stringContaining('here\n') });
    expect(plain).toMatchObject({ ending, err: '' });
  });

  test('a program that ignores its warning is still ended', async () => {
    const job = shell("trap '' USR1; echo too long; sleep 100", {
      warnsBeforeKill: 'SIGUSR1',
      limits: { outputBytes: 1 },
    });
    expect(await run(job)).toMatchObject({ ending: 'output', code: 9 });
  });

  test('an address-sanitised program runs, and reports a bad index and a leak', async () => {
    const source = '#include <stdlib.h>\nint main(int n, char **v) { char *p = malloc(2); p[n] = 1; p = 0; return 0; }';
    const program = await c(source, '-fsanitize=address');
    const [leak, overflow] = await runAll([start(), start({}, { argv: ['./a', 'x'] })], { program });
    expect(leak.err).toContain('detected memory leaks');
    expect(overflow.err).toMatch(/heap-buffer-overflow[^]*a\.c:2/);
  });
});

test('fuzz: messages are read the same however they are cut into chunks', () => {
  const messages = fc.array(fc.array(fc.uint8Array().map((bytes) => Buffer.from(bytes))));
  const property = fc.property(messages, fc.integer({ min: 1, max: 40 }), (sent, size) => {
    const stream = Buffer.concat(sent.flatMap((fields) => [...encode(fields), Buffer.alloc(4, 0xff)]));
    const received = [];
    const reader = new MessageReader((fields) => received.push(fields));
    for (let at = 0; at < stream.length; at += size) reader.add(stream.subarray(at, at + size));
    const inHex = (all) => JSON.stringify(all.map((fields) => fields.map((field) => field.toString('hex'))));
    return inHex(received) === inHex(sent);
  });
  fc.assert(property);
});
