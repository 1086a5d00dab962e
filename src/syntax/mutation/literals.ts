import { isCharacter, isNumber, isString } from '../kinds';
import type { SyntaxNode } from '../tree';

const NUMBER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o[0-7]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([a-z]*)$/i;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' };

export interface NumberLiteral {
  value: number;
  isWhole: boolean;
  /** Such as `LL` or `f`. */
  suffix: string;
}

/** A number as it is written in code, or in a `#define`. */
export function numberIn(node: SyntaxNode): NumberLiteral | undefined {
  if (!isNumber(node) && node.type !== 'preproc_arg') return undefined;
  const [, sign, digits, suffix = ''] = NUMBER.exec(node.text.replace(/\s*\/[/*].*|['_\s]/g, '')) ?? [];
  if (digits === undefined) return undefined;
  const size = /^0[0-7]+$/.test(digits) ? parseInt(digits, 8) : Number(digits);
  return {
    value: sign === '-' ? -size : size,
    isWhole: /^0[xbo]|^\d+$/i.test(digits) && !/[fd]/i.test(suffix),
    suffix,
  };
}

/** The text that a string or a character stands for. A string with code in it stands for none. */
export function textIn(node: SyntaxNode): string | undefined {
  if (!(isString(node) || isCharacter(node)) || node.children.length > 0) return undefined;
  const raw = /^\w*R"([^(]*)\(([^]*)\)\1"$/.exec(node.text);
  if (raw && node.type === 'raw_string_literal') return raw[2];
  const [, prefix = '', , body = ''] = /^(\w*)("""|'''|["'`])([^]*)\2$/.exec(node.text) ?? [];
  if (/r/i.test(prefix)) return body;
  return body.replace(/\\(?:x([\da-f]{1,2})|u([\da-f]{4})|([0-7]{1,3})|([^]))/gi, (_, ...[x, u, octal, other]) =>
    other
      ? (ESCAPES[other as string] ?? (other as string))
      : String.fromCharCode(parseInt((x ?? u ?? octal) as string, octal ? 8 : 16)),
  );
}
