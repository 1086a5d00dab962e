// Which languages a teacher's pattern or name is meant for.
import type { SourceLanguage } from '../../model/rules';
import { parseText } from '../parse';
import { HOLE } from './pattern';

const BRACED: SourceLanguage[] = ['c', 'cpp', 'java', 'javascript', 'go'];

/** `printf(x)` parses in every language, but nobody can be asked for it in Python. */
const TELLTALES: [RegExp, SourceLanguage[]][] = [
  [/::/, ['cpp', 'rust']],
  [/\w& | &\$|\b(?:cin|cout|cerr|template|nullptr|vector|push_back|unique_ptr|namespace)\b/, ['cpp']],
  [/\b(?:[fs]?scanf|[fs]n?printf|malloc|calloc|realloc|free|qsort|fgets|fopen|struct|sizeof|goto)\b/, ['c', 'cpp']],
  [/\b(?:str(?:len|cmp|cpy|cat|tok)|mem(?:set|cpy)|getchar|putchar|puts|typedef)\b/, ['c', 'cpp']],
  [/\bprintf\b/, ['c', 'cpp', 'java']],
  [/\b(?:System|Scanner|Arrays|Collections|ArrayList|StringBuilder)\b/, ['java']],
  [/\b(?:HashMap|println)\b/, ['java', 'rust']],
  [/\b(?:console|require|function)\b|=>/, ['javascript']],
  [/(?<![.\w])(?:print|input|range|len|sorted|enumerate|zip)(?:\(|$)|\b(?:def|elif|lambda|global)\b/, ['python']],
  [/\b(?:class|new|try|catch|throw)\b/, ['cpp', 'java', 'javascript', 'python']],
  [/\b(?:switch|catch|throw|new|do)\b/, BRACED],
];

/** Whether the words of some code are at home in a language. */
export function isAtHome(code: string, language: SourceLanguage): boolean {
  if (language === 'typescript') return isAtHome(code, 'javascript');
  const outsideStrings = code.replace(/"[^"]*"/g, '""');
  return TELLTALES.every(([sign, languages]) => languages.includes(language) || !sign.test(outsideStrings));
}

/** Places where a piece of code may stand, marked by `@`. */
const IN_A_FUNCTION = ['@', '@;', '@ {}', '{} @', 'if (x) {} @', 'try {} @', '@ finally {}', 'switch (x) { @ }'];
const inFunction = (heading: string, end = ''): string[] =>
  IN_A_FUNCTION.map((inner) => `${heading} { ${inner} }${end}`);
const TOP = ['@', '@;', '@ {}'];
const C_SURROUNDINGS = [...inFunction('void f()'), ...TOP, 'void f(@);', '@ x;', 'class X { @ };'];
const SCRIPT_SURROUNDINGS = [...inFunction('async function* f()'), ...TOP, 'class X { @ }', 'x = @'];
const SURROUNDINGS: Record<SourceLanguage, string[]> = {
  c: C_SURROUNDINGS,
  cpp: C_SURROUNDINGS,
  java: [...inFunction('class X { void f()', '}'), ...TOP, 'class X { @ }', 'class X { @ {} }', '@ x;'],
  javascript: SCRIPT_SURROUNDINGS,
  typescript: SCRIPT_SURROUNDINGS,
  rust: [...inFunction('fn f()'), ...TOP],
  go: [...inFunction('func f()'), ...TOP],
  python: ['@', '@ x', '@: x', 'if x: x\n@', 'try: x\n@', '@\nfinally: x', '@\ndef f(): x'],
};

/** The pattern with plain code in its holes, in the few ways that may parse. */
function fillings(pattern: string, language: SourceLanguage): string[] {
  const isBraced = language !== 'python';
  const code = isBraced ? pattern.replace(/\bfor\s*\(\s*\$\$\$\w*\s*\)/g, 'for (;;)') : pattern;
  const filled = (many: string, inList: string, body: string): string =>
    code.replace(HOLE, (hole, at: number) => {
      const [before, after] = [code.slice(0, at).trimEnd(), code.slice(at + hole.length).trimStart()];
      const isMany = hole.startsWith('$$$');
      if (isBraced && /(?:[){};]|\belse|\bdo)$/.test(before) && /^(?:$|[}$]|else|while)/.test(after))
        return isMany ? '' : body;
      const isInList = /[(,]$/.test(before) && /^[,)]/.test(after);
      return !isMany || !isInList ? (isMany ? many : 'x') : before.endsWith(',') || after[0] === ',' ? inList : many;
    });
  return [...new Set([filled('x', 'x', '{}'), filled('', 'int x', '{}'), filled('int x', 'int x', 'x')])];
}

const known = new Map<string, Promise<boolean>>();

async function tryToParse(pattern: string, language: SourceLanguage): Promise<boolean> {
  for (const code of fillings(pattern.trim(), language)) {
    for (const surrounding of SURROUNDINGS[language]) {
      const { errors } = await parseText(
        surrounding.replace('@', () => `${code}${language === 'python' ? '' : '\n'}`),
        language,
      );
      if (errors.length === 0) return true;
    }
  }
  return false;
}

export function parsesIn(pattern: string, language: SourceLanguage): Promise<boolean> {
  const key = `${language} ${pattern}`;
  if (!known.has(key)) known.set(key, tryToParse(pattern, language));
  return known.get(key)!;
}
