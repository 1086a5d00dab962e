import type { Parser, Tree } from '@vscode/tree-sitter-wasm';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../files/encoding';
import type { ProgramFile } from '../model/program';
import type { SourceLanguage } from '../model/rules';
import { readableC } from './c-text';
import { isCharacter, isString } from './kinds';
import { withLanguages } from './languages';
import { ofType, ParsedFile, SyntaxNode } from './tree';

/** A longer file is data or generated, and its tree would take hundreds of MiB. It is not parsed, and counts as one error. */
const MOST_CHARACTERS = 1_000_000;
/** A deeper tree counts as one error too, since looking upwards from each of its nodes would take minutes. */
const MOST_DEPTH = 2000;
const IGNORED = new Set(['comment', 'line_comment', 'block_comment', 'hash_bang_line', 'line_continuation']);
const isInterpolation = ofType('interpolation template_substitution');

type Grammar = Exclude<SourceLanguage, 'c'>;
const parsers = new Map<Grammar, Promise<Parser>>();
let runtime: Promise<typeof import('@vscode/tree-sitter-wasm')> | undefined;

async function loadParser(grammar: Grammar): Promise<Parser> {
  const folder = dirname(require.resolve('@vscode/tree-sitter-wasm'));
  const { Language, Parser } = await (runtime ??= import('@vscode/tree-sitter-wasm').then(async (library) => {
    await library.Parser.init();
    return library;
  }));
  return new Parser().setLanguage(await Language.load(readFileSync(join(folder, `tree-sitter-${grammar}.wasm`))));
}

/** C is read with the grammar of C++. */
export const grammarOf = (language: SourceLanguage): Grammar => (language === 'c' ? 'cpp' : language);

function parserFor(language: SourceLanguage): Promise<Parser> {
  const grammar = grammarOf(language);
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar));
  return parsers.get(grammar)!;
}

/** Makes a character or a plain string one token. */
function collapseLiteral(node: SyntaxNode): void {
  if (isCharacter(node) || (isString(node) && !node.children.some(isInterpolation))) node.children.length = 0;
}

function copyTree(tree: Tree, source: ParsedFile): SyntaxNode | undefined {
  const { types, fields } = tree.language;
  const isNamed: boolean[] = [];
  const hasErrors = tree.rootNode.hasError;
  const cursor = tree.walk();
  const nodeHere = (parent?: SyntaxNode): SyntaxNode => {
    const id = cursor.nodeTypeId;
    const type = types[id] ?? cursor.nodeType;
    const field = fields[cursor.currentFieldId] ?? undefined;
    const named = (isNamed[id] ??= cursor.nodeIsNamed);
    const node = new SyntaxNode(source, parent, type, field, named, cursor.startIndex, cursor.endIndex);
    if (!IGNORED.has(type)) parent?.children.push(node);
    if (hasErrors && (type === 'ERROR' || cursor.nodeIsMissing)) source.errors.push(node);
    return node;
  };
  try {
    for (let node = nodeHere(), depth = 0; ;) {
      if (cursor.gotoFirstChild()) {
        if (++depth > MOST_DEPTH) return undefined;
        node = nodeHere(node);
        continue;
      }
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return node;
        node = node.parent!;
        depth--;
        collapseLiteral(node);
      }
      node = nodeHere(node.parent);
    }
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** Rust's grammar leaves a macro's arguments as bare tokens. Those of the usual macros are read as a call's, and `vec![a]` as `vec-[a]`. */
const readableRust = (text: string): string =>
  text
    .replace(/\b(e?print(?:ln)?|write(?:ln)?|format|panic|dbg|assert(?:_eq|_ne)?)!(?=\s*\()/g, '$1_')
    .replace(/\bvec!(?=\s*\[)/g, 'vec-');

function readableText({ text, language }: ParsedFile): string {
  if (language === 'c' || language === 'cpp') return readableC(text, language);
  return language === 'rust' ? readableRust(text) : text;
}

async function treeOf(source: ParsedFile): Promise<SyntaxNode | undefined> {
  // A directive on the last line needs its line end.
  return copyTree((await parserFor(source.language)).parse(`${readableText(source)}\n`)!, source);
}

export async function parseText(text: string, language: SourceLanguage, path = ''): Promise<ParsedFile> {
  const source = new ParsedFile(path, language, text.replace(/\r\n?/g, '\n'));
  const root = text.length <= MOST_CHARACTERS ? await treeOf(source) : undefined;
  source.root = root ?? new SyntaxNode(source, undefined, 'ERROR', undefined, true, 0, source.text.length);
  if (!root) source.errors.splice(0, Infinity, source.root);
  return source;
}

/** Parses those files that are in a language that we know. */
export function parseFiles(files: readonly ProgramFile[]): Promise<ParsedFile[]> {
  return Promise.all(
    withLanguages(files).map(([{ path, content }, language]) => parseText(decodeText(content), language, path)),
  );
}

/** A text with its comments blanked, and with its strings blanked too. Every character keeps its offset. */
export async function blankedTexts(text: string, language: SourceLanguage) {
  const { root } = await parseText(text.slice(0, MOST_CHARACTERS), language);
  const isLiteral = (node: SyntaxNode): boolean => node.isNamed && (isString(node) || isCharacter(node));
  const tokens = root.descendants((node) => !isLiteral(node)).filter((node) => isLiteral(node) || !node.children[0]);
  const blank = (from: number, to: number): string => text.slice(from, to).replace(/[^\n]/g, ' ');
  const keeping = (kept: SyntaxNode[]): string =>
    kept.map(({ start, end }, at) => blank(kept[at - 1]?.end ?? 0, start) + text.slice(start, end)).join('');
  return { codeAndStrings: keeping(tokens), code: keeping(tokens.filter((token) => !isLiteral(token))) };
}
