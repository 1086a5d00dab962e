/** Folds a 32-bit integer into a hash. For a given hash, no two values give the same result. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return ((product ^ (product >>> 15)) + 0x7f4a7c15) | 0;
}

/** Folds in a list, and its length, so that a value cannot slip from one list to the next unseen. */
export function mixAll(hash: number, values: readonly number[]): number {
  let result = mix(hash, values.length);
  for (let index = 0; index < values.length; index++) result = mix(result, values[index]!);
  return result;
}
