import { usePrograms } from '../../support/programs';
import { describeWith } from '../../support/tools';

const PROGRAMS = {
  'a.c': `#include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <unistd.h>
    int main() {
      printf("%d ", rand());
      srand(time(0)), printf("%d ", rand());
      srand(time(0) ^ getpid()), printf("%d ", rand());
      for (time_t start = time(0); time(0) < start + 2;) continue;
      printf("%ld", time(0));
    }`,
  'a.cpp': `#include <chrono>
    #include <cstdio>
    #include <random>
    using namespace std::chrono;
    int main() {
      printf("%u %ld %ld", std::random_device()(), steady_clock::now().time_since_epoch().count(),
             system_clock::now().time_since_epoch().count());
    }`,
  'a.py': `import datetime, random, time
print(random.random(), random.Random().random(), random.SystemRandom().random(), time.time(), end=" ")
random.seed(datetime.datetime.now().timestamp())
print(random.random())`,
  'A.java': `class A { public static void main(String[] a) {
    System.out.print(Math.random() + " " + new java.util.Random().nextInt() + " " + System.currentTimeMillis());
  } }`,
  'a.js': 'console.log(Math.random(), Date.now(), new Date().getTime())',
};

describeWith(
  'g++',
  'python3',
  'javac',
  'bubblewrap',
)('a seed', () => {
  const build = usePrograms();

  test.each([
    ...Object.keys(PROGRAMS).map((name) => [name, {}]),
    ['a.c', { build: 'gcc a.c', run: 'timeout 20 ./a.out | cat' }],
    ['a.py', { run: 'python3 a.py' }],
  ])('makes each number of %s repeat, and differ under another seed, with %j', async (name, commands) => {
    const program = await build({ [name]: PROGRAMS[name] }, commands);
    const first = await program.prints({ seed: 0 });
    expect(await program.prints({ seed: 0 })).toBe(first);
    const others = (await program.prints({ seed: 1 })).split(' ');
    expect(others.length).toBeGreaterThan(2);
    expect(first.split(' ').filter((number) => others.includes(number))).toEqual([]);
  });

  test("keeps the JVM's notice of our variables out of a talk on a terminal", async () => {
    const program = await build({
      'A.java': 'class A { public static void main(String[] a) { System.out.print("Hi"); } }',
    });
    const talk = async (channel) => ({ verdict: 'pass', wasFirst: true, transcript: String(await channel.read()) });
    const run = await program.run({ seed: 1, partner: { key: '', usesTerminal: true, talk } });
    expect(run.talk.transcript).toBe('Hi');
  });

  test("leaves a program's own fixed seed alone", async () => {
    const program = await build({
      'a.c': '#include <stdio.h>\n#include <stdlib.h>\nint main() { srand(1); printf("%d", rand()); }',
    });
    expect(await program.prints({ seed: 5 })).toBe(await program.prints());
  });
});
