// What has to be done to C and C++ before the parser can read it. Every change keeps each character's offset.

/** Raw strings, strings, characters and comments, in the order that the compiler meets them. */
export const LITERAL_OR_COMMENT =
  /(?<![\w])(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** Free names in C. One grammar reads both languages, and would take them for keywords. */
const CPP_KEYWORD =
  /\b(?:new|delete|class|this|template|typename|namespace|using|operator|try|catch|throw|friend|virtual|explicit|mutable|public|private|protected|concept|requires)\b/g;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Follows `#if 0`, which is one more way of writing a comment. */
export class DeadCode {
  private depth = 0;

  get isInside(): boolean {
    return this.depth > 0;
  }

  /** Takes each directive in turn, such as `if` with `0`. */
  see(name: string, operand: string): void {
    if (name.startsWith('if') && (this.isInside || (name === 'if' && /^(?:0|false)$/.test(operand)))) this.depth++;
    else if (this.isInside && (name === 'endif' || (this.depth === 1 && name.startsWith('el')))) this.depth--;
  }
}

/** The lines between `#if 0` and its end need not be code at all. */
function withoutDeadCode(text: string): string {
  if (!/#\s*if\s+(?:0|false)\b/.test(text)) return text;
  const lines = text.split('\n');
  const dead = new DeadCode();
  const masked = text.replace(LITERAL_OR_COMMENT, blank).split('\n');
  masked.forEach((line, at) => {
    const wasInside = dead.isInside;
    const [, name = '', operand = ''] = /^\s*#\s*(\w+)(.*)/.exec(line) ?? [];
    dead.see(name, operand.trim());
    if (wasInside && dead.isInside) lines[at] = blank(lines[at]!);
  });
  return lines.join('\n');
}

export function readableC(text: string, language: 'c' | 'cpp'): string {
  // The grammar cannot read a block comment in the middle of a #define.
  const live = withoutDeadCode(text).replace(LITERAL_OR_COMMENT, (found) =>
    /^\/\*.*\*\/$/.test(found) ? blank(found) : found,
  );
  return language === 'c' ? live.replace(CPP_KEYWORD, (word) => word.toUpperCase()) : live;
}
