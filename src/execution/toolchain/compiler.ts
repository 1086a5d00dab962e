// The C and C++ compilers, for students' code and our own alike.
import { execFile } from 'node:child_process';
import { UserError } from '../../errors';
import { type Language, languageNamed } from '../../languages/table';
import type { Machine } from '../machine';
import { isPlainAsked } from '../plain';
import { findTool, requireTools, type Tool, variableFlagsOf } from './tools';

export const CPP = languageNamed('c++')!;

export interface Compiler {
  tool: Tool;
  /** Those that CC or CXX carries, and any that every build with this compiler shares. */
  flags: string[];
}

/** Throws `UserError` when there is none. */
export async function requireCompiler(language: Language, machine: Machine): Promise<Compiler> {
  const [tool] = await requireTools(language, machine);
  return { tool: tool!, flags: variableFlagsOf(language) };
}

/** Compiles code of our own, outside any sandbox. */
export function compileOurOwn({ tool, flags }: Compiler, args: string[], cwd: string): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(tool.path, [...flags, ...args], { cwd }, (error, _stdout, stderr) => {
      if (!error) return resolve();
      const said = stderr.trim().split('\n').slice(0, 5).join('\n') || 'it gave no reason';
      reject(new UserError(`${tool.path} cannot compile the grader's own code: ${said}\n${CPP.howToInstall}`));
    });
  });
}

/** Writes HEADER.gch beside a C++ header. The compiler uses it only in builds that have the same flags. */
export async function precompileHeader(compiler: Compiler, header: string, folder: string): Promise<void> {
  const [output] = precompiledNames(header);
  // Without -c, a library among the flags would make the compiler try to link the header.
  if (output) await compileOurOwn(compiler, ['-c', '-x', 'c++-header', header, '-o', output], folder);
}

/** The files that `precompileHeader` writes. With none, the compiler reads the header itself. */
export const precompiledNames = (header: string): string[] => (isPlainAsked() ? [] : [`${header}.gch`]);

/** Most of a small C++ program's link is spent reading libstdc++'s symbols, which gold does in a third of the time. */
export const fastLinkFlags = async (machine: Machine): Promise<string[]> =>
  !isPlainAsked() && (await findTool('ld.gold', machine)) ? ['-fuse-ld=gold'] : [];
