import { posix } from 'node:path';
import { functionName } from '../../../syntax/kinds';
import type { SyntaxNode } from '../../../syntax/tree';
import { expressionOf, variablesOf } from '../call';
import { type CodeFile, freeNamesOf } from '../project';
import { compiledDriver, editedFile, END_MARK, functionOf, replacing, type Template } from './template';

/** A call may use these without an import. Go refuses an import that is not used. */
const LIBRARY = 'bytes errors fmt maps math reflect slices sort strconv strings'.split(' ');

const mainOf = ({ tree }: CodeFile): SyntaxNode | undefined =>
  tree.root.children.find((node) => node.type === 'function_declaration' && functionName(node) === 'main');

/** Makes a file a part of the driver's package. Its `main` keeps its body, which is what uses some of the imports. */
function besideDriver(file: CodeFile) {
  const name = file.tree.root.children.find(({ type }) => type === 'package_clause')?.namedChildren[0];
  const main = mainOf(file)?.child('name');
  return editedFile(file, [name ? [replacing(name, 'main')] : [], main ? [replacing(main, '_')] : []].flat());
}

export const go: Template = ({ code, home }, calls) => {
  const { folder } = home.source;
  const beside = code.filter(({ source }) => source.folder === folder);
  const mains = beside.filter(mainOf);
  // Of several files with a `main`, each is another program.
  const own = beside.filter((file) => file === home || mains.length === 1 || !mains.includes(file));
  const used = calls.flatMap((call) => freeNamesOf([call]).filter((name) => !variablesOf(call).includes(name)));
  const isDeclared = (name: string): boolean =>
    own.some((file) => file.declarations.some((each) => each.name === name));
  const imports = LIBRARY.filter((name) => used.includes(name) && !isDeclared(name));
  const driver = compiledDriver(posix.join(folder, 'grade_calls.go'), calls, {
    before: ['package main', 'import (gradeFmt "fmt"; gradeOs "os")', ...imports.map((name) => `import "${name}"`)],
    each: ({ statements, last }, name) =>
      `func ${name}() { ${statements}${last ? `gradeFmt.Println(${expressionOf(last)})` : ''}\n}`,
    after: [
      'func main() { switch gradeOs.Args[1] {',
      ...calls.map((_, index) => `case "${index}": ${functionOf(index)}()`),
      `}; gradeFmt.Println(${JSON.stringify(END_MARK)}) }`,
    ],
  });
  const elsewhere = code.filter((file) => !beside.includes(file));
  return { ...driver, others: [...own.map(besideDriver), ...elsewhere.map((file) => editedFile(file, []))] };
};
