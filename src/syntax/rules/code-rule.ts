// One rule of `require` or `forbid`, against one submission.
import type { CodeRule, SourceLanguage, Violation } from '../../model/rules';
import { globToPattern } from '../../text/regexp';
import { quote } from '../../text/visible';
import { listOf } from '../../text/words';
import { functionName, isFunction, isString } from '../kinds';
import { languageOf } from '../languages';
import type { ParsedFile, SyntaxNode } from '../tree';
import type { Macro } from './macros';
import { SearchTooLong } from './pattern';
import { asList, type RuleKind, type Search, searchesOf } from './searches';

export const placeOf = ({ source, line }: SyntaxNode): string => `${source.path}:${line}`;

function coversFile({ files, languages }: CodeRule, { path, language }: ParsedFile): boolean {
  const isNamed = (glob: string): boolean => new RegExp(`(?:^|/)${globToPattern(glob)}$`, 'i').test(path);
  return (languages?.includes(language) ?? true) && (files?.some(isNamed) ?? true);
}

/** The language of most of the code, so that a stray script does not bring its language's rules into force. */
function mainLanguage(sources: readonly ParsedFile[]): SourceLanguage | undefined {
  const sizes = new Map<SourceLanguage, number>();
  for (const { language, text } of sources) sizes.set(language, (sizes.get(language) ?? 0) + text.length);
  return [...sizes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A rule for `stack.py` is not for a student who writes in Java. */
function isFor({ languages, files = ['*'] }: CodeRule, language: SourceLanguage): boolean {
  const mayBeIn = (name: string): boolean =>
    (languageOf(name) ?? language) === language || (name.endsWith('.h') && language === 'c');
  return languages?.includes(language) ?? files.some(mayBeIn);
}

/** A syntax error puts its whole statement in doubt, as the parser may have misread any part of it. */
function statementAround(error: SyntaxNode): SyntaxNode {
  return error.ancestor(({ type }) => /statement$|declaration$|definition$/.test(type)) ?? error.source.root;
}

/** The words of some code, without its strings and comments. For a file that was not parsed, all of its text. */
const wordsIn = ({ tokens }: SyntaxNode): string =>
  tokens.map((token) => (isString(token) ? '""' : token.text)).join(' ');

function errorsThatMayHide(search: Search, { errors }: ParsedFile): SyntaxNode[] {
  const firstInEach = new Map(errors.toReversed().map((error) => [statementAround(error), error]));
  return [...firstInEach]
    .filter(([statement]) => search.mayBeIn(wordsIn(statement)))
    .map(([, error]) => error)
    .reverse();
}

interface SearchResult {
  found: SyntaxNode[];
  /** Code that the parser could not read, and that may hide a match. */
  doubts: SyntaxNode[];
}

function lookIn(search: Search, source: ParsedFile, macros: readonly Macro[]): SearchResult {
  const found = search.find(source);
  const doubts = errorsThatMayHide(search, source);
  for (const { body, uses } of macros) {
    const here = uses.filter((use) => use.source === source);
    if (here.length === 0) continue;
    // A macro that is one word, as in `#define JUMP goto`, makes its code only together with what follows it.
    const isPart = body.errors.length > 0 || body.root.tokens.length === 2;
    if (search.find(body).length > 0) found.push(...here);
    else if (isPart && search.mayBeIn(wordsIn(body.root))) doubts.push(...here);
  }
  return { found, doubts };
}

function look(search: Search, source: ParsedFile, macros: readonly Macro[]): SearchResult {
  try {
    return lookIn(search, source, macros);
  } catch (error) {
    if (error instanceof SearchTooLong) return { found: [], doubts: [source.root] };
    throw error;
  }
}

export async function checkCodeRule(
  rule: CodeRule,
  kind: RuleKind,
  sources: readonly ParsedFile[],
  macros: readonly Macro[],
): Promise<Violation | undefined> {
  const { message, costs, atLeast = 1 } = rule;
  const outcomes: SearchResult[] = [];
  const language = mainLanguage(sources);
  let isAsked = kind === 'forbid';
  for (const search of searchesOf(rule, kind, sources)) {
    isAsked ||= language !== undefined && isFor(rule, language) && (await search.appliesTo(language));
    for (const source of sources.filter((each) => coversFile(rule, each)))
      if (await search.appliesTo(source.language)) outcomes.push(look(search, source, macros));
  }
  if (!isAsked) return undefined;
  if (kind === 'require' && outcomes.length === 0) {
    const missing = `no file is named ${listOf(rule.files ?? [], 'or')}`;
    return { messages: [`${missing}, so a person must check the rule ${quote(message)}`], isUndecided: true };
  }

  const functions = asList(rule.inside);
  const isInside = (node: SyntaxNode): boolean =>
    functions.length === 0 ||
    node.ancestor((each) => isFunction(each) && functions.includes(functionName(each) ?? '')) !== undefined;
  const found = [...new Set(outcomes.flatMap((outcome) => outcome.found))].filter(isInside);
  const broken = (messages: string[]): Violation => ({ messages, ...(costs !== undefined && { costs }) });
  if (kind === 'require' && found.length >= atLeast) return undefined;
  if (kind === 'forbid' && found.length > 0) {
    found.sort((a, b) => sources.indexOf(a.source) - sources.indexOf(b.source) || a.start - b.start);
    return broken([...new Set(found.map((node) => `${placeOf(node)}: ${message}`))]);
  }
  const [doubt] = outcomes.flatMap((outcome) => outcome.doubts);
  if (doubt) return undecided(doubt, quote(message));
  if (kind === 'forbid') return undefined;
  return broken([atLeast > 1 ? `${message} (found ${found.length}, and ${atLeast} are needed)` : message]);
}

export function undecided(node: SyntaxNode, rule: string, why = 'our parser cannot follow the code here'): Violation {
  return { messages: [`${placeOf(node)}: ${why}, so a person must check the rule ${rule}`], isUndecided: true };
}
