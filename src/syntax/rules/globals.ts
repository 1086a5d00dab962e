import { posix } from 'node:path';
import { UserError } from '../../errors';
import { decodeText } from '../../files/encoding';
import type { Machine } from '../../execution/machine';
import type { ProgramFile } from '../../model/program';
import { findProgram } from '../../execution/process/programs';
import type { Compiler } from '../../execution/compiler';
import { withoutComments } from './includes';
import { buildProblem, hasSucceeded, type Problem, type Recipe, runBuild } from '../../subjects/build/recipe';

/** A writable data symbol in `nm -C -l` output: its name, then its file and line if it has debug information. */
const VARIABLE = /^[0-9a-f]+ [BbDdGgSsCuVv] ([^\t]+)(?:\t(.*):(\d+))?$/;
/** The compiler's own symbols, and statics inside functions, which are not global. */
const NOT_A_GLOBAL = /^(?:std::|__|_Z|DW\.|\.)| for |^reference temporary|\)(?: const)?::|^main::|\.\d+$/;

/** A constant that is built at run time, such as a `const string`, sits among the variables in the symbols. */
function isDeclaredConstant(name: string, code: string, line: number): boolean {
  const lines = code.replaceAll('\0', '\n').split('\n');
  const before = lines.slice(Math.max(0, line - 20), line - 1).filter((each) => !each.trim().startsWith('#'));
  const at = (lines[line - 1] ?? '').search(new RegExp(`\\b${/(\w+)\W*$/.exec(name)?.[1] ?? ''}\\b`));
  let statement = [...before, lines[line - 1]?.slice(0, Math.max(0, at))].join(' ');
  // Template arguments and earlier initialisers say nothing about this name.
  for (let shorter; (shorter = statement.replace(/"[^"]*"|<[^<>;]*>|=\s*\{[^{};]*\}/g, '')) !== statement;)
    statement = shorter;
  const declaration = statement.split(/[;{}]/).at(-1)!;
  const declarator = declaration.split(',').at(-1)!;
  if (/\bconstexpr\b/.test(declaration)) return true;
  return /\bconst\b/.test(declarator.includes('*') ? declarator.slice(declarator.lastIndexOf('*')) : declaration);
}

function globalsIn(symbols: string, unit: string, sources: readonly ProgramFile[], recipe: Recipe): string[] {
  return symbols.split(/\r?\n/).flatMap((symbol) => {
    const [, fullName, place, line] = VARIABLE.exec(symbol) ?? [];
    const name = fullName?.replace(/\[abi:\w+\]|\(anonymous namespace\)::/g, '');
    if (name === undefined || NOT_A_GLOBAL.test(name) || recipe.requiredGlobals.includes(name)) return [];
    const file = place && posix.normalize(place.replaceAll('\\', '/'));
    const source = sources
      .filter(({ path }) => `/${file}`.endsWith(`/${path}`))
      .sort((a, b) => b.path.length - a.path.length)[0];
    if (file && !source) return [];
    if (source && isDeclaredConstant(name, withoutComments(decodeText(source.content)), Number(line))) return [];
    const where = source ? `${source.path}:${line}` : unit;
    return [`${where}: the global variable ${name} is not allowed; make it const, or pass it as a parameter`];
  });
}

/** Compiles each C and C++ file on its own, and reads its variables from the symbols. */
export async function globalViolations(
  sources: ProgramFile[],
  recipe: Recipe,
  compiler: Compiler,
  machine: Machine,
): Promise<string[] | Problem> {
  if (!findProgram('nm', machine.searchPath)) throw new UserError('the rule noGlobals needs nm, from binutils');
  const found: string[] = [];
  for (const { path } of sources.filter((source) => /\.(?:c|cc|cpp|cxx)$/i.test(source.path))) {
    const language = ['-x', /\.c$/.test(path) ? 'c' : 'c++'];
    const compile = [
      ...compiler.argv,
      ...recipe.compileWith.flags,
      '-I',
      '.',
      '-w',
      '-gdwarf-4',
      '-c',
      ...language,
      `./${path}`,
    ];
    const argv = ['sh', '-c', '"$@" -o unit.o && nm -C -l --defined-only unit.o', 'sh', ...compile];
    const result = await runBuild(machine, argv, [...sources, ...recipe.compileWith.files]);
    // A stray file that does not compile was not part of the build, which has succeeded by now.
    if (result.ending !== 'exit') return buildProblem(result, argv);
    if (hasSucceeded(result)) found.push(...globalsIn(result.stdout.toString(), path, sources, recipe));
  }
  return [...new Set(found)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
