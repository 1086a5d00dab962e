// Reads the messages of GNU ld, gold, lld and Apple's linker.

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
