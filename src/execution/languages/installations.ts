// Version managers put a stand-in on PATH and keep the real tool elsewhere. Only the tool itself can say where.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { homeFolder } from '../process/disks';
import type { Environment } from './environment';

export interface Installation {
  /** The real program. */
  path: string;
  /** The folders that it needs. */
  folders: string[];
  environment?: Environment;
}

type Locator = (path: string) => Promise<Installation>;

/** What a tool prints. That it fails to answer is not yet a fault: it is tried in the sandbox later. */
function ask(path: string, ...args: string[]): Promise<{ lines: string[]; stderr: string }> {
  return new Promise((resolve) => {
    execFile(path, args, { timeout: 60_000 }, (error, stdout, stderr) =>
      resolve({ lines: error ? [] : stdout.trim().split(/\r?\n/), stderr }),
    ).stdin?.end();
  });
}

const isOfTheSystem = (path: string): boolean => /^\/(?:usr\/(?!local\/)|bin\/|lib\w*\/)/.test(path);

/** PREFIX for PREFIX/bin/tool. Where that folder holds the user's own work too, only a toolchain's parts of it. */
function foldersAround(path: string): string[] {
  const prefix = dirname(dirname(path));
  if (basename(dirname(path)) !== 'bin' || prefix === '/') return [path];
  const holdsMore = [homeFolder(), process.cwd()].some((own) => `${own}/`.startsWith(`${prefix}/`));
  if (!holdsMore && basename(prefix) !== '.local') return [prefix];
  const parts = readdirSync(prefix).filter((name) => /^(?:bin|lib\w*|include|pyvenv\.cfg)$/.test(name));
  return parts.map((name) => join(prefix, name));
}

function installedAt(path: string, ...more: string[]): Installation {
  const real = realpathSync(path);
  const around = foldersAround(path);
  // A lone link is shown as a file, which would not find the libraries beside it. A program may go by its name, though.
  if (real !== path && around[0] === path && basename(real).startsWith(basename(path)))
    return installedAt(real, ...more);
  return { path, folders: [...around, ...foldersAround(real), ...more].filter(existsSync) };
}

const PYTHON_QUESTION =
  'import site, sys; print(sys.executable, sys.base_prefix, site.USER_BASE, ' +
  'site.USER_SITE if site.ENABLE_USER_SITE else "", ".", sep="\\n")';

const locatePython: Locator = async (path) => {
  const [real, basePrefix, userBase = '', userSite = ''] = (await ask(path, '-c', PYTHON_QUESTION)).lines;
  if (!real || !basePrefix || !existsSync(real)) return installedAt(path);
  // Packages from "pip install --user" are found in a shell, though a job has another home.
  const environment = existsSync(userSite) ? { PYTHONUSERBASE: userBase } : undefined;
  return { ...installedAt(real, ...foldersAround(join(basePrefix, 'bin', 'python')), userSite), environment };
};

const locateRust: Locator = async (path) => {
  const rustc = join(dirname(path), 'rustc');
  const [sysroot = ''] = (await ask(existsSync(rustc) ? rustc : path, '--print', 'sysroot')).lines;
  const real = join(sysroot, 'bin', basename(path));
  return sysroot && existsSync(real) ? installedAt(real) : { path, folders: [] };
};

const locateNode: Locator = async (path) => {
  const isKnown = isOfTheSystem(realpathSync(path)) || realpathSync(path) === process.execPath;
  const [real = ''] = isKnown ? [] : (await ask(path, '-p', 'process.execPath')).lines;
  return installedAt(existsSync(real) ? real : path);
};

const locateJava: Locator = async (path) => {
  if (existsSync(join(realpathSync(path), '..', '..', 'release'))) return installedAt(path);
  const { stderr } = await ask(join(dirname(path), 'java'), '-XshowSettings:properties', '-version');
  const home = /java\.home = (.*)/.exec(stderr)?.[1];
  const real = home && join(home, 'bin', basename(path));
  return installedAt(real && existsSync(real) ? real : path);
};

/** A newer compiler's programs need its own libstdc++, which the loader does not know of. */
const locateCompiler: Locator = async (path) => {
  if (isOfTheSystem(realpathSync(path))) return installedAt(path);
  const askFor = async (what: string) => (await ask(path, `-print-file-name=${what}`)).lines[0] ?? '';
  const [library, internals] = await Promise.all([askFor('libstdc++.so'), askFor('include')]);
  const isOwn = (found: string): boolean =>
    found.includes('/') && existsSync(found) && !isOfTheSystem(realpathSync(found));
  const prefix = isOwn(internals)
    ? foldersAround(realpathSync(internals).replace(/\/lib\w*\/(?:gcc|clang)\/.*/, '/bin/cc'))
    : [];
  if (!isOwn(library)) return installedAt(path, ...prefix);
  const libraries = dirname(realpathSync(library));
  return { ...installedAt(path, ...prefix, libraries), environment: { LD_LIBRARY_PATH: libraries } };
};

export const C_COMPILER = /^(?:[\w.]+-){0,4}(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(?:-[\d.]+)?$/;

const LOCATORS: [name: RegExp, locate: Locator][] = [
  [/^(?:python|pypy)[\d.]*$/, locatePython],
  [/^(?:rustc|cargo)$/, locateRust],
  [/^node(?:js)?$/, locateNode],
  [/^(?:java|javac|jar)$/, locateJava],
  [C_COMPILER, locateCompiler],
  [/^g?make$/, (path) => Promise.resolve(installedAt(path))],
];

/** Absent for a tool that we know nothing of, whose folder only the user may show to students' code. */
export const locatorOf = (name: string): Locator | undefined =>
  LOCATORS.find(([pattern]) => pattern.test(basename(name)))?.[1];
