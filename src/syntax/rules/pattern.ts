// Matches a teacher's pattern against a tree. The pattern is read as tokens and holes, so it means the same wherever
// it stands; the tree decides what one piece is, and where a match may start and end.
import { isFunction } from '../kinds';
import { isLikeJavaScript } from '../languages';
import type { ParsedFile, SyntaxNode } from '../tree';
import { CLOSERS, OPENERS, type Token, Tokens } from './tokens';

/** `$X` is one piece, and `$$$` or `$$$X` any number. */
export const HOLE = /\$\$\$(?:[A-Z_][A-Z_0-9]*)?|\$[A-Z_][A-Z_0-9]*(?![a-z])/g;
const HOLE_HERE = new RegExp(HOLE.source, 'y');
const ANY_STRING_HERE = new RegExp(`(["'])(?:${HOLE.source})\\1`, 'y');
/** `$A * $B` is arithmetic, where `$T *$X` declares. */
const ARITHMETIC = /^\$\w+( ?)(?:\*|&&?)\1\$\w+$/;

const tokensOf = new WeakMap<ParsedFile, Tokens>();

/** A search gives up after this many steps, which is some seconds. */
const MOST_STEPS = 10_000_000;

export class SearchTooLong extends Error {}

/** What all the tries at one pattern in one file share. */
interface PatternSearch {
  pattern: string;
  repeatedNames: ReadonlySet<string>;
  tokens: Tokens;
  steps: number;
}

/** One try at a match, among the children of one node. */
class MatchAttempt {
  private readonly failed = new Set<string>();
  private readonly pattern: string;
  private readonly tokens: Tokens;
  private readonly limit: number;
  private childEnds?: Set<number>;

  constructor(
    private readonly matching: PatternSearch,
    private readonly within: SyntaxNode,
  ) {
    this.pattern = matching.pattern;
    this.tokens = matching.tokens;
    this.limit = this.tokens.spans.get(within)![1];
  }

  /** `bound` holds the code of each hole that the pattern repeats. */
  matches(place: number, at: number, bound: Record<string, string> = {}): boolean {
    if (++this.matching.steps > MOST_STEPS) throw new SearchTooLong();
    while (/\s/.test(this.pattern[place] ?? '')) place++;
    if (place === this.pattern.length) return this.mayEndAt(at);
    const token = at < this.limit ? this.tokens.list[at] : undefined;
    HOLE_HERE.lastIndex = place;
    const hole = HOLE_HERE.exec(this.pattern)?.[0];
    if (hole) return this.matchesHole(hole, place + hole.length, at, bound);
    const length = token ? this.lengthOf(token, place) : 0;
    if (length > 0 && this.matches(place + length, at + 1, bound)) return true;
    // `f(x, $$$)` takes `f(x)` too.
    if (/^,\s*\$\$\$/.test(this.pattern.slice(place, place + 12)) && CLOSERS.has(token?.text ?? ''))
      return this.matches(place + 1, at, bound);
    return token?.isOptional === true && this.matches(place, at + 1, bound);
  }

  private mayEndAt(at: number): boolean {
    this.childEnds ??= new Set(this.within.children.map((child) => this.tokens.spans.get(child)![1]));
    if (at === this.limit || this.childEnds.has(at)) return true;
    const { text, isOptional } = this.tokens.list[at]!;
    if (text === '=' && this.within.type.endsWith('declaration')) return true;
    // A pattern may leave out a last semicolon, and may have ended on a brace that the code lacks.
    if ((isOptional && text === '}') || text === ';') return this.mayEndAt(at + 1);
    const before = this.tokens.list[at - 1];
    return before?.text === '}' && before.starts.length === 0;
  }

  /** How much of the pattern a token takes, or 0. */
  private lengthOf({ text, isString }: Token, place: number): number {
    const { pattern } = this;
    if (isString) {
      ANY_STRING_HERE.lastIndex = place;
      const sameQuotes = (code: string): string => code.replace(/^['`]|['`]$/g, '"');
      const isSame = sameQuotes(pattern.slice(place, place + text.length)) === sameQuotes(text);
      return ANY_STRING_HERE.exec(pattern)?.[0].length ?? (isSame ? text.length : 0);
    }
    if (!pattern.startsWith(text, place)) return 0;
    return /^\w\w$/.test(pattern.slice(place + text.length - 1, place + text.length + 1)) ? 0 : text.length;
  }

  private matchesHole(hole: string, next: number, at: number, bound: Record<string, string>): boolean {
    const isRepeated = this.matching.repeatedNames.has(hole);
    const keyAt = (token: number): string => `${next} ${token} ${Object.values(bound).join('\n')}`;
    if (this.failed.has(keyAt(at))) return false;
    const takes = (end: number, place = next): boolean => {
      if (!isRepeated) return this.matches(place, end, bound);
      this.matching.steps += end - at;
      const code = this.tokens.list.slice(at, end).reduce((all, { text }) => `${all} ${text}`, '');
      return (bound[hole] ?? code) === code && this.matches(place, end, { ...bound, [hole]: code });
    };
    const token = at < this.limit ? this.tokens.list[at] : undefined;
    if (hole.startsWith('$$$')) {
      // `f($$$, x)` takes `f(x)` too.
      if (this.pattern[next] === ',' && OPENERS.has(this.tokens.list[at - 1]?.text ?? '') && takes(at, next + 1))
        return true;
      for (let end = at; end <= this.limit; end = this.tokens.skip(end)) {
        if (takes(end)) return true;
        // A search from here that has failed once would fail again, so it is not repeated.
        if (!isRepeated && this.failed.has(keyAt(end))) break;
        if (!isRepeated) this.failed.add(keyAt(end));
        if (end === this.limit || CLOSERS.has(this.tokens.list[end]!.text)) break;
      }
    } else if (token) {
      const ends = token.starts.filter(({ isNamed }) => isNamed).map((node) => this.tokens.spans.get(node)![1]);
      // The first part of a `for` may be a declaration, which has its own semicolon.
      const beforeSemicolon = ends.filter((end) => this.tokens.list[end - 1]?.text === ';').map((end) => end - 1);
      if ([...ends, ...beforeSemicolon].some((end) => end > at && end <= this.limit && takes(end))) return true;
      if (token.isOptional && this.matchesHole(hole, next, at + 1, bound)) return true;
    }
    this.failed.add(keyAt(at));
    return false;
  }
}

/** `int $X` may start after `static`, but `-$X` is not in `a - b`, nor a call `f($$$)` in the heading of `f`. */
function mayStartAt(child: SyntaxNode, index: number): boolean {
  const parent = child.parent!;
  if (child.field === 'name' && isFunction(parent)) return false;
  if (parent.type === 'function_declarator' || child.type === 'function_declarator') return false;
  return index === 0 || !/expression|operator|invocation|assignment|attribute|subscript/.test(parent.type);
}

/** Where each match of a pattern starts. */
export function findPattern(text: string, source: ParsedFile): SyntaxNode[] {
  const unqualified = text.trim().replace(/\bstd\s*::\s*/g, '');
  // In JavaScript a last semicolon is a matter of style.
  const pattern = isLikeJavaScript(source.language) ? unqualified.replace(/;$/, '') : unqualified;
  const holes: string[] = pattern.match(HOLE) ?? [];
  const repeatedNames = new Set(holes.filter((hole, at) => !/^\$+_?$/.test(hole) && holes.indexOf(hole) < at));
  if (!tokensOf.has(source)) tokensOf.set(source, new Tokens(source));
  const tokens = tokensOf.get(source)!;
  const matching = { pattern, repeatedNames, tokens, steps: 0 };
  const isArithmetic = ARITHMETIC.test(pattern);
  const found = new Map<number, SyntaxNode>();
  for (const within of source.nodes) {
    if (within.children.length === 0 || (isArithmetic && !within.type.startsWith('binary_'))) continue;
    const attempt = new MatchAttempt(matching, within);
    within.children.forEach((child, index) => {
      const [first, end] = tokens.spans.get(child)!;
      const isMatch = end > first && mayStartAt(child, index) && attempt.matches(0, first);
      if (isMatch && !found.has(child.start)) found.set(child.start, child);
    });
  }
  // A match after an optional `std::` is the one that starts before it.
  const isRepeat = ({ parent, start }: SyntaxNode): boolean =>
    parent!.type === 'qualified_identifier' && parent!.start < start && found.has(parent!.start);
  return [...found.values()].filter((node) => !isRepeat(node));
}
