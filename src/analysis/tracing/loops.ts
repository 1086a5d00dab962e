import { Source } from '../../execution/languages/source';
import { languageOf } from '../../execution/languages/table';
import type { Frame } from './frames';

export interface Loop extends Frame {
  /** A `for` that counts or walks a collection is seldom the loop that never ends. */
  isCounted: boolean;
}

const MOST_LOOPS = 500;

/** The index after the bracket that closes the one at `start`. */
function afterBrackets(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    if ('({'.includes(code[at]!)) depth++;
    else if (')}'.includes(code[at]!) && --depth === 0) return at + 1;
  }
  return code.length;
}

/** The index after a statement, which is a block, or else ends at a `;` outside any brackets. */
function afterStatement(code: string, start: number): number {
  for (let at = start; at < code.length; at++) {
    if (code[at] === ';' || code[at] === '}') return at + 1;
    if (code[at] === '{') return afterBrackets(code, at);
    if (code[at] === '(') at = afterBrackets(code, at) - 1;
  }
  return code.length;
}

function bracedLoops(code: string, { file, line }: Frame): Loop[] {
  const lineAt = (index: number): number => code.slice(0, index).split('\n').length;
  const endsOfDo = new Set<number>();
  return [...code.matchAll(/\b(?:do\b|while(?=\s*\()|for(?=\s*\())/g)]
    .slice(0, MOST_LOOPS)
    .flatMap(({ 0: keyword, index }) => {
      if (endsOfDo.has(index) || lineAt(index) > line) return [];
      let end = afterStatement(code, index);
      if (keyword === 'do') {
        endsOfDo.add(code.indexOf('while', end));
        end = afterStatement(code, end);
      }
      const isCounted = keyword === 'for' && !/^for\s*\([^;]*;\s*;/.test(code.slice(index, index + 200));
      return lineAt(end) < line ? [] : { file, line: lineAt(index), isCounted };
    })
    .reverse();
}

function indentedLoops(code: string, { file, line }: Frame): Loop[] {
  const loops: Loop[] = [];
  let margin = Infinity;
  const rows = code.split('\n').slice(0, line);
  for (const [index, row] of [...rows.entries()].reverse()) {
    const indent = row.search(/\S/);
    if (indent < 0 || indent >= margin) continue;
    if (/^\s*(?:def|class)\b/.test(row)) break;
    margin = indent;
    const keyword = /^\s*(while|for)\b/.exec(row)?.[1];
    if (keyword) loops.push({ file, line: index + 1, isCounted: keyword === 'for' });
  }
  return loops;
}

/** The loops that hold a line, innermost first. */
export function loopsAround(frame: Frame): Loop[] {
  const language = languageOf(frame.file.path);
  if (!language) return [];
  const { code } = new Source(frame.file, language);
  return language.name === 'python' ? indentedLoops(code, frame) : bracedLoops(code, frame);
}
