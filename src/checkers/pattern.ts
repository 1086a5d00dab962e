// Teachers' patterns run on students' output, so they use an engine whose search takes linear time.
import { RE2JS } from 're2js';
import { reasonOf } from '../errors';

export type Pattern = RE2JS;

const compiled = new Map<string, Pattern>();

/** `^` and `$` match at each line. */
export function compilePattern(source: string, ignoreCase = false): Pattern {
  const key = `${Number(ignoreCase)}${source}`;
  if (!compiled.has(key)) {
    const flags = RE2JS.MULTILINE | RE2JS.LOOKBEHINDS | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    compiled.set(key, RE2JS.compile(source, flags));
  }
  return compiled.get(key)!;
}

/** Call this after a search is interrupted, which may leave a compiled pattern in an inconsistent state. */
export const forgetPatterns = (): void => compiled.clear();

export function faultInPattern(source: string): string | undefined {
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    const reason = reasonOf(error).replace(/^error parsing regexp: /, '');
    const hint = /\(\?[=!]|\\[1-9k]/.test(source) ? '. Patterns cannot look ahead or refer back to a group' : '';
    return `this is not a valid pattern: ${reason}${hint}`;
  }
}
