// Splits code into lines of tokens. lowlight gives highlight.js's result as a tree, so no markup is ever parsed.
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import makefile from 'highlight.js/lib/languages/makefile';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import typescript from 'highlight.js/lib/languages/typescript';
import { createLowlight } from 'lowlight';
import { languageOf } from '../languages/table';

const highlighter = createLowlight({ c, cpp, go, java, javascript, makefile, python, rust, typescript });
// A notebook is shown as the Python of its cells.
highlighter.registerAlias('python', 'ipynb');

/** Highlighting can take quadratic time, so a file past either length stays plain. */
const LONGEST_FILE = 100_000;
const LONGEST_LINE = 1000;
const TAB_SIZE = 4;

export interface CodeToken {
  text: string;
  /** highlight.js's class for it, such as `hljs-keyword`. */
  kind?: string;
}

type TreeNode = ReturnType<typeof highlighter.highlight>['children'][number];

function tokensOf(node: TreeNode, kind?: string): CodeToken[] {
  if (node.type === 'text') return [{ text: node.value, kind }];
  if (node.type !== 'element') return [];
  const [own] = node.properties.className as string[];
  return node.children.flatMap((child) => tokensOf(child, own));
}

/** A tab would be spelled out as `\t`, like any control character. */
const expandTabs = (line: string): string =>
  line.split('\t').reduce((start, next) => start + ' '.repeat(TAB_SIZE - (start.length % TAB_SIZE)) + next);

/** A file's lines, as a compiler counts them. */
export const codeLines = (text: string): string[] => text.replace(/(?:\r\n?|\n)$/, '').split(/\r\n?|\n/);

export function highlight(path: string, text: string): CodeToken[][] {
  const plain = codeLines(text).map(expandTabs);
  const language = languageOf(path)?.name ?? path.slice(path.lastIndexOf('.') + 1);
  const isTooLong = text.length > LONGEST_FILE || plain.some(({ length }) => length > LONGEST_LINE);
  if (isTooLong || !highlighter.registered(language)) return plain.map((line) => [{ text: line }]);

  const lines: CodeToken[][] = [[]];
  const tokens = highlighter.highlight(language, plain.join('\n')).children.flatMap((node) => tokensOf(node));
  for (const token of tokens) {
    for (const [index, part] of token.text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)!.push({ text: part, kind: token.kind });
    }
  }
  return lines;
}
