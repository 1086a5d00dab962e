import { groupBy } from '../../group-by';
import { calleeOf, functionName, isCall, isClass, isFunction, isImport, isString, lastName } from '../kinds';
import type { ParsedFile, SyntaxNode } from '../tree';

const unquoted = ({ text }: SyntaxNode): string => text.slice(1, -1).replace(/^(?:node:|\.\/)/, '');
const wordsOf = (name: string): string[] => name.split(/\W+/).filter((word) => word !== '' && word !== 'std');

/** Names that an import has changed, such as `s` after `from math import sqrt as s`. */
function aliasesIn(source: ParsedFile): Map<string, string> {
  return new Map(
    source.nodes.flatMap((node) => {
      const [name, alias] = [node.child('name'), node.child('alias')];
      return name && alias ? [[alias.text, name.text] as const] : [];
    }),
  );
}

/** What stands before the name in a call: the `a.b` of `a.b.f()`. */
function qualifierOf(call: SyntaxNode): string {
  const callee = calleeOf(call);
  const path = callee.type === 'generic_function' ? callee.child('function')! : callee;
  const owner = path.children.find(({ field }) => /^(?:object|argument|scope|operand|value|path)$/.test(field ?? ''));
  return owner?.text ?? '';
}

/**
 * `sort` finds `sort(…)`, `std::sort(…)` and `a.sort(…)`. `Arrays.sort` finds only calls with that qualifier, or with
 * none. A call of the student's own function of that name is left out when `isOwn` says so.
 */
export function findCalls(name: string, source: ParsedFile, isOwn: (name: string) => boolean): SyntaxNode[] {
  const [wanted, wantedOwner] = wordsOf(name).reverse();
  const aliases = aliasesIn(source);
  const realName = (word: string): string => wordsOf(aliases.get(word) ?? word).at(-1) ?? '';
  return source.nodes.filter((node) => {
    if (!isCall(node) || realName(lastName(calleeOf(node))) !== wanted) return false;
    const qualifier = qualifierOf(node);
    if (/^(?:|this|self)$/.test(qualifier)) return !isOwn(wanted);
    return wantedOwner === undefined || realName(wordsOf(qualifier).at(-1) ?? '') === wantedOwner;
  });
}

/** Each path of Rust's `a::{b, c::d}`, with dots between its parts. */
function rustPathsOf(node: SyntaxNode): string[] {
  if (node.type === 'use_list') return node.namedChildren.flatMap(rustPathsOf);
  if (node.type === 'use_as_clause') return rustPathsOf(node.child('path')!);
  if (node.type !== 'scoped_use_list') return [node.text.replaceAll('::', '.')];
  const start = node.child('path')?.text.replaceAll('::', '.');
  return node.namedChildren
    .slice(-1)
    .flatMap(rustPathsOf)
    .map((path) => `${start}.${path}`);
}

/** The headers, modules and classes that a node brings in. */
function importedBy(node: SyntaxNode): string[] {
  if (isCall(node) && /^(?:require|import|__import__|import_module)$/.test(lastName(calleeOf(node))))
    return (node.child('arguments')?.namedChildren ?? []).filter(isString).map(unquoted);
  if (node.type === 'use_declaration') return node.namedChildren.slice(-1).flatMap(rustPathsOf);
  if (node.source.language === 'rust')
    return /^scoped_/.test(node.type) && node.field !== 'path' && !node.ancestor(isImport) ? rustPathsOf(node) : [];
  // Java can name a class in full, with no import.
  if (node.type === 'scoped_type_identifier' || node.type === 'field_access')
    return node.parent!.type !== node.type && /^javax?\./.test(node.text) ? [node.text] : [];
  if (!isImport(node)) return [];
  const file = node.child('path') ?? node.child('source');
  if (file) return [unquoted(file)];
  if (node.source.language === 'java') return [node.text.replace(/^import\s+(?:static\s)?|[\s;]/g, '')];
  const from = node.child('module_name')?.text;
  const names = node.children.filter(({ field }) => field === 'name').map((name) => (name.child('name') ?? name).text);
  return from === undefined ? names : [from, ...names.map((name) => `${from}.${name}`)];
}

/** `java.util` finds all below it. `java.util.*` brings in a class only for code that names it. */
export function findImports(name: string, source: ParsedFile): SyntaxNode[] {
  const wanted = name.replace(/^[<"]|[>"]$|^node:|\.\*$/g, '').replaceAll('::', '.');
  const isWanted = (imported: string): boolean => {
    if (imported === wanted || imported.startsWith(`${wanted}.`) || imported.startsWith(`${wanted}/`)) return true;
    if (imported === `c${wanted.replace(/\.h$/, '')}` && wanted.endsWith('.h')) return true;
    if (wanted === `c${imported.replace(/\.h$/, '')}` && imported.endsWith('.h')) return true;
    const member = wanted.slice(imported.length - 1);
    const isCovered = imported.endsWith('.*') && wanted.startsWith(imported.slice(0, -1));
    return isCovered && source.nodes.some((node) => node.children.length === 0 && node.text === member);
  };
  return source.nodes.filter((node) => importedBy(node).some(isWanted));
}

export function findDefinitions(name: string, source: ParsedFile): SyntaxNode[] {
  const wanted = wordsOf(name).at(-1);
  return source.nodes.filter((node) =>
    isClass(node) ? node.child('name')?.text === wanted : hasBody(node) && functionName(node) === wanted,
  );
}

export const hasBody = (node: SyntaxNode): boolean => isFunction(node) && node.child('body') !== undefined;

/** Whether a function takes as many arguments as a call gives, which tells most overloads apart. */
function takes(definition: SyntaxNode, call: SyntaxNode): boolean {
  if (definition.source.language !== 'cpp' && definition.source.language !== 'java') return true;
  const list = definition.descendants((node) => node.field !== 'body').find(({ field }) => field === 'parameters');
  const parameters = (list?.namedChildren ?? []).filter(({ text }) => text !== 'void');
  const given = call.child('arguments')?.namedChildren.length ?? 0;
  const least = parameters.filter(({ type }) => !/optional|spread|variadic/.test(type)).length;
  return given >= least && (given <= parameters.length || list?.text.includes('...') === true);
}

/** The calls that lead back, directly or through other functions, to the function that makes them. */
export function findRecursion(sources: readonly ParsedFile[]): SyntaxNode[] {
  const nodes = sources.flatMap((source) => source.nodes);
  const isNamed = (node: SyntaxNode): boolean => hasBody(node) && functionName(node) !== undefined;
  const functions = groupBy(nodes.filter(isNamed), (definition) => functionName(definition)!);
  const callsFrom = new Map<SyntaxNode, { call: SyntaxNode; target: SyntaxNode }[]>();
  for (const call of nodes.filter(isCall)) {
    const caller = call.ancestor(isNamed);
    if (!caller) continue;
    const targets = (functions.get(lastName(calleeOf(call))) ?? []).filter(
      (target) => takes(target, call) && mayReach(call, target),
    );
    if (!callsFrom.has(caller)) callsFrom.set(caller, []);
    callsFrom.get(caller)!.push(...targets.map((target) => ({ call, target })));
  }
  const reachedFrom = new Map<SyntaxNode, Set<SyntaxNode>>();
  const leadsTo = (from: SyntaxNode, goal: SyntaxNode): boolean => {
    if (!reachedFrom.has(from)) {
      const reached = new Set([from]);
      for (const each of reached) callsFrom.get(each)?.forEach(({ target }) => reached.add(target));
      reachedFrom.set(from, reached);
    }
    return reachedFrom.get(from)!.has(goal);
  };
  const calls = [...callsFrom].flatMap(([caller, made]) => made.filter(({ target }) => leadsTo(target, caller)));
  return [...new Set(calls.map(({ call }) => call))];
}

/** Whether a recursive call is so for certain. With `next.size()`, that depends on the type of `next`. */
export function isCertainCall(call: SyntaxNode): boolean {
  const qualifier = qualifierOf(call);
  return /^(?:|this|self|Self|cls)$/.test(qualifier) || qualifier === call.ancestor(isClass)?.child('name')?.text;
}

/** `items.sort()` cannot be a call of a free function `sort`, nor `sort()` one of a method, except in C++ and Java. */
function mayReach(call: SyntaxNode, target: SyntaxNode): boolean {
  const qualifier = qualifierOf(call);
  if (/^(?:std|super|super\(\)|Math|Arrays|Collections|System\.out)$/.test(qualifier)) return false;
  const owner = target.ancestor(
    (node) => isClass(node) || isFunction(node) || /^(?:object|impl_item|trait_item)$/.test(node.type),
  );
  const isMethod =
    (owner && !isFunction(owner)) ||
    target.child('receiver') !== undefined ||
    target.child('declarator')?.text.includes('::') === true;
  if (qualifier !== '') return isMethod || /^(?:qualified|scoped)_identifier$/.test(calleeOf(call).type);
  return !isMethod || ['c', 'cpp', 'java'].includes(call.source.language);
}
