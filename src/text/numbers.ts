/** A number as a person or a spreadsheet writes it: `-2`, `+1.5`, `1,5`, `.5` or `1E+00`. Thousands are not grouped. */
export function parseNumber(text: string): number | undefined {
  const plain = text.normalize('NFKC').trim().replace('−', '-');
  if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?$/i.test(plain)) return undefined;
  return Number(plain.replace(',', '.'));
}

/** `7`, `7.0` or `7E+00`. Not `7.000`, which could be seven thousand. */
export function parseWholeNumber(text: string): number | undefined {
  const number = /^[+\-−]?\d+(?:[.,]00?|(?:[.,]\d+)?e[+-]?\d+)?$/i.test(text) ? parseNumber(text) : undefined;
  return Number.isInteger(number) ? number : undefined;
}
