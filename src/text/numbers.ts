/** A number as a person or a spreadsheet writes it: `-2`, `+1.5`, `1,5`, `.5` or `1E+00`. Thousands are not grouped. */
export function parseNumber(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim().replace('−', '-');
  if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?$/i.test(plain)) return undefined;
  return Number(plain.replace(',', '.'));
}
