import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { BUILD_LIMITS } from '../../../src/execution/building';
import { Cache } from '../../../src/execution/cache';
import { runJavac } from '../../../src/execution/toolchain/jdk';
import { requireTools } from '../../../src/execution/toolchain/tools';
import { languageNamed } from '../../../src/languages/table';
import { describeWays, EVERY_WAY, file, openMachine } from '../../support/machines';
import { filesOf } from '../../support/programs';
import { project } from '../../support/project';
import { describeWith } from '../../support/tools';

async function compile(machine, texts, flags = []) {
  const files = filesOf(texts);
  const sources = files.map(({ path }) => path).filter((path) => path.endsWith('.java'));
  const tools = await requireTools(languageNamed('java'), machine);
  // The build is done by the last pool that is asked for, and only the server's has a key of its own.
  const asked = jest.spyOn(machine, 'sharedPool');
  const run = await runJavac(['-encoding', 'UTF-8', '-d', '.', ...flags, ...sources], flags, files, tools, machine);
  return {
    wasServed: asked.mock.calls.at(-1)[1] !== undefined,
    ending: run.ending,
    code: run.code,
    said: `${run.stdout}${run.stderr}`,
    files: Object.fromEntries(run.files.map(({ path, content }) => [path, content.toString('latin1')])),
  };
}

function plainly(...args) {
  process.env.GRADE_PLAIN = '1';
  return compile(...args).finally(() => delete process.env.GRADE_PLAIN);
}

/** Compiles some files outside grade. Gives a file of the result, or all of it as `lib.jar`. */
function madeFrom(texts) {
  const { root, path } = project(texts);
  const sources = Object.keys(texts).filter((name) => name.endsWith('.java'));
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-proc:none', '-processorpath', ':', ...sources], { cwd: root });
  execFileSync('jar', ['cf', 'lib.jar', ...readdirSync(root).filter((name) => !name.endsWith('.java'))], { cwd: root });
  return (name) => file(name, readFileSync(path(name)));
}

const main = (body, more = '') => ({
  'Main.java': `import java.util.*;\npublic class Main {\n  public static void main(String[] a) {\n${body}\n  }\n${more}}\n`,
});
const library = (value) => ({ 'Lib.java': `public class Lib { public static final int N = ${value}; }` });
const USES_LIBRARY = main('System.out.print(Lib.N);');
const RAW_LIST = main('List raw = new ArrayList(); raw.add(new Date(1, 2, 3));');
const RICH = main(
  'int n = a.length; Runnable r = () -> System.out.print("n: " + n + Day.MON); new Object() { int m = n; };' +
    'switch (a[0]) { case "zeta": case "alpha": r.run(); } switch (Day.TUE) { case TUE: class Local {} }',
  'enum Day { TUE, MON } record Pair<T>(T zeta, T alpha) {} interface Shape { default int area() { return 0; } }',
);

describeWith(
  'javac',
  'gcc',
  'bubblewrap',
)('a javac that stays running', () => {
  let machine;
  beforeAll(async () => (machine = await openMachine()));
  afterAll(() => machine.close());

  async function expectAsPlain(texts, flags) {
    const [served, plain] = [await compile(machine, texts, flags), await plainly(machine, texts, flags)];
    expect([served.wasServed, plain.wasServed]).toEqual([true, false]);
    expect(served).toEqual({ ...plain, wasServed: true });
    return served;
  }

  test.each([
    ['lambdas, records and inner classes', RICH, [], 0, /^$/],
    ['errors', main('int x = "é"; y++; Math.max("a", 1);'), [], 1, /"é"[^]*3 errors/],
    ['notes', RAW_LIST, [], 0, /deprecated API[^]*unchecked/],
    ['warnings', RAW_LIST, ['-Xlint:all', '-g'], 0, /\[rawtypes]/],
    ['warnings as errors', RAW_LIST, ['-Xlint:all', '-Werror'], 1, /-Werror/],
    ['an older release', RICH, ['--release', '11'], 1, /record/],
    [
      'bytes that are not UTF-8',
      { 'A.java': file('', Buffer.from("class A { char c = 'é'; }", 'latin1')) },
      [],
      1,
      /unmappable/,
    ],
    [
      'packages, accents and other files',
      {
        'my src/Café.java': 'package app; public class Café { util.Aide aide; String s = "日本"; }',
        'Aide.java': 'package util; public class Aide {}',
        'data/words.txt': 'one',
        'empty/': '',
      },
      [],
      0,
      /^$/,
    ],
  ])('gives the same messages and files as plain javac: %s', async (_, texts, flags, code, said) => {
    expect(await expectAsPlain(texts, flags)).toMatchObject({ code, said: expect.stringMatching(said) });
  });

  test('reads jars and classes that were handed in, and keeps nothing of them or of a source', async () => {
    const [first, second] = [1111, 2222].map((value) => madeFrom(library(value)));
    const withJar = ['-cp', '.:lib.jar'];
    const atOneTime = (made) => ({ ...USES_LIBRARY, 'lib.jar': { ...made('lib.jar'), modifiedMs: 1e12 } });
    const one = await compile(machine, atOneTime(first), withJar);
    const two = await expectAsPlain(atOneTime(second), withJar);
    expect(one.files['Main.class']).not.toBe(two.files['Main.class']);

    const withClass = await expectAsPlain({ ...USES_LIBRARY, 'Lib.class': second('Lib.class') });
    expect(withClass.files['Main.class']).toBe(two.files['Main.class']);
    const overOldClass = await compile(machine, { ...USES_LIBRARY, ...library(2222), 'Lib.class': first('Lib.class') });
    expect(overOldClass.files['Lib.class']).toBe(withClass.files['Lib.class']);

    const alone = await compile(machine, main('Lib lib; GradeJavac server;'), withJar);
    expect(alone).toMatchObject({ wasServed: true, said: expect.stringContaining('2 errors') });
    expect(Object.keys(alone.files)).toEqual(['Main.java']);
  });

  test('runs no plugin or annotation processor that was handed in, and nor does plain javac', async () => {
    const made = madeFrom({
      'Extra.java': `public class Extra implements com.sun.source.util.Plugin {
        static { new java.io.File("ran").mkdir(); if (true) throw new Error("ran"); }
        public String getName() { return "extra"; }
        public void init(com.sun.source.util.JavacTask task, String... args) {} }`,
      'META-INF/services/com.sun.source.util.Plugin': 'Extra',
      'META-INF/services/javax.annotation.processing.Processor': 'Extra',
    });
    const texts = { ...main(''), 'lib.jar': made('lib.jar') };
    expect(await expectAsPlain(texts, ['-cp', '.:lib.jar'])).toMatchObject({ code: 0, said: '' });
    // A suite that asks for processors gets them, in a process of their own.
    const asked = await compile(machine, texts, ['-cp', '.:lib.jar', '-proc:only']);
    expect(asked).toMatchObject({ wasServed: false, said: expect.stringContaining('Error: ran') });
  });

  test('leaves a source that crashes it to plain javac, and serves the next', async () => {
    const nested = (depth) => main(`int x = ${'('.repeat(depth)}1${')'.repeat(depth)};`);
    const crashed = await compile(machine, nested(2_000_000));
    expect(crashed).toMatchObject({ wasServed: false, code: 3, said: expect.stringContaining('StackOverflowError') });
    expect(await compile(machine, nested(1))).toMatchObject({ wasServed: true, code: 0 });
  });

  test('is held to the limits of a build, and ends with the machine', async () => {
    // Other tests have servers too, so this one's is known by a cache of its own.
    const cache = project().path('cache');
    const isServing = () => execFileSync('ps', ['-Aww', '-o', 'args=']).includes(`-cp ${cache}`);
    const own = await openMachine({ cache: new Cache(cache, () => {}) });
    // Each level doubles the work of inferring the types.
    const lambdas = Array.from({ length: 30 }, (_, at) => `m(x${at} -> { Object y${at} = `).join('');
    const endless = main(
      `${lambdas}1${'; return 1; })'.repeat(30)};`,
      'static <T> T m(java.util.function.Function<String, T> f) { return null; }',
    );
    const limit = jest.replaceProperty(BUILD_LIMITS, 'cpuSeconds', 3);
    try {
      expect(await compile(own, endless)).toMatchObject({ wasServed: false, ending: 'cpu' });
      expect(await compile(own, main(''))).toMatchObject({ wasServed: true, code: 0 });
      expect(isServing()).toBe(true);
    } finally {
      limit.restore();
      await own.close();
    }
    expect(isServing()).toBe(false);
  });
});

describeWays(EVERY_WAY.slice(1), ['javac'], ({ machine }) => {
  test('a javac that stays running builds one student after another', async () => {
    expect(await compile(machine(), { ...USES_LIBRARY, ...library(1) })).toMatchObject({ wasServed: true, code: 0 });
    expect(await compile(machine(), USES_LIBRARY)).toMatchObject({ wasServed: true, code: 1 });
  });
});
