/** `1 case`, `2 cases`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** `a, b or c`. Intl.ListFormat would take 20 ms to load its locale. */
export function listOf(items: readonly (string | number)[], conjunction: 'and' | 'or'): string {
  return items.length < 2 ? items.join() : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** The first few items, and how many more there are. */
export function someOf(items: readonly string[], most = 3): string {
  const rest = items.length - most;
  return rest > 0 ? `${items.slice(0, most).join(', ')} and ${rest} more` : listOf(items, 'and');
}

/** Rounds to two decimals, halves away from zero. 1.005 gives 1.01, although as a double it is a little less. */
export function roundMark(mark: number): number {
  const hundredths = Math.round(Number((Math.abs(mark) * 100).toPrecision(12)));
  return hundredths === 0 ? 0 : (Math.sign(mark) * hundredths) / 100;
}

export function formatMark(mark: number): string {
  return String(roundMark(mark));
}

/** Quotes a word for a POSIX shell, if it needs quoting. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
