import type { Results } from '../model/results';
import { toCsv } from './csv';

const rounded = (mark: number): number => Math.round(mark * 1e6) / 1e6;

export function resultsCsv({ suite, subjects }: Results): string {
  return toCsv([
    ['subject', 'id', 'group', 'verdict', 'score', 'maxScore', 'message', 'diagnosis'],
    ...subjects.flatMap(({ name, cases }) =>
      cases.map(({ id, verdict, score, maxScore, message = '', diagnosis = '' }, at) => [
        name,
        id,
        suite[at]!.group,
        verdict,
        rounded(score),
        rounded(maxScore),
        message,
        diagnosis,
      ]),
    ),
  ]);
}
