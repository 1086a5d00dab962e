// Tests for the kinds of node that every language has, under each grammar's names for them.
import { ofType, type SyntaxNode } from './tree';

export const isString = ofType('string_literal raw_string_literal string template_string interpreted_string_literal');
export const isCharacter = ofType('char_literal character_literal rune_literal');
export const isNumber = ofType(`number_literal number integer float decimal_integer_literal hex_integer_literal
  octal_integer_literal binary_integer_literal decimal_floating_point_literal hex_floating_point_literal`);
export const isName = (node: SyntaxNode): boolean => node.children.length === 0 && node.type.includes('identifier');
export const isBlock = ofType('compound_statement block statement_block constructor_body');
export const isCall = ofType('call_expression call method_invocation');
export const isLambda = ofType('lambda_expression lambda arrow_function closure_expression func_literal');
export const isClass = (node: SyntaxNode): boolean =>
  (isClassType(node) && node.child('body') !== undefined) ||
  (node.type === 'type_spec' && node.child('type')?.type === 'struct_type');
export const isImport = ofType(`preproc_include import_statement import_from_statement future_import_statement
  import_declaration import_spec use_declaration`);

const isClassType = ofType(`class_specifier struct_specifier class_definition class_declaration class
  record_declaration abstract_class_declaration struct_item`);
const isFunctionType = ofType(`function_definition method_declaration constructor_declaration function_declaration
  generator_function_declaration function_expression generator_function method_definition function_item`);
const isLoopType = ofType(`for_statement for_range_loop enhanced_for_statement for_in_statement while_statement
  do_statement for_in_clause for_expression while_expression loop_expression`);

export const isLoop = (node: SyntaxNode | undefined): boolean => isLoopType(node);
export const isFunction = (node: SyntaxNode): boolean => node.isNamed && (isFunctionType(node) || isLambda(node));

/** A C declarator is nested around its name: `*a[3]` is a pointer around an array around `a`. The name comes last. */
export function declaratorLayers(declarator: SyntaxNode): SyntaxNode[] {
  const inner = (node: SyntaxNode): SyntaxNode | undefined =>
    node.type.endsWith('declarator')
      ? (node.child('declarator') ??
        node.namedChildren.findLast(({ type }) => /declarator|identifier|operator_name/.test(type)))
      : undefined;
  const layers: SyntaxNode[] = [];
  for (let node: SyntaxNode | undefined = declarator; node; node = inner(node)) layers.push(node);
  return layers;
}

/** The `c` of `a::b::c`, `a.b.c`, `a->c` and `c<int>`. */
export function lastName(node: SyntaxNode): string {
  for (let last: SyntaxNode | undefined = node; last;) {
    node = last;
    last = node.child('name') ?? node.child('field') ?? node.child('attribute') ?? node.child('property');
    if (node.type === 'parenthesized_expression' || node.type === 'generic_function') last = node.namedChildren[0];
  }
  return node.text;
}

export const declaredName = (declarator: SyntaxNode): string =>
  lastName(declaratorLayers(declarator).at(-1)!).replace(/\s/g, '');

/** Whether a declaration or a pointer has a word such as `const` or `static`. */
export const hasModifier = (node: SyntaxNode, word: RegExp): boolean =>
  node.children.some((child) => /qualifier|storage_class|modifiers/.test(child.type) && word.test(child.text));

/** A lambda takes the name of the variable that it is assigned to. */
export function functionName(definition: SyntaxNode): string | undefined {
  // In Go, each side of an assignment is a list.
  const { parent, field } =
    definition.parent?.type === 'expression_list' && definition.source.language === 'go'
      ? definition.parent
      : definition;
  const holder = isLambda(definition) ? undefined : definition;
  const name =
    holder?.child('name') ??
    holder?.child('declarator') ??
    (field === 'value' || field === 'right' ? parent?.children[0] : undefined);
  return name && declaredName(name);
}

/** What a call is made to: `f`, `a.f` or `std::f`. For Java, which has no node for that, it is the call itself. */
export const calleeOf = (call: SyntaxNode): SyntaxNode => call.child('function') ?? call;
