import { dirname } from 'node:path';
import { describeWays, EVERY_WAY, file, shell, SUPERVISED } from '../support/machines';

/** A partner that takes one step each time the program waits. Its transcript has a | for each wait. */
function answering(steps, usesTerminal = true) {
  async function talk(channel) {
    const left = [...steps];
    let transcript = '';
    for (let event; (event = await channel.read()) !== 'ended';) {
      transcript += event === 'waiting' ? '|' : event.toString();
      const step = event === 'waiting' ? (left.shift() ?? 'stop') : undefined;
      if (step === 'stop') channel.stop();
      else if (step === 'close') channel.closeInput();
      else if (step) channel.write(Buffer.from(step));
    }
    return { verdict: 'pass', transcript };
  }
  return { usesTerminal, talk };
}

describeWays(EVERY_WAY, [], ({ run, runAll }) => {
  test('a partner and a program take turns', async () => {
    async function talk(channel) {
      let last = '0\n';
      for (let turn = 0; turn < 50; turn++) {
        channel.write(Buffer.from(last));
        do last = await channel.read();
        while (last === 'waiting');
      }
      return { verdict: 'pass', transcript: last.toString() };
    }
    const result = await run(shell('while read n; do echo $((n + 2)); done; exit 3', { partner: { talk } }));
    expect(result).toMatchObject({
      ending: 'exit',
      code: 3,
      talk: { transcript: '100\n' },
      out: expect.stringMatching(/^2\n4\n/),
    });
  });

  test("a partner can stop the program, and its own error is not taken for the program's", async () => {
    const stopping = { talk: async (channel) => channel.stop() };
    expect((await run(shell('sleep 100', { partner: stopping }))).ending).toBe('stopped');
    const failing = { talk: () => Promise.reject(new Error('a slip')) };
    await expect(run(shell('sleep 100', { partner: failing }))).rejects.toThrow('a slip');
  });

  test('what a partner says after the end reaches no later job', async () => {
    async function talk(channel) {
      await channel.read();
      for (let times = 0; times < 200; times++) channel.write(Buffer.alloc(5000, 'x'));
      while ((await channel.read()) !== 'ended');
      channel.stop();
    }
    const runs = await runAll([shell('echo hi', { partner: { talk } }), shell('cat', { stdin: Buffer.from('own') })]);
    expect(runs.map(({ ending, out }) => [ending, out])).toEqual([
      ['exit', 'hi\n'],
      ['exit', 'own'],
    ]);
  });
});

describeWays(['without the supervisor'], [], ({ run }) => {
  test('a dialogue that fails without a terminal is left to a person', async () => {
    const partner = { usesTerminal: true, talk: async () => ({ verdict: 'wrong-output', transcript: '' }) };
    expect((await run(shell('cat', { partner }))).talk.verdict).toBe('not-graded');
  });
});

describeWays(SUPERVISED, [], ({ run }) => {
  const heard = async (script, ...partner) =>
    (await run(shell(script, { partner: answering(...partner) }))).talk.transcript;

  test.each([true, false])('a pause is no wait, and each wait is told once (terminal: %s)', async (usesTerminal) => {
    const script = 'cat | { sleep 0.1; echo a; read x; sleep 0.1; echo $x; read y || echo end; }';
    expect(await heard(script, ['one\n', 'close'], usesTerminal)).toBe('a\n|one\n|end\n');
  });

  test('a terminal passes long lines, odd bytes and a last line with no end, and stays at its end', async () => {
    const text = `${'x'.repeat(10_000)}\r\x03\x7f\x15\n${'y\n'.repeat(9000)}z`;
    expect(await heard('cat; cat; [ -t 0 -a -t 1 ] && echo !', [text, 'close'])).toBe(`|${text}|!\n`);
  });
});

const GREETERS = {
  C: [
    'cc a.c',
    './a.out',
    'a.c',
    '#include <stdio.h>\nint main() { char s[9]; while (printf("name? "), scanf("%8s", s) == 1) printf("hi %s\\n", s); }',
  ],
  'C++': [
    'g++ a.cpp',
    './a.out',
    'a.cpp',
    '#include <iostream>\nint main() { for (std::string s; std::cout << "name? ", std::cin >> s;) std::cout << "hi " << s << "\\n"; }',
  ],
  Python: [
    'true',
    '/usr/bin/python3 a.py',
    'a.py',
    'try:\n  while True: print("name? ", end=""); print("hi", input())\nexcept EOFError: pass',
  ],
  'Python with select': [
    'true',
    '/usr/bin/python3 a.py',
    'a.py',
    'import select, sys\nwhile print("name? ", end="", flush=True) or select.select([0], [], []) and (s := sys.stdin.readline()): print("hi", s, end="")',
  ],
  Java: [
    'javac A.java',
    'java -Xmx64m A',
    'A.java',
    'class A { public static void main(String[] a) { var in = new java.util.Scanner(System.in); for (System.out.print("name? "); in.hasNext(); System.out.print("name? ")) System.out.println("hi " + in.next()); } }',
  ],
  Node: [
    'true',
    `${process.execPath} a.js`,
    'a.js',
    'const ask = () => setTimeout(() => process.stdout.write("name? "), 50); ask(); process.stdin.on("data", (s) => { process.stdout.write("hi " + s); ask(); });',
  ],
};

describeWays(['in the sandbox'], ['python3', 'javac'], ({ run, build, machine }) => {
  test.each(Object.keys(GREETERS))(
    'the prompt of a program in %s arrives before it is found waiting',
    async (language) => {
      const [compile, start, name, source] = GREETERS[language];
      machine().show([dirname(dirname(process.execPath))]);
      const { files } = await build(compile, [file(name, source)]);
      const result = await run(shell(start, { partner: answering(['Bo\n', 'Al\n', 'close']) }), { program: files });
      expect(result).toMatchObject({
        ending: 'exit',
        code: 0,
        talk: { transcript: 'name? |hi Bo\nname? |hi Al\nname? |' },
      });
    },
  );
});
