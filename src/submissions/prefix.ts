// Repositories that are made from one template have names such as lab1-boho: a prefix, then a login.
import { groupBy } from '../group-by';

const prefixesOf = (name: string): string[] =>
  [...name.matchAll(/[-_. ](?=.)/gs)].map(({ index }) => name.slice(0, index + 1).toLowerCase());

export const withoutPrefix = (name: string, prefix: string): string =>
  name.slice(0, prefix.length).toLowerCase() === prefix ? name.slice(prefix.length) : name;

/**
 * The prefix to set aside from these names, or '' for none. Logins may start alike too, so each prefix that most of the
 * names share is tried, and the shortest with which `countFits` is highest is taken.
 */
export function bestPrefix(names: readonly string[], countFits: (prefix: string) => number): string {
  const shared = [...groupBy(names.flatMap(prefixesOf), (prefix) => prefix)]
    .filter(([, uses]) => uses.length > Math.max(1, names.length / 2))
    .map(([prefix]) => prefix);
  if (shared.length === 0) return '';
  const tried = ['', ...shared].map((prefix) => ({ prefix, fits: countFits(prefix) }));
  return tried.sort((a, b) => b.fits - a.fits || a.prefix.length - b.prefix.length)[0]!.prefix;
}
