import { posix } from 'node:path';
import { functionName } from '../../../syntax/kinds';
import { expressionOf } from '../call';
import type { CodeFile } from '../project';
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

/** The driver includes the crate's top file, so that `crate::` and private functions work as they do there. */
export const rust: Template = ({ code, home }, calls) => {
  const { stem, folder } = home.source;
  const [module, above] = stem === 'mod' ? [posix.basename(folder), posix.dirname(folder)] : [stem, folder];
  const declaresHome = ({ source, tree }: CodeFile): boolean =>
    source.folder === above &&
    tree.root.children.some(
      (node) => node.type === 'mod_item' && !node.child('body') && node.child('name')?.text === module,
    );
  const top = code.find(declaresHome) ?? home;
  const driver = compiledDriver(posix.join(top.source.folder, 'grade_calls.rs'), calls, {
    before: [
      '#![allow(warnings)]',
      `include!(r###"${top.source.name}"###);`,
      ...(top === home ? [] : [`use crate::${module}::*;`]),
    ],
    each: ({ statements, last }, name) =>
      `fn ${name}() { ${statements}${last ? `println!("{:?}", (${expressionOf(last)}\n))` : '\n'}; }`,
    after: [
      'fn main() { match std::env::args().nth(1).unwrap().as_str() {',
      ...calls.map((_, index) => `"${index}" => ${functionOf(index)}(),`),
      `_ => {} } println!("${END_MARK}"); }`,
    ],
  });
  return { ...driver, others: code.map((file) => editedFile(file, file === top ? editsOf(file) : [])) };
};
