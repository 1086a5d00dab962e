// Turns each pattern, construct, call, import or definition that a rule lists into a `Search`.
import type { CodeRule, Construct, SourceLanguage } from '../../model/rules';
import type { ParsedFile, SyntaxNode } from '../tree';
import { findCalls, findDefinitions, findImports, findRecursion, isCertainCall } from './calls';
import { CONSTRUCTS } from './constructs';
import { findPattern, HOLE } from './pattern';
import { isAtHome, parsesIn } from './pattern-languages';

export type RuleKind = 'require' | 'forbid';

export interface Search {
  /** Whether it means anything in a language. */
  appliesTo(language: SourceLanguage): boolean | Promise<boolean>;
  find(source: ParsedFile): SyntaxNode[];
  /** Whether some code that the parser could not read has the words that a match would have. */
  mayBeIn(code: string): boolean;
}

export const asList = <T>(value: T | T[] | undefined): T[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];

function hasWordsOf(wanted: string): Search['mayBeIn'] {
  const words = (wanted.replace(HOLE, ' ').match(/\w+/g) ?? []).filter((word) => word !== 'std');
  return (code) => words.every((word) => new RegExp(`\\b${word}\\b`).test(code));
}

const hasLastWordOf = (name: string): Search['mayBeIn'] => hasWordsOf(/(\w+)\W*$/.exec(name)?.[1] ?? '');

/** The language that an import's name is written for, where its form tells. */
function mayImport(name: string, language: SourceLanguage): boolean {
  if (/^<|\.(?:h|hpp)$/.test(name)) return language === 'cpp' || (language === 'c' && /\.h>?$/.test(name));
  if (name.includes('::')) return language === 'rust';
  return /^javax?\./.test(name) ? language === 'java' : true;
}

/** Where a rule could be read in two ways, `kind` picks the one that favours the student. */
export function searchesOf(rule: CodeRule, kind: RuleKind, sources: readonly ParsedFile[]): Search[] {
  const isDeclared = rule.languages !== undefined;
  const isFair = (code: string, language: SourceLanguage): boolean =>
    isDeclared || kind === 'forbid' || isAtHome(code, language);
  const isOwn = (name: string): boolean =>
    kind === 'forbid' && sources.some((source) => findDefinitions(name, source).length > 0);

  const forConstruct = (construct: Construct): Search => {
    if (construct !== 'recursion') {
      const { languages, is, needs } = CONSTRUCTS[construct];
      return {
        appliesTo: (language) => languages?.includes(language) ?? true,
        find: ({ nodes }) => nodes.filter(is),
        mayBeIn: (code) => needs.test(code),
      };
    }
    const calls = findRecursion(sources).filter((call) => kind === 'require' || isCertainCall(call));
    return {
      appliesTo: () => true,
      find: (source) => calls.filter((call) => call.source === source),
      mayBeIn: (code) => code.includes('('),
    };
  };

  return [
    ...asList(rule.construct).map(forConstruct),
    ...asList(rule.pattern).map<Search>((pattern) => ({
      appliesTo: (language) => isFair(pattern, language) && parsesIn(pattern, language),
      find: (source) => findPattern(pattern, source),
      mayBeIn: hasWordsOf(pattern),
    })),
    ...asList(rule.call).map<Search>((name) => ({
      appliesTo: (language) => isFair(name, language),
      find: (source) => findCalls(name, source, isOwn),
      mayBeIn: hasLastWordOf(name),
    })),
    ...asList(rule.import).map<Search>((name) => ({
      appliesTo: (language) => isDeclared || mayImport(name, language),
      find: (source) => findImports(name, source),
      mayBeIn: (code) => /import|include|require|\buse\b/.test(code) && hasWordsOf(name)(code),
    })),
    ...asList(rule.defines).map<Search>((name) => ({
      appliesTo: () => true,
      find: (source) => findDefinitions(name, source),
      mayBeIn: hasLastWordOf(name),
    })),
  ];
}
