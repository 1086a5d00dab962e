import { recipeFor } from '../../src/execution/recipes/recipes';
import { withForkServer } from '../../src/execution/toolchain/fork-server';
import { file, LIMITS, openMachine, runAll } from '../support/machines';
import { filesOf } from '../support/programs';
import { project } from '../support/project';
import { describeWith } from '../support/tools';

const IS_FORKED = 'print("fork-server" in open("/proc/self/maps").read())';
const SERVER = `import os, resource, signal
[server] = [int(name) for name in os.listdir("/proc") if name.isdigit() and int(name) not in (1, os.getpid())]
`;

/** Each is a program, something that a plain Python prints for it or the way that it ends, and any more of its case. */
const PROBES = {
  arguments: [
    'import sys; print(sys.argv, getattr(sys, "orig_argv", 0), sys.flags, open("/proc/self/cmdline").read())',
    "['main.py']",
  ],
  modules: ['import sys; print(list(sys.modules), sys.path, list(sys.path_importer_cache))', "['/tmp/work', "],
  'its own module': [
    'import __main__; print(list(globals()), __file__, __spec__, __package__, type(__loader__), vars(__main__) is globals())',
    'main.py None None',
  ],
  'a file with the name of a module': [
    { 'main.py': 'import colorsys, random\nprint(colorsys.mine, random.__file__)', 'colorsys.py': 'mine = "mine"' },
    'mine',
  ],
  'its own random.py': [{ 'main.py': 'import random\nprint(random.__file__)', 'random.py': 'x = 1' }, 'random.py'],
  'its own sitecustomize.py': [{ 'main.py': 'print("only")', 'sitecustomize.py': 'print("loaded")' }, 'exit 0\nonly'],
  streams: [
    `import fcntl, os, sys
for s in sys.stdin, sys.stdout, sys.stderr:
    print(s, s.errors, s.line_buffering, s.seekable(), s.isatty(), os.fstat(s.fileno()).st_mode, os.get_inheritable(s.fileno()), fcntl.fcntl(s, fcntl.F_GETFL))
print(sorted(os.listdir("/proc/self/fd")), os.fstat(1).st_ino == os.fstat(2).st_ino)`,
    "['0', '1', '2', '",
  ],
  'seeking in its input': [
    'import sys; print(sys.stdin.tell(), input(), sys.stdin.seek(0), sys.stdin.read(), open("/dev/stdin").read())',
    '0 één 0 één\ntwo',
  ],
  'reading past its input': ['input("a"); input("b"); input("c")', 'EOFError'],
  'the order of its output': ['import os; print("late"); os.write(1, b"early ")', 'early late'],
  variables: ['import os; print(os.environ, flush=True); os.system("env")', 'PYTHONHASHSEED=0'],
  'its process': [
    `import os, signal
print(os.getppid(), os.getsid(0) == os.getpgrp() == os.getpid(), os.getcwd(), os.umask(0), os.getuid(), os.nice(0))
print([signal.getsignal(n) for n in range(1, 32)], open("/proc/self/limits").read(), os.stat("/proc/self/mem").st_uid)
print([line for line in open("/proc/self/status") if line.startswith(("Name", "SigB", "SigI", "SigC", "SigP", "Shd", "Cap", "NoNew", "Threads"))])`,
    '1 True /tmp/work',
  ],
  hashes: ['print(hash("a"), {"ann", "bo", "cy", "di"}, hash(""))', '} 0'],
  'a seed of its own': ['import random; random.seed(1); print(random.random())', '0.134364'],
  'the depth of recursion': [
    `import sys
def down(n):
    try: return down(n + 1)
    except RecursionError: return n
print(sys._getframe().f_back, down(0), sys.getrecursionlimit())`,
    'None 99',
  ],
  'deep recursion': [
    'import sys; sys.setrecursionlimit(10**6)\nf = lambda n: n and 1 + f(n - 1)\nprint(f(50000))',
    '50000',
  ],
  'exit handlers and finalisers': [
    `import atexit
class Last:
    def __del__(self): print("deleted")
kept = Last(); kept.cycle = kept
atexit.register(print, "handler"); atexit.register(divmod, 1, 0)`,
    'handler\ndeleted',
  ],
  threads: [
    `import signal, threading, time
signal.signal(signal.SIGUSR1, lambda *_: print("signalled"))
poke = threading.Thread(target=signal.pthread_kill, args=(threading.get_ident(), signal.SIGUSR1))
poke.start(); poke.join()
threading.Thread(target=lambda: (threading.main_thread().join(), print("after", threading.main_thread().name))).start()
threading.Thread(target=time.sleep, args=(5,), daemon=True).start()`,
    'signalled\nafter MainThread',
  ],
  children: [
    `import multiprocessing, os
try: os.wait()
except ChildProcessError: print("none")
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool: print(pool.map(abs, [-1, -2]))`,
    '[1, 2]',
  ],
  'an unclosed file': ['out = open("out.txt", "w"); out.write("kept")', 'out.txt=kept', { collect: ['out.txt'] }],
  "its case's files": ['print(open("data").read())', 'given', { files: [file('data', 'given')] }],
  'what an earlier case left': [
    `import builtins, os
print(hasattr(builtins, "left"), os.listdir("."), os.path.exists("/tmp/left"), "LEFT" in os.environ)
builtins.left = os.environ["LEFT"] = "x"; open("left", "w"); open("/tmp/left", "w"); os.remove("main.py"); os.chmod(".", 0o700)`,
    "False ['main.py'] False False",
  ],
  'an exit code': ['raise SystemExit(259)', 'exit 3'],
  'an exit with words': ['exit("no good")', 'exit 1'],
  'an exit with no shutdown': ['import os; print("lost"); os._exit(4)', 'exit 4'],
  'a closed stdout': ['import os; print("lost"); os.close(1)', 'exit 120'],
  'an interrupt': ['import os, time; os.kill(os.getpid(), 2); time.sleep(1)', 'KeyboardInterrupt'],
  'an abort': ['import os; os.abort()', 'signal 6'],
  'a traceback': ['def f():\n    try: [][0]\n    finally: {}[1]\nf()', 'line 4, in <module>'],
  'a syntax error': ['print(1', 'SyntaxError'],
  'a warning': ['import warnings; warnings.warn("old", DeprecationWarning)', 'DeprecationWarning: old'],
  'too much CPU time': ['sum(range(10**9))', 'cpu', {}, { cpuSeconds: 0.2, wallSeconds: 20 }],
  'too much memory': ['x = b"x" * 2**27', 'memory', {}, { memoryMib: 64 }],
  'too much output': ['import time; print("x" * 2000, flush=True); time.sleep(5)', 'output', {}, { outputBytes: 1000 }],
  'too many threads': [
    'import threading, time\nfor _ in range(5): threading.Thread(target=time.sleep, args=(5,)).start()',
    'processes',
    {},
    { processes: 4 },
  ],
  'as many threads as it may have': [
    'import threading, time\nfor _ in range(3): threading.Thread(target=time.sleep, args=(0.1,)).start()',
    'exit 0',
    {},
    { processes: 4 },
  ],
};

describeWith(
  'g++',
  'python3',
  'bubblewrap',
)('a Python that is forked for each case', () => {
  let machine;
  beforeAll(async () => (machine = await openMachine()));
  afterAll(() => machine.close());

  /** Runs a program on each input, on one supervisor. */
  async function runs(source, inputs, { limits, isPlain, options } = {}) {
    const program = filesOf(typeof source === 'string' ? { 'main.py': source } : source);
    const recipe = await recipeFor(program, { purpose: 'grade', teacherFiles: [], ...options }, machine);
    const jobs = [];
    for (const { text = 'één\ntwo\n', ...input } of inputs) {
      const job = await recipe.jobFor({ bytes: Buffer.from(text), ...input }, { ...LIMITS, ...limits });
      jobs.push(isPlain ? job : await withForkServer(job, machine));
    }
    return runAll(machine, jobs, { program });
  }
  const printed = async (...args) => (await runs(...args)).map(({ out, err }) => (out + err).trim());

  function transcript({ ending, code, out, err, files }) {
    // The moment at which a program is stopped decides how it dies.
    if (ending !== 'exit' && ending !== 'signal') return ending;
    return [`${ending} ${code}`, out, err, ...files.map(({ path, content }) => `${path}=${content}`)].join('\n');
  }

  test.each(Object.keys(PROBES))('is the same as a plain one in %s', async (name) => {
    const [source, expected, input = {}, limits] = PROBES[name];
    const [plain] = (await runs(source, [input], { limits, isPlain: true })).map(transcript);
    expect(plain).toContain(expected);
    expect((await runs(source, [input, input], { limits })).map(transcript)).toEqual([plain, plain]);
  });

  test('has one server for all the cases', async () => {
    const said = await printed(`${SERVER}print(server, input())`, [{ text: 'a' }, { text: 'b' }, { text: 'c' }]);
    const server = parseInt(said[0]);
    expect(said).toEqual([`${server} a`, `${server} b`, `${server} c`]);
  });

  test('puts its objects at the same addresses in every case, on every supervisor', async () => {
    const source = 'class Node: pass\nprint({Node() for _ in range(9)})';
    const said = [...(await printed(source, [{}, {}])), ...(await printed(source, [{}]))];
    expect(said[0]).toContain('Node object at 0x');
    expect(new Set(said).size).toBe(1);
  });

  test('draws other random numbers in each case', async () => {
    expect(new Set(await printed('import random; print(random.random())', [{}, {}, {}])).size).toBe(3);
  });

  test('is charged for the start-up of its server', async () => {
    // Linux numbers the CPU clock of another process from its pid.
    const source = `${SERVER}import time
print(time.clock_gettime(~server << 3 | 2), time.process_time(), flush=True); os._exit(0)`;
    const [{ out, cpuSeconds }] = await runs(source, [{}]);
    const [server, own] = out.split(' ').map(Number);
    expect(cpuSeconds).toBeGreaterThan(own + server / 2);
  });

  test("cannot open its server's memory or files", async () => {
    const source = `${SERVER}for name in "mem", "fd/0", "environ":
    try: open("/proc/%d/%s" % (server, name))
    except PermissionError: print("refused")`;
    expect(await printed(source, [{}])).toEqual(['refused\nrefused\nrefused']);
  });

  test.each([
    'os.kill(server, signal.SIGKILL)',
    'os.kill(server, signal.SIGSTOP)',
    'os.kill(server, signal.SIGINT)',
    'resource.prlimit(server, resource.RLIMIT_NOFILE, (20, 20))',
    'os.setpriority(os.PRIO_PROCESS, server, 19)',
    'os.sched_setscheduler(server, os.SCHED_IDLE, os.sched_param(0))',
    'os.fork() or (os.setsid(), signal.alarm(5), signal.pause())',
  ])('is not changed by an earlier case that did %s', async (harm) => {
    const source = `import os, resource, signal
if input() == "harm":
    ${SERVER.split('\n')[1]}
    ${harm}
print(open("/proc/self/limits").read(), os.nice(0), os.sched_getscheduler(0), signal.sigpending())
print(sum(name.isdigit() for name in os.listdir("/proc")) <= 3)`;
    const [before, harming, ...after] = await runs(source, [{}, { text: 'harm' }, {}, {}]);
    expect(transcript(harming)).toMatch(/^exit 0/);
    expect(after.map(transcript)).toEqual([transcript(before), transcript(before)]);
  });

  test('gives each case its own variables', async () => {
    const inputs = ['a', 'b', 'a'].map((WORD) => ({ env: { WORD } }));
    const said = await printed(`import os; print(os.environ["WORD"], end=" "); ${IS_FORKED}`, inputs);
    expect(said).toEqual(['a True', 'b True', 'a True']);
  });

  test('is used again after a case that had to be killed', async () => {
    const source = `import time; time.sleep(int(input())); ${IS_FORKED}`;
    const said = await printed(source, [{ text: '9' }, { text: '0' }], { limits: { wallSeconds: 0.2 } });
    expect(said).toEqual(['', 'True']);
  });

  test.each([
    ['True', 'the command of a suite', {}, { run: 'python3 main.py' }],
    ['False', 'arguments', { args: ['a'] }, {}],
    ['False', 'a seed', { seed: 1 }, {}],
    ['False', 'a path for modules', { env: { PYTHONPATH: '.' } }, {}],
    ['False', 'a flag', {}, { run: 'python3 -u main.py' }],
    ['False', 'a shell', {}, { run: 'python3 main.py | cat' }],
  ])('is used (%s) with %s', async (isForked, _, input, options) => {
    expect(await printed(IS_FORKED, [input], { options })).toEqual([isForked]);
  });

  test.each([
    ['True', 'as a rule', [], {}],
    ['False', 'under GRADE_PLAIN', [], { GRADE_PLAIN: '1' }],
    ['False', 'without the sandbox', ['--no-sandbox'], {}],
  ])('is used (%s) by the command %s', (isForked, _, flags, env) => {
    const { grade } = project({ 'cases/a.in': '', 'cases/a.out': `${isForked}\n`, 'ann/main.py': IS_FORKED });
    const { stdout } = grade(['cases', '--submission', 'ann', '--no-cache', ...flags], { env });
    expect(stdout).toContain('1 passed, 0 failed');
  });

  test('is not used where start-up prints something', async () => {
    const said = await printed(IS_FORKED, [{ env: { PYTHONWARNINGS: 'nonsense' } }]);
    expect(said[0]).toMatch(/^False\nInvalid -W option/);
  });
});
