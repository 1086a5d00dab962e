import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
export const GRADE = join(ROOT, 'bin', 'grade.js');

const folders = [];
let cache;

function temporaryFolder() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'grade-test-'))));
  return folders.at(-1);
}

export function removeProjects() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** The environment of a plain run, with a cache that one test file shares. */
export function environment(extra = {}) {
  cache ??= temporaryFolder();
  const unset = { GITHUB_ACTIONS: undefined, GITHUB_STEP_SUMMARY: undefined, FORCE_COLOR: undefined };
  return { ...process.env, ...unset, NO_COLOR: undefined, GRADE_CACHE_DIR: cache, ...extra };
}

/** A folder made from `{path: content}`, in which the built command runs. Objects are written as JSON. */
export function project(files = {}) {
  const root = temporaryFolder();
  const path = (name) => join(root, name);
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      const isBytes = typeof content === 'string' || ArrayBuffer.isView(content);
      writeFileSync(path(name), isBytes ? content : JSON.stringify(content, null, 2));
    }
  };
  write(files);
  const read = (name) => readFileSync(path(name), 'utf8');
  const grade = (args, { env, input } = {}) => {
    const options = { cwd: root, env: environment(env), input, encoding: 'utf8', timeout: 280_000, maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [GRADE, ...args], options);
    return { code: status, stdout, stderr };
  };
  const results = () => JSON.parse(read('reports/results.json'));
  return { root, path, write, read, grade, results, has: (name) => existsSync(path(name)) };
}
