import { describeWays, file, shell, SUPERVISED } from '../support/machines';

const printing = (text) => `#include <stdio.h>\nint main(void) { puts("${text}"); }`;

describeWays(SUPERVISED, ['make', 'cmake', 'javac', 'python3'], ({ run, build }) => {
  async function buildAndRun(compile, files, start) {
    const built = await build(compile, files);
    expect(built).toMatchObject({ ending: 'exit', code: 0 });
    const { out, err } = await run(shell(start), { program: built.files });
    return out + err;
  }

  test('make builds a source that is newer than the program beside it, and only once', async () => {
    const files = [
      file('Makefile', 'prog: main.c\n\tcc main.c -o prog\n'),
      file('main.c', printing('new'), { modifiedMs: 1.1e12 }),
      file('prog', '#!/bin/sh\necho old', { executable: true, modifiedMs: 1e12 }),
    ];
    expect(await buildAndRun('make', files, 'make && ./prog')).toBe("make: 'prog' is up to date.\nnew\n");
  });

  test('a CMake project finds its shared library and its data by their full paths', async () => {
    const lists = `cmake_minimum_required(VERSION 3.10)
      project(p C)
      add_library(part SHARED part.c)
      set_target_properties(part PROPERTIES VERSION 1.2 SOVERSION 1)
      target_compile_definitions(part PRIVATE DATA="\${CMAKE_SOURCE_DIR}/data")
      add_executable(app main.c)
      target_link_libraries(app part)`;
    const files = [
      file('CMakeLists.txt', lists),
      file('part.c', '#include <stdio.h>\nvoid part(void) { putchar(getc(fopen(DATA, "r"))); }'),
      file('main.c', 'void part(void); int main(void) { part(); }'),
      file('data', 'd'),
    ];
    expect(await buildAndRun('cmake -B out && cmake --build out', files, 'cd out && ./app')).toBe('d');
  });

  test('javac writes into an empty folder, and the program into the folder of its package', async () => {
    const source = `package app; import java.nio.file.*;
      class Main { public static void main(String[] a) throws Exception { Files.writeString(Path.of("app/log"), "ran"); } }`;
    const files = [file('app/Main.java', source), file('bin/')];
    expect(await buildAndRun('javac -d bin app/*.java', files, 'java -Xmx64m -cp bin app.Main && cat app/log')).toBe(
      'ran',
    );
  });

  test('Python has a pool of processes, and writes beside its own script', async () => {
    const source = `import multiprocessing, os
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool, open(os.path.dirname(os.path.realpath(__file__)) + "/sum", "w") as out:
        print(sum(pool.map(abs, [-1, -2, -3])), file=out)`;
    const files = [file('src/main.py', source), file('src/sum', 'old')];
    expect(await buildAndRun('true', files, '/usr/bin/python3 src/main.py && cat src/sum')).toBe('6\n');
  });
});
