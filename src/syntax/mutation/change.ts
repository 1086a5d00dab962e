import type { SyntaxNode } from '../tree';

/** Other code in the place of a node. */
export interface Change {
  node: SyntaxNode;
  after: string;
  /**
   * What the old and the new code both are, which is how a schema can choose between them: true or false, values of one
   * type, or statements. `other` is none of those.
   */
  form: 'test' | 'value' | 'statement' | 'other';
}

/** A node's text with one of its parts replaced. */
export function withPart(node: SyntaxNode, part: SyntaxNode, text: string): string {
  return node.text.slice(0, part.start - node.start) + text + node.text.slice(part.end - node.start);
}
