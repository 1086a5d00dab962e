import { execFile, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../errors';
import { digest } from '../files/digest';
import { PACKAGE_ROOT } from '../package-root';
import { Command } from './process/command';
import { findProgram, stampOf } from './process/programs';

const HOW_TO_GET_IT =
  'Install one with "sudo apt install g++" (Debian, Ubuntu), "sudo dnf install gcc-c++" (Fedora), ' +
  '"xcode-select --install" (macOS) or MSYS2 (Windows), or name one in the CXX variable.';

/** The program and flags that a variable such as CXX holds. The whole of it may be one path with spaces. */
export function wordsOfVariable(variable: string): string[] {
  const value = process.env[variable]?.trim();
  if (!value) return [];
  return findProgram(value) ? [value] : new Command(value).words;
}

export class Compiler {
  private constructor(readonly argv: [program: string, ...flags: string[]]) {}

  /** `$CXX`, which may carry flags, or else g++. */
  static find(): Compiler | undefined {
    const [name = 'g++', ...flags] = wordsOfVariable('CXX');
    const program = findProgram(name);
    return program === undefined ? undefined : new Compiler([program, ...flags]);
  }

  static require(purpose: string): Compiler {
    const compiler = Compiler.find();
    if (compiler) return compiler;
    throw new UserError(
      `${purpose} needs a C++ compiler, and ${process.env.CXX?.trim() || 'g++'} was not found. ${HOW_TO_GET_IT}`,
    );
  }

  /** Changes with the compiler or its flags. Its version is asked too, as the file may be a wrapper. */
  identify(): string {
    const [program, ...flags] = this.argv;
    const { stdout } = spawnSync(program, [...flags, '--version'], { encoding: 'utf8', timeout: 30_000 });
    return digest(stampOf(program), ...flags, stdout ?? '');
  }

  /** What a sandbox must show for it to work: PREFIX for PREFIX/bin/g++, or else the file alone. */
  get paths(): string[] {
    return [...new Set([this.argv[0], realpathSync(this.argv[0])])].map((path) => {
      const prefix = dirname(dirname(path));
      const isToolchain = basename(dirname(path)) === 'bin' && prefix !== '/' && readdirSync(prefix).includes('lib');
      return isToolchain ? prefix : path;
    });
  }

  compile(args: string[], cwd: string): Promise<void> {
    return compileOurOwn(this.argv, args, cwd);
  }
}

/** Compiles code of our own, outside any sandbox. */
export function compileOurOwn([program, ...flags]: Compiler['argv'], args: string[], cwd: string): Promise<void> {
  // Given a library, as by CXX="g++ -lm", the compiler would go on to link even a header.
  const stage = args.includes('c++-header') ? ['-c'] : [];
  return new Promise((resolve, reject) => {
    execFile(program, [...flags, ...stage, ...args], { cwd }, (error, _stdout, stderr) => {
      if (!error) return resolve();
      const said = stderr.trim().split('\n').slice(0, 5).join('\n') || 'it gave no reason';
      reject(new UserError(`${program} cannot compile the grader's own code: ${said}\n${HOW_TO_GET_IT}`));
    });
  });
}

export const nativeFolder = (part: string): string => join(PACKAGE_ROOT, 'native', part);

const nativeDigests = new Map<string, string>();

export function digestNative(part: string): string {
  if (!nativeDigests.has(part)) {
    const names = readdirSync(nativeFolder(part)).sort();
    nativeDigests.set(part, digest(...names.map((name) => readFileSync(join(nativeFolder(part), name)))));
  }
  return nativeDigests.get(part)!;
}
