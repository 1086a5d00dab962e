import type { Construct, SourceLanguage } from '../../model/rules';
import { declaratorLayers, functionName, isClass, isFunction, isLambda, isLoop } from '../kinds';
import { ofType, type ParsedFile, type SyntaxNode } from '../tree';
import { hasBody } from './calls';

interface Recogniser {
  /** Absent where all our languages have it. */
  languages?: SourceLanguage[];
  is: (node: SyntaxNode) => boolean;
  /** Unparsed code can hide the construct only if it matches this. */
  needs: RegExp;
}

const keyword = (word: string, types: string, languages?: SourceLanguage[]): Recogniser => ({
  languages,
  is: ofType(types),
  needs: new RegExp(`\\b(?:${word})\\b`),
});

const isSubscript = ofType('subscript_expression subscript array_access index_expression');
const isList = ofType('list list_comprehension array array_expression');
const isArrayDeclarator = ofType('array_declarator abstract_array_declarator new_declarator');
const isParameter = ofType('parameter_declaration optional_parameter_declaration variadic_parameter_declaration');
const isSequenceType = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'template_type' && /^(?:vector|array)$/.test(node.child('name')!.text);
/** Go's and Rust's. Java has a node of the same name, whose dimensions are counted apart. */
const isSliceType = (node: SyntaxNode | undefined): boolean =>
  /^(?:slice|array)_type$/.test(node?.type ?? '') && ['go', 'rust'].includes(node!.source.language);
/** Go writes a `while` as a `for` with no clauses. */
const isGoWhile = ({ type, source, children }: SyntaxNode): boolean =>
  type === 'for_statement' && source.language === 'go' && !children.some((child) => child.type.endsWith('_clause'));

/** `do … while (0)` only makes a macro into one statement, and is no loop. */
const isRealLoop = (node: SyntaxNode): boolean =>
  isLoop(node) &&
  !(node.type === 'do_statement' && /^\(\s*(?:0|false)\s*\)$/.test(node.child('condition')?.text ?? ''));

function isNestedLoop(node: SyntaxNode): boolean {
  if (!isRealLoop(node)) return false;
  const clauses = (around: SyntaxNode): SyntaxNode[] => around.children.filter(({ type }) => type === 'for_in_clause');
  const isOuter = (around: SyntaxNode): boolean =>
    isRealLoop(around) || clauses(around).some((clause) => around !== node.parent || clause.start < node.start);
  const around = node.ancestor((each) => isOuter(each) || isFunction(each));
  return around !== undefined && !isFunction(around);
}

/** Each array counts once, at its outermost node. */
function dimensionsOf(node: SyntaxNode): number {
  if (node.type === 'dimensions') return node.children.filter(({ type }) => type === '[').length;
  if (node.type === 'array_creation_expression')
    return node.children.filter(({ field }) => field === 'dimensions').length;
  if (isArrayDeclarator(node))
    return isArrayDeclarator(node.parent) ? 0 : 1 + Number(node.children.some(isArrayDeclarator));
  if (isSubscript(node)) return 1 + Number(isSubscript(node.children[0]));
  if (isSliceType(node)) return isSliceType(node.parent) ? 0 : 1 + Number(isSliceType(node.child('element')));
  if (isSequenceType(node)) return 1 + Number(node.descendants().slice(1).some(isSequenceType));
  if (!isList(node)) return 0;
  const isRow = (item: SyntaxNode): boolean =>
    isList(item) || item.text.startsWith('vec!') || (item.type === 'binary_operator' && item.children.some(isList));
  return 1 + Number(node.children.some(isRow));
}

const hasPointerToRows = new WeakMap<ParsedFile, boolean>();

/** In C, `names[i][0]` may be a letter of a string, so where types are written a declaration decides. */
function isTable(node: SyntaxNode): boolean {
  if (!isSubscript(node) || !['c', 'cpp', 'java'].includes(node.source.language)) return dimensionsOf(node) > 1;
  if (!hasPointerToRows.has(node.source)) hasPointerToRows.set(node.source, node.source.nodes.some(isPointerToRows));
  return dimensionsOf(node) > 1 && hasPointerToRows.get(node.source)!;
}

const isPointerToRows = (node: SyntaxNode): boolean =>
  /^(?:pointer|array)_declarator$/.test(node.type) &&
  declaratorLayers(node).filter(({ type }) => /^(?:pointer|array)_/.test(type)).length > 1 &&
  declaratorLayers(node).at(-1)!.text !== 'argv';

function isReferenceParameter(node: SyntaxNode): boolean {
  const declarator = isParameter(node) ? node.child('declarator') : undefined;
  if (!declarator || node.parent?.parent?.type === 'catch_clause') return false;
  // A prototype and its definition are one parameter.
  const owner = node.ancestor((each) => isFunction(each) || each.type.endsWith('declaration'));
  return (
    owner !== undefined &&
    isFunction(owner) &&
    declarator.descendants().some(({ type }) => type.endsWith('reference_declarator'))
  );
}

const isArgv = (node: SyntaxNode): boolean => {
  const owner = node.ancestor((each) => each.field === 'parameters')?.ancestor(isFunction);
  return owner !== undefined && functionName(owner) === 'main';
};

const BRACED: SourceLanguage[] = ['c', 'cpp', 'java', 'javascript', 'typescript'];
const WITH_EXCEPTIONS: SourceLanguage[] = ['cpp', 'python', 'java', 'javascript', 'typescript'];
const LOOP_WORDS = /\b(?:for|while|loop)\b/;

/** Recursion is left to calls.ts, since finding it takes all the files together. */
export const CONSTRUCTS: Record<Exclude<Construct, 'recursion'>, Recogniser> = {
  loop: { is: isRealLoop, needs: LOOP_WORDS },
  for: keyword(
    'for',
    'for_statement for_range_loop enhanced_for_statement for_in_statement for_in_clause for_expression',
  ),
  while: { is: (node) => /^while_(?:statement|expression)$/.test(node.type) || isGoWhile(node), needs: /\bwhile\b/ },
  'do-while': { languages: BRACED, is: (node) => node.type === 'do_statement' && isRealLoop(node), needs: /\bdo\b/ },
  'nested-loop': { is: isNestedLoop, needs: LOOP_WORDS },
  if: keyword('if', 'if_statement if_expression'),
  switch: keyword(
    'switch|match',
    'switch_statement switch_expression expression_switch_statement type_switch_statement match_expression',
    [...BRACED, 'rust', 'go'],
  ),
  ternary: {
    languages: [...BRACED, 'python'],
    is: ofType('conditional_expression ternary_expression'),
    needs: /\?|\belse\b/,
  },
  goto: keyword('goto', 'goto_statement', ['c', 'cpp', 'go']),
  break: {
    // A `break` that ends a case of a switch is no way out of a loop.
    is: (node) =>
      node.type === 'break_expression' ||
      (node.type === 'break_statement' &&
        (node.namedChildren.length > 0 || isLoop(node.ancestor((each) => isLoop(each) || CONSTRUCTS.switch.is(each))))),
    needs: /\bbreak\b/,
  },
  continue: keyword('continue', 'continue_statement continue_expression'),
  function: { is: (node) => hasBody(node) && (functionName(node) ?? 'main') !== 'main', needs: /\(/ },
  lambda: {
    languages: [...WITH_EXCEPTIONS, 'rust', 'go'],
    is: (node) => node.isNamed && isLambda(node),
    needs: /\[|->|=>|\blambda\b/,
  },
  class: { is: isClass, needs: /\b(?:class|struct|record)\b/ },
  try: keyword('try', 'try_statement try_with_resources_statement', WITH_EXCEPTIONS),
  array: { is: (node) => dimensionsOf(node) > 0 && !isArgv(node), needs: /\[|\b(?:vector|array)\b/ },
  '2d-array': { is: isTable, needs: /\[|\b(?:vector|array)\b/ },
  pointer: {
    languages: ['c', 'cpp'],
    is: (node) => node.type.endsWith('pointer_declarator') && !isArgv(node),
    needs: /\*/,
  },
  'reference-parameter': { languages: ['cpp'], is: isReferenceParameter, needs: /&/ },
  comprehension: {
    languages: ['python'],
    is: ofType('list_comprehension set_comprehension dictionary_comprehension generator_expression'),
    needs: /\bfor\b/,
  },
};
