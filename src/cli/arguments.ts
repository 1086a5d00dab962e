import { InvalidArgumentError } from 'commander';

/** An option parser for a whole number from `least` to `most`. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** An option parser for a number above 0, up to `most`. */
export function positiveNumber(most: number): (text: string) => number {
  return (text) => {
    const value = /^\d*\.?\d+$/.test(text) ? Number(text) : NaN;
    if (value > 0 && value <= most) return value;
    throw new InvalidArgumentError(`Expected a number above 0, up to ${most}.`);
  };
}

/** An unset shell variable arrives as an empty argument, which must not mean "the default". */
export function notEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

export const parseSeed = wholeNumber(0, 2 ** 32 - 1);
