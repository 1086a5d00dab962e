import { posix } from 'node:path';
import { functionName } from '../../../syntax/kinds';
import type { SyntaxNode } from '../../../syntax/tree';
import { expressionOf } from '../call';
import { type CodeFile, freeNamesOf } from '../project';
import { compiledDriver, type Edit, editedFile, END_MARK, functionOf, replacing, type Template } from './template';

/** Sets `main` aside, with the `#![…]` and `//!` lines, which an included file may not have. */
function editsOf({ tree }: CodeFile): Edit[] {
  const unwanted = tree.root.children.filter(
    (node) => node.type === 'inner_attribute_item' || (node.type === 'function_item' && functionName(node) === 'main'),
  );
  const comments = [...tree.text.matchAll(/(?<=^[ \t]*\/[/*])!/gm)].filter(({ index }) =>
    unwanted.every(({ start, end }) => index < start || index >= end),
  );
  return [
    // An attribute before `main` needs an item to belong to.
    ...unwanted.map((node) => replacing(node, node.type === 'function_item' ? 'fn grade_own_main() {}' : '')),
    ...comments.map(({ index }): Edit => [index, index + 1, ' ']),
  ];
}

interface Module {
  /** From the top of the crate. */
  path: string[];
  file: CodeFile;
  items: SyntaxNode[];
}

const nameOf = (item: SyntaxNode): string | undefined => item.child('name')?.text;

/** The modules of the crate that starts in `top`, itself first. */
function modulesFrom(top: CodeFile, code: readonly CodeFile[]): Module[] {
  const modules: Module[] = [{ path: [], file: top, items: top.tree.root.children }];
  for (const outer of modules) {
    for (const item of outer.items.filter(({ type }) => type === 'mod_item')) {
      const path = [...outer.path, nameOf(item)!];
      const place = posix.join(top.source.folder, ...path);
      const body = item.child('body');
      const file = body
        ? outer.file
        : code.find(({ source }) => [`${place}.rs`, `${place}/mod.rs`].includes(source.path));
      const isForTests = outer.items[outer.items.indexOf(item) - 1]?.text.startsWith('#[cfg');
      if (file && !isForTests) modules.push({ path, file, items: (body ?? file.tree.root).children });
    }
  }
  return modules;
}

/** The driver includes the crate's top file, so that `crate::` and private functions work as they do there. */
export const rust: Template = ({ code, home }, calls) => {
  const [modules] = code
    .map((file) => modulesFrom(file, code))
    .filter((crate) => crate.some(({ file }) => file === home))
    .sort((a, b) => b.length - a.length) as [Module[]];
  const top = modules[0]!.file;
  const names = freeNamesOf(calls);
  const isWanted = (item: SyntaxNode): boolean => item.type === 'function_item' && names.includes(nameOf(item)!);
  const used = modules.slice(1).filter(({ file, items }) => (file === home && file !== top) || items.some(isWanted));
  const openingsIn = (file: CodeFile): Edit[] =>
    modules
      .slice(1)
      .flatMap((module) => (module.file === file ? module.items : []))
      .filter((item) => (item.type === 'mod_item' || isWanted(item)) && !item.text.startsWith('pub'))
      .map(({ start }) => [start, start, 'pub(crate) ']);
  const driver = compiledDriver(posix.join(top.source.folder, 'grade_calls.rs'), calls, {
    before: [
      '#![allow(warnings)]',
      `include!(r###"${top.source.name}"###);`,
      ...used.map(({ path }) => `use crate::${path.join('::')}::*;`),
    ],
    each: ({ statements, last }, name) =>
      `fn ${name}() { ${statements}${last ? `println!("{:?}", (${expressionOf(last)}\n))` : '\n'}; }`,
    after: [
      'fn main() { match std::env::args().nth(1).unwrap().as_str() {',
      ...calls.map((_, index) => `"${index}" => ${functionOf(index)}(),`),
      `_ => {} } println!("${END_MARK}"); }`,
    ],
  });
  return {
    ...driver,
    others: code.map((file) => editedFile(file, [...(file === top ? editsOf(file) : []), ...openingsIn(file)])),
  };
};
