import { chance, type Dice, pick, roll, seedDice } from '../games/combat/dice';

/** Seeded choices, the same on every machine. */
export class Random {
  private readonly dice: Dice;

  constructor(seed: number) {
    this.dice = seedDice(seed);
  }

  between(low: number, high: number): number {
    return roll(this.dice, low, high);
  }

  chance(percent: number): boolean {
    return chance(this.dice, percent);
  }

  pick<T>(options: readonly T[]): T {
    return pick(this.dice, options);
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]!);
  }
}

export const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));
