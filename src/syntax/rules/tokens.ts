import { isBlock, isString } from '../kinds';
import { ofType, type ParsedFile, type SyntaxNode } from '../tree';

export const OPENERS = new Set(['(', '[', '{', '${']);
export const CLOSERS = new Set([')', ']', '}']);

const isControl = ofType(`if_statement else_clause for_statement for_range_loop enhanced_for_statement
  for_in_statement while_statement do_statement`);
const BODIES = new Set<string | undefined>(['body', 'consequence', 'alternative']);
const isBody = ({ parent, field, type }: SyntaxNode): boolean =>
  isControl(parent) &&
  type !== 'else_clause' &&
  type !== 'else' &&
  (parent!.type === 'else_clause' || BODIES.has(field));

export interface Token {
  text: string;
  isString?: boolean;
  /** A matter of style, which a pattern may leave out: the braces around one statement, or `std::`. */
  isOptional?: boolean;
  /** The nodes that start here. */
  starts: SyntaxNode[];
}

/** A file's tokens, with braces around every body. */
export class Tokens {
  readonly list: Token[] = [];
  /** For each node, the index of its first token and the one after its last. */
  readonly spans = new Map<SyntaxNode, [number, number]>();

  constructor(source: ParsedFile) {
    const open: SyntaxNode[] = [];
    let starts: SyntaxNode[] = [];
    const lacksBraces = (node: SyntaxNode): boolean => source.language !== 'python' && isBody(node) && !isBlock(node);
    const addBrace = (text: string): number => this.list.push({ text, isOptional: true, starts: [] });
    const closeUpTo = (parent?: SyntaxNode): void => {
      while (open.at(-1) !== parent) {
        const node = open.pop()!;
        this.spans.get(node)![1] = this.list.length;
        if (lacksBraces(node)) addBrace('}');
      }
    };
    for (const node of source.nodes) {
      closeUpTo(node.parent);
      if (lacksBraces(node)) addBrace('{');
      open.push(node);
      this.spans.set(node, [this.list.length, 0]);
      starts.push(node);
      if (node.children.length > 0) continue;
      const { text } = node;
      if (text !== '') this.list.push({ text, starts, isString: isString(node), isOptional: this.isStyle(node) });
      starts = [];
    }
    closeUpTo();
  }

  private isStyle(token: SyntaxNode): boolean {
    const { parent, type } = token;
    if (type === '{' || type === '}') return isBlock(parent) && isBody(parent!) && parent!.children.length === 3;
    const scope = parent?.type.startsWith('scoped_')
      ? parent.child('path')
      : parent?.type === 'qualified_identifier' && parent.child('scope');
    return !!scope && token.field !== 'name' && scope.text === 'std';
  }

  /** The index after a token, or after the whole of a bracket that it opens. */
  skip(at: number): number {
    let depth = 0;
    do {
      const { text } = this.list[at++]!;
      depth += OPENERS.has(text) ? 1 : CLOSERS.has(text) ? -1 : 0;
    } while (depth > 0 && at < this.list.length);
    return at;
  }
}
