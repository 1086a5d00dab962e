import type { VariantRow } from '../model/variants';

/** One row from two tables, such as a built-in catalogue and a teacher's mistakes. They do not combine with each other. */
export function joinRows(first?: VariantRow, second?: VariantRow): VariantRow | undefined {
  if (!first || !second) return first ?? second;
  return {
    ...first,
    variants: [...second.variants, ...first.variants],
    predict: (variants) => second.predict(variants) ?? first.predict(variants),
    stored: () => [...first.stored(), ...second.stored()],
  };
}
