import { spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { asTyped } from '../../src/execution/building';
import { environment, GRADE, project } from '../support/project';
import { describeWith } from '../support/tools';

const TITLE = 'Marks, before any lateness, rubric or adjustments:';
const program = (code) => `#include <stdio.h>\nint main(void) {\n  int n;\n  scanf("%d", &n);\n  ${code}\n}\n`;
const classOf = (students) => ({
  'cases/a.in': '1\n',
  'cases/a.out': '2\n',
  'cases/b.in': '4\n',
  'cases/b.out': '8\n',
  ...Object.fromEntries(Object.entries(students).map(([name, code]) => [`class/${name}/main.c`, program(code)])),
});

/** Grades with stderr on a terminal, and stdout in a file. */
function atTerminal(folder, ...flags) {
  const command = `${asTyped([process.execPath, GRADE, 'cases', '--class', 'class', ...flags])} >stdout`;
  const options = { cwd: folder.root, env: environment({ TERM: 'xterm' }), encoding: 'utf8' };
  const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], options);
  return { code: status, stdout: folder.read('stdout'), shown: stripVTControlCharacters(stdout).replaceAll('\r', '') };
}

describeWith(
  'gcc',
  'bubblewrap',
  'script',
)('at a terminal', () => {
  test("a class's marks come before the explanations, and nothing else changes", () => {
    const folder = project(
      classOf({
        broken: 'no',
        crashes: 'int *volatile p = n > 1 ? 0 : &n; printf("%d\\n", 2 * *p);',
        right: 'printf("%d\\n", 2 * n);',
        wrong: 'printf("%d\\n", 3 * n);',
      }),
    );
    // With no cache, the second pass has nothing but what the first set aside.
    const { shown, ...first } = atTerminal(folder, '--json', '--no-cache');
    const [, rows] = /adjustments:\n([^]*)\nExplaining the failures of 2 students/.exec(shown);
    expect(rows.match(/[a-z]+ +│ +\d\/\d/g).map((row) => row.replace(/[ │]+/, ' '))).toEqual([
      'broken 0/2',
      'crashes 1/2',
      'right 2/2',
      'wrong 0/2',
    ]);
    expect(JSON.parse(first.stdout).subjects[1].cases[1].findings[0].place).toMatchObject({ file: 'main.c', line: 5 });

    const { stderr, ...scripted } = folder.grade(['cases', '--class', 'class', '--json', '--no-cache']);
    expect(first).toEqual(scripted);
    expect(stderr).not.toContain(TITLE);
  });

  test('no mark is shown for a class that fails because of its suite', () => {
    const crash = (number) => `puts("${number}"); return 3;`;
    const { code, shown } = atTerminal(project(classOf({ a: crash(1), b: crash(3), c: crash(5) })));
    expect(code).toBe(2);
    expect(shown).toContain('nobody was marked');
    expect(shown).not.toContain(TITLE);
  });
});
