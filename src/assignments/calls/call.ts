// A case's call, as the parser sees it.
import type { SourceLanguage } from '../../model/rules';
import { isCall, isName } from '../../syntax/kinds';
import { isCFamily } from '../../syntax/languages';
import { parseText } from '../../syntax/parse';
import { ofType, type SyntaxNode } from '../../syntax/tree';

export interface Call {
  text: string;
  /** The code before the last expression, or all of it if no value is to be printed. */
  statements: string;
  /** Absent if the call ends with `;` or with another kind of statement, or only prints. */
  last?: SyntaxNode;
  /** The lines that must stand at the top of a file: `#include`, or Java's `import`. */
  imports: string[];
  /** Each use of a name, in order. */
  names: NameUse[];
  /** False if the parser found an error. Such a call could spoil others, so it is compiled alone. */
  isWellFormed: boolean;
}

export interface NameUse {
  name: string;
  /** Whether it follows `.`, `->` or `::`. */
  isMember: boolean;
  isCalled: boolean;
  node: SyntaxNode;
}

const OPENING = {
  c: 'void f() {',
  cpp: 'void f() {',
  java: 'class C { void f() {',
  rust: 'fn f() {',
  go: 'func f() {',
};
const PRINTS =
  /^(?:print|printf|fprintf|puts|putchar|std::printf|console\.(?:log|error)|process\.stdout\.write|e?print(?:ln)?!|fmt\.Print\w*)\s*\(/;
/** C++'s grammar takes some expressions, such as `a * b`, for declarations. */
const mayBeExpression = ofType('expression_statement declaration');

export function namesIn(root: SyntaxNode): NameUse[] {
  return root.tokens.flatMap((node, at, tokens) =>
    isName(node)
      ? {
          name: node.text,
          isMember: /^(?:\.|->|::|\?\.)$/.test(tokens[at - 1]?.text ?? ''),
          isCalled: tokens[at + 1]?.text === '(',
          node,
        }
      : [],
  );
}

export async function parseCall(text: string, language: SourceLanguage): Promise<Call> {
  const importLine = isCFamily(language) ? /^\s*#\s*include.*/gm : /^\s*import [\w .*]+;/gm;
  const opening = (OPENING as Partial<Record<SourceLanguage, string>>)[language];
  const imports = opening === undefined ? [] : (text.match(importLine) ?? []);
  const code = (opening === undefined ? text : text.replace(importLine, '')).replace(/\r\n?/g, '\n').trim();
  const closing = opening?.replace(/[^{]/g, '').replaceAll('{', '}');
  const { root, errors } = await parseText(opening === undefined ? code : `${opening}${code}\n;${closing}`, language);

  const [start, end] = [opening?.length ?? 0, (opening?.length ?? 0) + code.length];
  const block = root.descendants().find((node) => node.start === start - 1 && node.children.length > 0) ?? root;
  const statements = block.namedChildren.flatMap((node) =>
    node.type === 'statement_list' ? node.namedChildren : node,
  );
  const final = statements.findLast((node) => node.start < end);
  const isOpenEnded = root.tokens.findLast((token) => token.start < end)?.text !== ';';
  const last = isOpenEnded && mayBeExpression(final) && !PRINTS.test(final!.text) ? final : undefined;
  return {
    text,
    statements: last ? code.slice(0, last.start - start) : code,
    last,
    imports,
    names: namesIn(root).filter(({ node }) => node.start >= start),
    isWellFormed: errors.length === 0,
  };
}

/** The last expression, without the `;` that it was parsed with. */
export const expressionOf = (last: SyntaxNode): string => last.text.replace(/\s*;$/, '');

const isAssignment = ofType('assignment assignment_expression');

/** The variables that a call declares or assigns to. They are its own, whatever names the student's code has. */
export function variablesOf({ names }: Call): string[] {
  const isBound = ({ field, parent }: SyntaxNode): boolean =>
    field === 'declarator' ||
    (parent!.type.endsWith('declarator') && !/^(?:value|size)$/.test(field ?? '')) ||
    (field === 'left' && isAssignment(parent)) ||
    (field === 'pattern' && parent!.type === 'let_declaration') ||
    (parent!.field === 'left' && parent!.parent!.type === 'short_var_declaration');
  return [...new Set(names.flatMap(({ name, node }) => (isBound(node) ? name : [])))];
}

/** The function or method whose result a call prints, as `pop` in `s.pop()`. */
export function shownFunctionOf({ last, names }: Call): string | undefined {
  const made = last?.children[0];
  const callee = made && isCall(made) ? (made.child('function') ?? made.child('name')) : undefined;
  return names.find(({ node }) => node.end === callee?.end)?.name;
}
