import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { createProgram } from '../../src/cli/program';
import { OPEN_POINTS } from '../../src/games/dragon/variants/readings';
import { environment, GRADE, project, ROOT } from '../support/project';
import { describeWith } from '../support/tools';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];
const commandsIn = (text) => [...text.matchAll(/```sh\n([^]*?)```/g)].flatMap(([, block]) => block.trim().split('\n'));
const exitOf = (command) => Number(/# exits (\d)/.exec(command)?.[1] ?? 0);

/** A copy of what a checkout offers, with `grade` on the path and the package installed. */
function checkout() {
  const folder = project({
    'bin/grade': `#!/bin/sh\nexec "${process.execPath}" "${GRADE}" "$@"\n`,
    'bin/npx': '#!/bin/sh\nshift\nexec "$@"\n',
    'node_modules/dragon-grader/index.js': `module.exports = require(${JSON.stringify(ROOT)});`,
  });
  for (const tool of ['grade', 'npx']) chmodSync(folder.path(`bin/${tool}`), 0o755);
  for (const name of ['testcases', 'examples']) cpSync(join(ROOT, name), folder.path(name), { recursive: true });
  const env = environment({ PATH: `${folder.path('bin')}:${process.env.PATH}` });
  return {
    ...folder,
    shell: (command) => spawnSync('bash', ['-c', command], { cwd: folder.root, env, encoding: 'utf8' }),
  };
}

describeWith(
  'g++',
  'bubblewrap',
  'python3',
)('the walk-through for', () => {
  const sections = read('docs/walkthroughs.md').split('\n## ').slice(1);

  test.each(sections.map((text) => [text.split('\n')[0], commandsIn(text)]))('%s works as written', (_, commands) => {
    const { shell } = checkout();
    expect(commands.length).toBeGreaterThan(5);
    for (const command of commands) expect([command, shell(command).status]).toEqual([command, exitOf(command)]);
  });
});

describeWith(
  'g++',
  'bubblewrap',
  'python3',
)('the README', () => {
  test('works as written, and shows what its commands give', () => {
    const { shell, read: readMade } = checkout();
    const readme = read('README.md');
    const commands = commandsIn(readme).filter((command) => !command.startsWith('npm'));
    const runs = commands.map(shell);
    expect(runs.map(({ status }, at) => [commands[at], status])).toEqual(commands.map((each) => [each, exitOf(each)]));
    const [table, replay, feedback] = [...readme.matchAll(/```text\n([^]*?)```/g)].map(([, sample]) => sample);
    expect([runs[0].stdout, runs[1].stdout]).toEqual([table, replay]);
    expect(readMade('reports/feedback/off-by-one.txt')).toContain(feedback);
  });
});

test.each(['grade.yml', 'sharded.yml'])('the grade commands of the workflow %s pass', (name) => {
  const { shell } = checkout();
  const commands = Object.values(parse(read(`examples/workflows/${name}`)).jobs).flatMap(({ steps, strategy }) =>
    (strategy?.matrix.shard ?? [0]).flatMap((shard) =>
      steps.flatMap(({ run }) => (run?.startsWith('npx') ? [run.replaceAll('${{ matrix.shard }}', shard)] : [])),
    ),
  );
  expect(commands.map((command) => shell(command).status)).toEqual(Array(name === 'grade.yml' ? 1 : 5).fill(0));
});

test("the library's documented example runs", () => {
  expect(read('docs/ci.md')).toContain(read('examples/library.js'));
  expect(checkout().shell(`"${process.execPath}" examples/library.js`).stdout).toBe(
    'simulator: 1 of 1, 0 not passed\nError code: 9\n\n',
  );
});

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(dead).toEqual([]);
});

test('every option and every reading is documented', () => {
  const program = createProgram();
  const options = [program, ...program.commands].flatMap((command) => command.options.map(({ long }) => long));
  const docs = PAGES.map(read).join();
  expect(options.filter((option) => option !== '--version' && !docs.includes(option))).toEqual([]);
  const rows = read('docs/dragon.md').split('\n');
  const undocumented = Object.entries(OPEN_POINTS).filter(
    ([point, { usual, others }]) =>
      !rows.some((row) => [point, usual, ...Object.keys(others)].every((name) => row.includes(`\`${name}\``))),
  );
  expect(undocumented).toEqual([]);
});
