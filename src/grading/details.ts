// Results stay small however much fails: only the first failures keep their details, and the first cases their exhibits.
import { shorten, visibleLines } from '../text/visible';
import { type CaseInfo, type CaseResult, isFailure, type Results } from '../model/results';

export const DETAILED_FAILURES = 1000;
export const EXHIBITED_CASES = 300;
const STDERR_SHOWN = 600;

/** The end of a program's stderr. */
export function tailOf(stderr: Buffer | undefined): string | undefined {
  const text = stderr?.toString('utf8', Math.max(0, stderr.length - STDERR_SHOWN)).trimEnd();
  if (!stderr || !text) return undefined;
  const lines = visibleLines(text).split('\n');
  const isCut = stderr.length > STDERR_SHOWN || lines.length > 8;
  return shorten((isCut ? '…' : '') + lines.slice(-8).join('\n'), 2 * STDERR_SHOWN);
}

/** Drops the details of later failures, and returns the positions of those that keep theirs. */
export function trimDetails(cases: CaseResult[]): number[] {
  const failed = cases.flatMap((result, position) => (isFailure(result.verdict) ? [position] : []));
  for (const position of failed.slice(DETAILED_FAILURES)) {
    const { id, verdict, score, maxScore, message, outputDigest } = cases[position]!;
    cases[position] = { id, verdict, score, maxScore, message, outputDigest };
  }
  return failed.slice(0, DETAILED_FAILURES);
}

/** Drops the exhibits that neither the first cases nor a detailed failure needs. */
export function trimExhibits({ suite, subjects }: Pick<Results, 'suite' | 'subjects'>): CaseInfo[] {
  const needed = new Set(subjects.flatMap(({ cases }) => trimDetails(cases)));
  return suite.map((info, position) => {
    const isKept = position < EXHIBITED_CASES || needed.has(position) || !(info.quest ?? info.playback);
    return isKept ? info : { ...info, quest: undefined, playback: undefined };
  });
}

/** Rounded, so that thirds of a mark add up to a whole one. */
export function totalsOf(cases: readonly CaseResult[]): { score: number; maxScore: number } {
  const sum = (field: 'score' | 'maxScore'): number =>
    Math.round(cases.reduce((total, result) => total + result[field], 0) * 1e6) / 1e6;
  return { score: sum('score'), maxScore: sum('maxScore') };
}
