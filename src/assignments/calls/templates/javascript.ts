import { textFile } from '../../../model/program';
import { isClass, isFunction } from '../../../syntax/kinds';
import { ofType, type SyntaxNode } from '../../../syntax/tree';
import { type Call, expressionOf, variablesOf } from '../call';
import { type CodeFile, declares, freeNamesOf, placesOf } from '../project';
import { type Edit, editedFile, nativeText, replacing, scriptInput, type Template } from './template';

const isVariables = ofType('lexical_declaration variable_declaration');
const isDeclaration = (node: SyntaxNode): boolean =>
  /_declaration$|^(?:import|export|empty)_statement$/.test(node.type);
const waits = (node: SyntaxNode): boolean =>
  node.descendants((each) => !isFunction(each)).some(({ type }) => type === 'await');

/** A variable whose first value throws gets a stand-in, so that the statements after it still run. */
function guardVariable(declarator: SyntaxNode, readsInput: boolean): Edit[] {
  const value = declarator.child('value');
  if (!value || isFunction(value) || isClass(value)) return [];
  const fallback = declarator.child('name')?.type === 'identifier' ? '__grade.unset' : '__grade.allUnset';
  if (waits(value)) return readsInput ? [replacing(value, fallback)] : [];
  return [
    [value.start, value.start, '__grade.attempt(() => ('],
    [value.end, value.end, `), ${fallback})`],
  ];
}

const mayBeEndless = (node: SyntaxNode): boolean =>
  /^(?:while|do)_statement$/.test(node.type) || (node.type === 'for_statement' && !node.child('increment'));

/** Lets the driver end a loop that runs on, and keeps a `return` from ending the whole file. */
function guardPart(node: SyntaxNode): Edit[] {
  if (node.type === 'return_statement') return [replacing(node, 'throw 0;')];
  if (!mayBeEndless(node)) return [];
  const { start, end } = node.child('body')!;
  return [
    [start, start, '{__grade.turn();'],
    [end, end, '}'],
  ];
}

/** `readsInput`: a top-level `await` may then be for a line of input, which never comes. */
function guardStatement(statement: SyntaxNode, readsInput: boolean): Edit[] {
  const inner = statement.child('declaration') ?? statement;
  if (isVariables(inner)) return inner.namedChildren.flatMap((each) => guardVariable(each, readsInput));
  if (isDeclaration(statement) || statement.children[0]?.type === 'string') return [];
  if (/^console\.log\(/.test(statement.text) || (readsInput && waits(statement))) return [replacing(statement, ';')];
  return [
    [statement.start, statement.start, ';try {'],
    ...[...new Set([statement, ...statement.descendants((each) => !isFunction(each))])].flatMap(guardPart),
    [statement.end, statement.end, '} catch {}'],
  ];
}

/** Guards a file's top-level code, and hands the driver `scope`, which runs code there, so that it need export nothing. */
function withOpenScope(file: CodeFile, scope: string) {
  const { text, path } = file.source;
  // Node words a syntax error best in the file as it was written.
  const statements = file.tree.errors.length > 0 ? [] : file.tree.root.namedChildren;
  const guards = statements.flatMap((each) => guardStatement(each, /readline|stdin/.test(text)));
  const opening = `\n;__grade.scopes.set(${JSON.stringify(path)}, ${scope});\n`;
  return editedFile(file, [...guards, [text.length, text.length, opening]]);
}

/** `s = new Stack()` needs a declaration in a module, and must not assign to the student's own `s`. */
function codeOf(call: Call): string {
  const declarations = variablesOf(call).map((name) => `var ${name};`);
  return `${declarations.join('')}{${call.statements}${call.last ? `;return (${expressionOf(call.last)}\n);` : ''}\n}`;
}

export const javascript: Template = (project) => ({
  main: textFile('grade_call.cjs', nativeText('call.cjs')),
  others: project.code.map((file) => withOpenScope(file, '(__code) => eval(__code)')),
  inputFor: (call) => scriptInput(call, codeOf(call), project),
});

/** A bundle's names are lost to `eval`, so each file is compiled with the calls, or the names, that it will be asked for. */
export const typescript: Template = (project, calls) => {
  const scopeOf = (file: CodeFile): string => {
    const entries =
      file === project.home
        ? calls.map((call, at) => `${at}: async function grade_call() {${codeOf(call)}\n}`)
        : freeNamesOf(calls).flatMap((name) => (declares(file, name) ? `${name}: () => ${name}` : []));
    return `(__key) => ({${entries.join(',\n')}})[__key]()`;
  };
  // A file that no call needs is left out of the bundle, as it may not compile.
  const needed = calls
    .map((call) => placesOf(call, project))
    .flatMap(({ definedIn, modules }) => Object.values({ ...definedIn, ...modules }));
  const loaders = [...new Set([project.home.source.path, ...needed])].map(
    (path) => `${JSON.stringify(path)}: () => import(${JSON.stringify(`./${path}`)})`,
  );
  return {
    main: textFile('grade_call.ts', `globalThis.__gradeBundled = {${loaders.join(', ')}};\n${nativeText('call.cjs')}`),
    others: project.code.map((file) => withOpenScope(file, scopeOf(file))),
    inputFor: (call) => scriptInput(call, String(calls.indexOf(call)), project),
  };
};
