import { functionName, isFunction, isLoop, isString } from '../kinds';
import { ofType, type SyntaxNode } from '../tree';
import type { Change } from './change';
import type { Declarations } from './declarations';
import { numberIn, textIn } from './literals';

const TRUTHS: Record<string, string> = { true: 'false', false: 'true', True: 'False', False: 'True' };
const isIndex = ofType('subscript_argument_list array_access');
const holdsAnswers = ofType('return_statement initializer_list array_initializer list tuple array');
/** One more than the largest `int` is a number of another type, or none at all. */
const LARGEST_INT = 2 ** 31 - 1;

function numbers(node: SyntaxNode, declarations: Declarations): Change[] {
  const literal = numberIn(node);
  const parent = node.parent!;
  if (!literal || Math.abs(literal.value) >= LARGEST_INT) return [];
  if (parent.type === 'return_statement' && functionName(node.ancestor(isFunction) ?? node) === 'main') return [];
  const operator = parent.child('operator')?.type ?? '';
  const isNull = /^[=!]?=$/.test(operator) && parent.children.some((side) => declarations.kindOf(side) === 'pointer');
  if (isNull) return [];
  const isDivisor = node.field === 'right' && /^[/%]/.test(operator);
  return [literal.value + 1, literal.value - 1]
    .filter((value) => !(value === 0 && isDivisor) && !(value < 0 && isIndex(parent)))
    .map((value) => {
      const digits = literal.isWhole ? String(value) : String(Number(value.toPrecision(15))).replace(/^-?\d+$/, '$&.0');
      const needsBrackets =
        value < 0 && literal.value >= 0 && (/^[-*]+$/.test(operator) || node.type === 'preproc_arg');
      const after = needsBrackets ? `(${digits}${literal.suffix})` : digits + literal.suffix;
      return { node, after, form: node.type === 'preproc_arg' ? 'other' : 'value' };
    });
}

export function literalChanges(node: SyntaxNode, declarations: Declarations): Change[] {
  if (node.type === 'true' || node.type === 'false') {
    const keepsALoopGoing = isLoop(node.parent) || isLoop(node.parent?.parent);
    const after = TRUTHS[node.text];
    return after && !(keepsALoopGoing && /true/i.test(node.text)) ? [{ node, after, form: 'value' }] : [];
  }
  // A string that is printed is tested by dropping its statement, and one that is compared by forcing its branch.
  if (isString(node) && holdsAnswers(node.parent) && textIn(node) && /^["']/.test(node.text))
    return [{ node, after: '""', form: 'value' }];
  return numbers(node, declarations);
}
