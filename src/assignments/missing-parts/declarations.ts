import type { Finding } from '../../model/findings';
import type { ProgramFile } from '../../model/program';
import { declaratorLayers, isClass, isFunction, isName, lastName } from '../../syntax/kinds';
import { isCFamily } from '../../syntax/languages';
import { parseFiles } from '../../syntax/parse';
import { ofType, type ParsedFile, type SyntaxNode } from '../../syntax/tree';
import { shorten } from '../../text/visible';

const LONGEST_TEXT = 200;
/** The `scope` of what is inside `namespace { }`. */
export const NAMELESS = 'a nameless namespace';

/** A function, variable, class or macro, outside any function, as the student wrote it. */
export interface Declaration {
  name: string;
  /** On one line, and without a body. */
  text: string;
  isDefinition: boolean;
  /** Whether it is a function or a class. */
  isCallable: boolean;
  /** The class or namespace that it is inside. */
  scope?: string;
  place: Required<NonNullable<Finding['place']>>;
}

const isNamespace = ofType('namespace_definition');
const isScope = (node: SyntaxNode): boolean => isNamespace(node) || isClass(node) || isOtherType(node);
const isOtherType = ofType('interface_declaration enum_declaration enum_item type_spec');
const isStruct = ofType('struct_specifier class_specifier');
const hasDeclarators = ofType('declaration field_declaration function_definition type_definition');

function textOf(tokens: SyntaxNode[]): string {
  const spaced = tokens.map((token, at) => (at > 0 && tokens[at - 1]!.end < token.start ? ' ' : '') + token.text);
  return shorten(
    spaced
      .join('')
      .replace(/\s+/g, ' ')
      .replace(/ (?=[,)])/g, '')
      .trim(),
    LONGEST_TEXT,
  );
}

function declarationAt(name: SyntaxNode, pieces: SyntaxNode[], isDefinition: boolean, isCallable = true): Declaration {
  const { source, line, start } = name;
  const around = pieces[0]!.parent!.ancestor(isScope);
  const scope = name.child('scope')?.text ?? (around && (around.child('name')?.text ?? NAMELESS));
  const place = { file: source.path, line, source: shorten(source.lineTextAt(start).trim(), LONGEST_TEXT) };
  return {
    name: lastName(name),
    text: textOf(pieces.flatMap(({ tokens }) => tokens)),
    isDefinition,
    isCallable,
    scope,
    place,
  };
}

function declaredInC(node: SyntaxNode): Declaration[] {
  const name = node.child('name');
  if (name && node.type === 'preproc_def') return [declarationAt(name, node.children, true, false)];
  if (name && isStruct(node) && node.child('body')) return [declarationAt(name, [node.children[0]!, name], true)];
  if (name && isNamespace(node)) return [declarationAt(name, [node.children[0]!, name], false)];
  if (!hasDeclarators(node)) return [];

  const declarators = node.children.filter(({ field }) => field === 'declarator');
  const type = node.children.filter(({ start }) => start < (declarators[0]?.start ?? 0));
  const isExtern = type.some(({ text }) => text === 'extern');
  return declarators.map((declarator) => {
    const layers = declaratorLayers(declarator);
    const isOfFunction = layers.some((layer) => layer.type === 'function_declarator');
    const isVariableDefined = node.type === 'declaration' && (!isExtern || declarator.type === 'init_declarator');
    const isDefinition = isOfFunction ? node.type === 'function_definition' : isVariableDefined;
    return declarationAt(layers.at(-1)!, [...type, declarator], isDefinition, isOfFunction);
  });
}

/** In every other language. */
function declaredElsewhere(node: SyntaxNode): Declaration[] {
  const name = node.child('name') ?? (node.type === 'assignment' ? node.child('left') : undefined);
  if (!name || !isName(name)) return [];
  const heading = (of: SyntaxNode): SyntaxNode[] =>
    of.children.filter(({ end, type }) => end <= (of.child('body')?.start ?? of.end) && !/^(?::|=>)$/.test(type));
  if (isFunction(node) || isScope(node)) return [declarationAt(name, heading(node), true)];
  if (node.type !== 'assignment' && node.type !== 'variable_declarator') return [];
  const value = node.child('value') ?? node.child('right');
  return value && (isFunction(value) || isClass(value))
    ? [declarationAt(name, [...node.children.slice(0, -1), ...heading(value)], true)]
    : [declarationAt(name, [name], true, false)];
}

export function declarationsOf({ root, language }: ParsedFile): Declaration[] {
  const nodes = root.descendants((node) => !(node.field === 'body' && isFunction(node.parent!)));
  return nodes.flatMap(isCFamily(language) ? declaredInC : declaredElsewhere);
}

export const declarationsIn = async (sources: readonly ProgramFile[]): Promise<Declaration[]> =>
  (await parseFiles(sources)).flatMap(declarationsOf);
