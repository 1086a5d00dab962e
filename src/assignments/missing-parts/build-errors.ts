// Finds which parts of a program a build refused, from the messages of gcc, clang, javac, GNU ld, gold, lld and Apple's linker.
import type { Purpose } from '../../model/program';

const IS_MAC = process.platform === 'darwin';

/** Flags that let a C or C++ program link although some names are never defined. */
export function tolerantFlags(purpose: Purpose): { compile: string[]; link: string[] } {
  // Unused code is dropped, so an undefined name fails the link only with the calls that reach it. That identifies them.
  if (purpose === 'grade')
    return {
      compile: ['-ffunction-sections', '-fdata-sections'],
      link: [IS_MAC ? '-Wl,-dead_strip' : '-Wl,--gc-sections'],
    };
  // A section for each function would make the sanitisers lose line numbers. Undefined names can be ignored here,
  // since only the calls that could be made are run again.
  return {
    compile: [],
    link: IS_MAC ? ['-Wl,-undefined,dynamic_lookup'] : ['-no-pie', '-Wl,--unresolved-symbols=ignore-all'],
  };
}

export interface CompileError {
  /** The error itself, without its place. */
  message: string;
  /** The lines that it and its notes point at. The first is the error's own. */
  places: { path: string; line: number }[];
  /** The rows that follow it, such as notes. */
  notes: string[];
}

/** For an error inside a macro, a later note gives the line that used it. For one in a template, an earlier row does. */
export function compileErrorsIn(said: readonly string[]): CompileError[] {
  const errors: CompileError[] = [];
  let current: CompileError | undefined;
  let requiredFrom: CompileError['places'] = [];
  for (const row of said) {
    const [, path, line, kind, message = ''] =
      /^(?:\.\/)?(\S.*?):(\d+):(?:\d+:)? +(?:fatal )?(error|warning|note|required from here)(?:\[\w+\])?(?:: (.*))?/.exec(
        row,
      ) ?? [];
    const places = path === undefined ? [] : [{ path, line: Number(line) }];
    if (kind === 'required from here') requiredFrom = places;
    else if (kind === 'error' || kind === 'warning') {
      current = kind === 'error' ? { message, places: [...places, ...requiredFrom], notes: [] } : undefined;
      if (current) errors.push(current);
      requiredFrom = [];
    } else {
      current?.places.push(...places);
      current?.notes.push(row);
    }
  }
  return errors;
}

/** The numbers of a file's lines that errors point at. */
export const linesAtFault = (file: string, said: readonly string[]): number[] =>
  compileErrorsIn(said).flatMap(({ places }) => places.flatMap(({ path, line }) => (path === file ? line : [])));

const UNDEFINED = /undefined reference to [`'‘](.+)['’]$|undefined symbol: (.+)$|^\s+"(.+)", referenced from:/;
const DEFINED_TWICE = /multiple definition of [`'‘](.+?)['’]|duplicate symbol:? '?([^']+)/;

/** The `f` of `int a::f<int>[abi:cxx11](std::string)`. */
function plainName(symbol: string): string {
  const operator = /\boperator(?:\(\)|[^\w\s(]+)/.exec(symbol)?.[0].replace(/\[abi:.*/, '');
  if (operator) return operator;
  let name = symbol.replace(/\[abi:\w+\]|\(anonymous namespace\)::/g, '');
  for (let longer; longer !== name;) [longer, name] = [name, name.replace(/<[^<>]*>/g, '')];
  // Apple's linker writes a variable as the object file does, after an underscore.
  const prefix = process.platform === 'darwin' && !name.includes('(') ? /^_/ : /^/;
  return name.split('(')[0]!.split(/::| /).at(-1)!.replace(prefix, '');
}

function namesIn(lines: string[], error: RegExp): string[] {
  const symbols = lines.flatMap((line) => error.exec(line)?.slice(1).find(Boolean) ?? []);
  return [...new Set(symbols.map(plainName))];
}

export const undefinedNames = (lines: string[]): string[] => namesIn(lines, UNDEFINED);
export const namesDefinedTwice = (lines: string[]): string[] => namesIn(lines, DEFINED_TWICE);
