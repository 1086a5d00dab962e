// Where a tool is really installed. A version manager puts only a shim on PATH, so the tool itself is asked.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LANGUAGES } from '../../languages/table';
import { Command } from '../process/command';
import { homeFolder } from '../process/disks';
import { findProgram } from '../process/programs';
import type { Environment } from './environment';

export interface Installation {
  /** The real program. */
  path: string;
  /** The folders that it needs. */
  folders: string[];
  environment?: Environment;
  /** For cache keys, where the program may be a wrapper that stays the same through an upgrade. */
  version?: string;
}

type Locator = (path: string) => Promise<Installation>;

/** What a tool prints. A failure is ignored here, because the tool is tried in the sandbox later. */
function ask(path: string, ...args: string[]): Promise<{ lines: string[]; stderr: string }> {
  return new Promise((resolve) => {
    execFile(path, args, { timeout: 60_000 }, (error, stdout, stderr) =>
      resolve({ lines: error ? [] : stdout.trim().split(/\r?\n/), stderr }),
    ).stdin?.end();
  });
}

const isOfTheSystem = (path: string): boolean => /^\/(?:usr\/(?!local\/)|bin\/|lib\w*\/)/.test(path);

/** Gives PREFIX for PREFIX/bin/tool. If PREFIX also holds the user's own work, gives only its bin, lib and include. */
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
  // In the sandbox a lone link becomes a file, and cannot find the libraries beside its target. So use the target,
  // unless its name differs: some programs, such as ccache, act by the name that they are started under.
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
  // A job has another home folder, so it must be told where "pip install --user" put its packages.
  const environment = existsSync(userSite) ? { PYTHONUSERBASE: userBase } : undefined;
  return { ...installedAt(real, ...foldersAround(join(basePrefix, 'bin', 'python')), userSite), environment };
};

const locateRust: Locator = async (path) => {
  const rustc = join(dirname(path), 'rustc');
  const [sysroot = ''] = (await ask(existsSync(rustc) ? rustc : path, '--print', 'sysroot')).lines;
  const real = join(sysroot, 'bin', basename(path));
  return sysroot && existsSync(real) ? installedAt(real) : { path, folders: [] };
};

const locateGo: Locator = async (path) => {
  const [root = ''] = (await ask(path, 'env', 'GOROOT')).lines;
  const real = join(root, 'bin', 'go');
  return root && existsSync(real) ? installedAt(real, root) : installedAt(path);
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
const withCompilersLibraries: Locator = async (path) => {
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

const locateCompiler: Locator = async (path) => {
  const [installation, { lines }] = await Promise.all([withCompilersLibraries(path), ask(path, '--version')]);
  return { ...installation, version: lines[0] };
};

/** The program and flags that a variable such as CXX holds. The whole value may be one path with spaces. */
export function wordsOfVariable(variable: string | undefined): string[] {
  const value = variable && process.env[variable]?.trim();
  if (!value) return [];
  return findProgram(value) ? [value] : new Command(value).words;
}

export const C_COMPILER = /^(?:[\w.]+-){0,4}(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(?:-[\d.]+)?$/;

const LOCATORS: [name: RegExp, locate: Locator][] = [
  [/^(?:python|pypy)[\d.]*$/, locatePython],
  [/^(?:rustc|cargo)$/, locateRust],
  [/^go$/, locateGo],
  [/^node(?:js)?$/, locateNode],
  [/^(?:java|javac|jar)$/, locateJava],
  [C_COMPILER, locateCompiler],
];

const locatePlainly: Locator = (path) => Promise.resolve(installedAt(path));

/** Absent for an unknown tool. Only the user may show such a tool's folder to students' code. */
export function locatorOf(name: string): Locator | undefined {
  const special = LOCATORS.find(([pattern]) => pattern.test(basename(name)))?.[1];
  const chosenFor = LANGUAGES.find(({ toolVariable }) => wordsOfVariable(toolVariable)[0] === name);
  const isListed = LANGUAGES.some(({ tools }) => Object.values(tools).flat().includes(basename(name)));
  return special ?? (chosenFor?.family === 'c' ? locateCompiler : chosenFor || isListed ? locatePlainly : undefined);
}
