// A Jupyter notebook as the Python of its code cells. A comment heads each cell, and the cell keeps its lines.
import { InputError } from '../errors';
import { decodeText } from '../files/encoding';
import { parseAnyJson } from '../files/json';
import { quote } from '../text/visible';
import { endingOf } from './table';

export const isNotebook = (path: string): boolean => endingOf(path) === 'ipynb';

const TITLE = '# The code cells of a notebook, from top to bottom.';
const HEADING = /^# %% cell (\d+)$/;
/** Cell magics that run the cell as Python, and keep what it defines. */
const RUNS_ITS_CELL = /^%%(?:time|capture|prun)\b/;
/** `%magic`, `!shell`, `?help`, `help?`, an install, which IPython takes without its `%`, and their exported form. */
const FOR_IPYTHON = /^(?:[%!?]|[\w.*]+\?\??\s*$|(?:pip|conda) +install\b|get_ipython\(\)\..*\)\s*$)/;
/** In a cell of one line, IPython takes any magic without its `%`. */
const BARE_MAGIC = /^(?:pip|conda|cd|ls|pwd|mkdir|cat|cp|mv|rm|whos?)(?:$| +(?:[\w~/"']|-[-a-z]|\.[./]))/;
const ASSIGNS_FROM_IPYTHON = /^([\w., ]+=\s*)(?:!|%[A-Za-z])/;
const TIMED = /^([\w., ]+=\s*)?%time +/;
const RUNS_A_SCRIPT = /^%run +(?:-i +)?([\w./-]+\.py)\s*$/;

/** Follows strings and brackets, since a line such as `% 2)` or `!= 0` that continues a statement is Python. */
class Statements {
  private quote = '';
  private depth = 0;
  private isContinued = false;

  get isAtStart(): boolean {
    return this.quote === '' && this.depth <= 0 && !this.isContinued;
  }

  read(line: string): void {
    this.isContinued = false;
    for (let at = 0; at < line.length; at++) {
      const character = line[at]!;
      if (character === '\\') this.isContinued = ++at === line.length;
      else if (this.quote !== '') {
        if (!line.startsWith(this.quote, at)) continue;
        at += this.quote.length - 1;
        this.quote = '';
      } else if (character === '#') break;
      else if (character === '"' || character === "'") {
        this.quote = line.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
        at += this.quote.length - 1;
      } else this.depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    }
    if (this.quote.length === 1 && !this.isContinued) this.quote = '';
  }
}

/** `first` gains the statements that Python takes only at the top of a file. */
function pythonOfCell(given: string[], first: Set<string>): string[] {
  // As IPython does, for code that was pasted with its indentation or its prompts.
  const opening = given.find((line) => line.trim() !== '') ?? '';
  const margin = /^[ \t]*/.exec(opening)![0];
  const prompt = opening.trim().startsWith('>>> ') ? /^(?:>>>|\.\.\.)(?: |$)/ : /^/;
  const lines = given.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line).replace(prompt, ''));
  const isOtherCell = opening.trim().startsWith('%%') && !RUNS_ITS_CELL.test(opening.trim());
  const whole = lines.join('\n').trim();
  if (isOtherCell || (BARE_MAGIC.test(whole) && !/[\n(=]/.test(whole))) return lines.map((line) => `# ${line}`);

  const statements = new Statements();
  let isInCommand = false;
  return lines.map((line) => {
    if (isInCommand) {
      isInCommand = line.endsWith('\\');
      return `# ${line}`;
    }
    if (!statements.isAtStart) return (statements.read(line), line);
    const indent = /^\s*/.exec(line)![0];
    const code = line.slice(indent.length).replace(TIMED, '$1').replace(RUNS_A_SCRIPT, 'exec(open("$1").read())');
    const target = ASSIGNS_FROM_IPYTHON.exec(code)?.[1];
    const isFuture = /^from __future__ import [\w, ]+$/.test(code);
    if (isFuture) first.add(code);
    if (!isFuture && target === undefined && !FOR_IPYTHON.test(code)) return (statements.read(code), indent + code);
    isInCommand = code.endsWith('\\');
    // A block must not be left empty.
    return `${indent}${target === undefined ? indent && 'pass  ' : `${target}[]  `}# ${code}`;
  });
}

/** The part of a JSON value at a path, whatever shape the value has. */
const fieldOf = (value: unknown, ...path: (string | number)[]): unknown =>
  path.reduce((outer, key) => (outer as Record<string, unknown> | null | undefined)?.[key], value);

/** Throws `InputError` for a notebook that is damaged, or whose work would not be in that Python. */
export function pythonOfNotebook(path: string, content: Buffer): string {
  const refuse = (reason: string): never => {
    throw new InputError(path, undefined, reason);
  };
  const notebook = parseAnyJson(path, decodeText(content));
  const cells = fieldOf(notebook, 'cells') ?? fieldOf(notebook, 'worksheets', 0, 'cells');
  if (!Array.isArray(cells)) return refuse('it is not a notebook: it has no list of "cells"');
  const metadata = fieldOf(notebook, 'metadata');
  const language = fieldOf(metadata, 'kernelspec', 'language') ?? fieldOf(metadata, 'language_info', 'name');
  if (typeof language === 'string' && !/python|^$/i.test(language))
    refuse(`it is a notebook in ${quote(language)}, and only those in Python are run`);

  const first = new Set<string>();
  const python = cells.flatMap((cell: unknown, at) => {
    const parts = [fieldOf(cell, 'source') ?? fieldOf(cell, 'input') ?? ''].flat();
    const type = fieldOf(cell, 'cell_type');
    if (typeof type !== 'string' || parts.some((part) => typeof part !== 'string'))
      refuse(`cell ${at + 1} is damaged: it needs a "cell_type", and text as its "source"`);
    const text = (parts as string[]).join('');
    if (type === 'code' && /^\s*%%(?:write)?file\b/.test(text))
      refuse(`cell ${at + 1} writes a file with %%writefile, which is not run; hand in that file itself`);
    // Written answers are kept for a marker, without the pictures that Colab puts among them.
    const lines = (type === 'code' ? text : text.replace(/;base64,[\w+/=]+|\0/g, '')).split(/\r\n?|\n/);
    const body = type === 'code' ? pythonOfCell(lines, first) : lines.map((line) => `#  ${line}`.trimEnd());
    return [`# %% cell ${at + 1}`, ...body, ''];
  });
  // IPython has this function without an import.
  if (python.some((line) => /^\s*display\(/.test(line))) first.add('display = print');
  return [TITLE, ...first, '', ...python].join('\n');
}

/** Whether some Python was made from a notebook. */
export const isPythonOfNotebook = (python: string): boolean => python.startsWith(TITLE);

/** The names under which a notebook would import what its cells install. */
export const installedBy = (python: string): string[] =>
  (python.match(/\b(?:pip3?|conda) +install\b.*/g) ?? []).flatMap(
    (words) => words.replaceAll('-', '_').match(/[A-Za-z]\w*/g) ?? [],
  );

/** Whether a script is a notebook's export that has kept its magics, with which only IPython can run it. */
export const needsIPython = (script: string): boolean => /^(?:get_ipython\(\)\.|(?:!|%%?)[a-z])/m.test(script);

/** Where a line of that Python is in its notebook. Cells of every kind count, from the top. */
export function cellPlaceOf(python: string, line: number): string | undefined {
  const above = python.split('\n', line);
  const at = above.findLastIndex((each) => HEADING.test(each));
  return at < 0 ? undefined : `cell ${HEADING.exec(above[at]!)![1]}, line ${Math.max(1, line - at - 1)}`;
}
