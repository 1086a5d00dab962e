import { posix } from 'node:path';
import { decodeText } from '../../files/encoding';
import { shorten } from '../../text/visible';
import { listOf } from '../../text/words';
import type { ProgramFile } from '../../model/program';
import { DeadCode, LITERAL_OR_COMMENT } from '../c-text';

/** Stands for a line end that does not end the logical line, so that line numbers stay right. */
const HIDDEN_LINE_END = '\0';
const DIRECTIVE = /^[ \t\f\v\0]*(?:#|%:)[ \t\f\v\0]*(\w+)(.*)/;

/** The source as the preprocessor sees it: trigraphs read, continued lines joined, and each comment a space. */
export function withoutComments(source: string): string {
  const joined = source
    .replace(/\r\n?/g, '\n')
    .replace(/[\0\u2028\u2029]/g, ' ')
    .replaceAll('??=', '#')
    .replaceAll('??/', '\\')
    .replace(/^(?:.*\\[ \t]*\n)+.*/gm, (lines) => {
      const pieces = lines.split(/\\[ \t]*\n/);
      return pieces.join('') + '\n'.repeat(pieces.length - 1);
    });
  return joined.replace(LITERAL_OR_COMMENT, (text, rawDelimiter?: string) => {
    const lineEnds = HIDDEN_LINE_END.repeat(text.split('\n').length - 1);
    if (rawDelimiter !== undefined) return `""${lineEnds}`;
    return text.startsWith('/') ? ` ${lineEnds}` : text;
  });
}

function includesIn(source: string): { line: number; target: string }[] {
  const includes: { line: number; target: string }[] = [];
  const hiddenLines = (text: string): number => text.split(HIDDEN_LINE_END).length - 1;
  let line = 1;
  const dead = new DeadCode();
  for (const text of withoutComments(source).split('\n')) {
    const [, name = '', operand = ''] = DIRECTIVE.exec(text) ?? [];
    const target = operand.replaceAll(HIDDEN_LINE_END, '').trim();
    dead.see(name, target);
    if (!dead.isInside && /^(?:include|include_next|import)$/.test(name)) {
      includes.push({ line: line + hiddenLines(text.slice(0, text.search(/[#%]/))), target });
    }
    line += 1 + hiddenLines(text);
  }
  return includes;
}

/** A message for each `#include` that the rule does not allow. The key `*` stands for any other C or C++ file. */
export function includeViolations(sources: readonly ProgramFile[], rule: Record<string, string[]>): string[] {
  return sources.flatMap(({ path, content }) => {
    const key = [path, posix.basename(path)].find((name) => Object.hasOwn(rule, name));
    const allowed = key !== undefined ? rule[key] : /\.(?:c|cc|cpp|cxx|h|hh|hpp)$/i.test(path) ? rule['*'] : undefined;
    if (!allowed) return [];
    const permitted =
      allowed.length > 0
        ? `only ${listOf(
            allowed.map((name) => `"${name}"`),
            'and',
          )}`
        : 'nothing';
    return includesIn(decodeText(content))
      .filter(({ target }) => !allowed.includes(/^["<](?:\.\/)?([^">]*)[">]/.exec(target)?.[1] ?? ''))
      .map(
        ({ line, target }) =>
          `${path}:${line}: #include ${shorten(target, 60)} is not allowed; ${path} may include ${permitted}`,
      );
  });
}
