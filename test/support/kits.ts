import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { environment, project } from './project';

export const PACK = ['pack', 'cases', '--for', 'students', '--out', 'kit'];

/** The content of each file below a folder, by its path. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath ?? entry.path, entry.name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path, 'latin1')]));
}

/** Each match in a folder's names and bytes, with where it is. */
export const findIn = (folder, pattern) =>
  [...filesIn(folder)].flatMap(([path, text]) =>
    (`${path}\n${text}`.match(pattern) ?? []).map((found) => `${path}: ${found}`),
  );

/** A student's folder, far from the suite, with a copy of the kit in `place`. */
export function studentWith(kit, files, place = 'kit') {
  const student = project(files);
  cpSync(kit, student.path(place), { recursive: true });
  const check = (args, env = {}) => {
    const options = { cwd: student.root, env: environment(env), encoding: 'utf8', timeout: 280_000 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(place, 'check.js'), ...args], options);
    return { code: status, stdout, stderr };
  };
  const marks = (code) => {
    const { cases } = JSON.parse(check([code, '--json']).stdout).subjects[0];
    return Object.fromEntries(cases.map(({ id, score, maxScore }) => [id, `${score}/${maxScore}`]));
  };
  return { ...student, check, marks };
}
