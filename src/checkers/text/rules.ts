import type { CompareMode, Comparison } from '../../model/case';
import type { Tolerance } from './numbers';

/** A comparison with its defaults filled in. */
export interface TextRules {
  mode: CompareMode;
  tolerance?: Tolerance;
  ignoreCase?: boolean;
  only?: string;
  asKattis?: boolean;
}

export function rulesOf(comparison: Comparison): TextRules {
  if (typeof comparison === 'string') return { mode: comparison };
  const { mode = 'lines', ignoreCase, only, asKattis, tolerance } = comparison;
  const { absoluteTolerance = tolerance, relativeTolerance = tolerance } = comparison;
  const isTolerant = absoluteTolerance !== undefined || relativeTolerance !== undefined;
  const both = { absolute: absoluteTolerance ?? 0, relative: relativeTolerance ?? 0 };
  return { mode, ignoreCase, only, asKattis, tolerance: isTolerant ? both : undefined };
}

export const isExact = (comparison: Comparison): boolean => rulesOf(comparison).mode === 'exact';
