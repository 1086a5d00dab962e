// Reduces code to a list of normalised words, which renaming and reformatting do not change.
import { isBlock, isFunction, isImport, isLambda, isName, isString } from '../../syntax/kinds';
import { ofType, type ParsedFile, type SyntaxNode } from '../../syntax/tree';

/** A function, or the code between two functions. Each is fingerprinted separately, so their order does not matter. */
export interface Segment {
  words: string[];
  /** The token that each word stands for. */
  tokens: SyntaxNode[];
}

const isDecoration = ofType(`using_declaration package_declaration type_qualifier storage_class_specifier modifiers
  access_specifier pass_statement package_clause visibility_modifier`);
const isPunctuation = ofType('; { } , :');
const hasBody = ofType(`if_statement for_statement for_range_loop enhanced_for_statement for_in_statement
  while_statement do_statement if_expression for_expression while_expression loop_expression`);
/** A name is replaced by how many names ago it was last used, up to this many. Renaming does not change that. */
const NAMES_REMEMBERED = 8;
const SYNONYMS: Record<string, string> = { let: 'var', const: 'var', '===': '==', '!==': '!=', and: '&&', or: '||' };

function isLeftOut(node: SyntaxNode): boolean {
  const { type, children, parent } = node;
  if (isImport(node) || isDecoration(node)) return true;
  // Docstrings are comments. Prototypes are ignored because reordering functions adds and removes them.
  if (type === 'expression_statement') return isString(children[0]);
  if (type === 'declaration') return !isBlock(parent) && node.child('declarator')?.type === 'function_declarator';
  if (parent?.type === 'qualified_identifier') return node.field !== 'name' && parent.child('scope')?.text === 'std';
  if (type === '(' || type === ')') return parent!.type === 'parenthesized_expression';
  return isPunctuation(node);
}

/** A lambda inside a function belongs to that function's segment. */
const standsAlone = (node: SyntaxNode): boolean => isFunction(node) && !(isLambda(node) && node.ancestor(isFunction));

export function segmentsOf(source: ParsedFile): Segment[] {
  const segments: Segment[] = [];
  let recentNames: string[] = [];
  const open: SyntaxNode[] = [];
  const startSegment = (): void => {
    segments.push({ words: [], tokens: [] });
    recentNames = [];
  };
  const add = (word: string, token: SyntaxNode): void => {
    segments.at(-1)!.words.push(word);
    segments.at(-1)!.tokens.push(token);
  };
  const wordFor = (token: SyntaxNode): string => {
    if (!isName(token))
      return isString(token) || token.type.startsWith('string_') ? 'string' : (SYNONYMS[token.type] ?? token.text);
    const distance = recentNames.indexOf(token.text);
    recentNames = [token.text, ...recentNames.slice(0, NAMES_REMEMBERED - 1)];
    return `name ${distance}`;
  };
  const closeUpTo = (offset: number): void => {
    while (open.length > 0 && open.at(-1)!.end <= offset) {
      const last = segments.at(-1)!.tokens.at(-1);
      // Braces are optional and ignored, so the word "end" marks where a body ends.
      if (!hasBody(open.pop())) startSegment();
      else if (last) add('end', last);
    }
  };

  startSegment();
  for (const node of source.root.descendants((each) => !isLeftOut(each))) {
    closeUpTo(node.start);
    if (isLeftOut(node)) continue;
    if (standsAlone(node)) startSegment();
    if (standsAlone(node) || hasBody(node)) open.push(node);
    if (node.children.length === 0 && node.end > node.start && node.parent) add(wordFor(node), node);
  }
  closeUpTo(Infinity);
  return segments;
}
