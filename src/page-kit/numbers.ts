export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
export const range = (length: number, from = 0): number[] => Array.from({ length }, (_, index) => from + index);
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / (values.length || 1);

export const whole = (amount: number): string => amount.toLocaleString('en');
export const counted = (amount: number, noun: string): string => `${whole(amount)} ${noun}${amount === 1 ? '' : 's'}`;
