import { formatScore } from '../../tally';

export interface Marks {
  score: number;
  maxScore: number;
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
export const range = (length: number, from = 0): number[] => Array.from({ length }, (_, index) => from + index);
export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

export const whole = (amount: number): string => amount.toLocaleString('en');
export const counted = (amount: number, noun: string): string => `${whole(amount)} ${noun}${amount === 1 ? '' : 's'}`;
export const scoreIn = (marks: Marks): string => formatScore(marks).split('/')[0]!;
export const shareOf = ({ score, maxScore }: Marks): number => (maxScore > 0 ? score / maxScore : 0);

export function outOf(marks: Marks): string {
  // A case's share of its group's marks may be too small for two decimals.
  const isTiny = marks.maxScore > 0 && marks.maxScore < 0.01;
  const shown = (mark: number): string => mark.toLocaleString('en', { maximumSignificantDigits: 2 });
  return isTiny ? `${shown(marks.score)} / ${shown(marks.maxScore)}` : formatScore(marks).replace('/', ' / ');
}

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  return `${share > 0 && share < 1 ? clamp(Math.round(share * 100), 1, 99) : Math.round(share * 100)}%`;
}
