import { UserError } from '../errors';
import { didYouMean } from '../text/nearest';
import { globToPattern } from '../text/regexp';
import { quote } from '../text/visible';
import { count, listOf } from '../text/words';
import type { CaseFiles } from './case-files';

export interface Choice {
  /** Keeps the cases whose id contains one of these. `*` stands for any text. */
  filters?: readonly string[];
  /** Keeps the cases with exactly these ids. */
  ids?: readonly string[];
}

const matcherFor = (filter: string): RegExp => new RegExp(globToPattern(filter));

/** The cases that `--filter` and `--case` keep. Keeping none is an error. */
export function chooseCases(cases: CaseFiles[], { filters = [], ids = [] }: Choice): CaseFiles[] {
  if (filters.length + ids.length === 0) return cases;
  const known = cases.map(({ id }) => id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UserError(`no case has the id ${quote(unknown)}${didYouMean(unknown, known)}`);
  const matchers = filters.map(matcherFor);
  const chosen = cases.filter(({ id }) => ids.includes(id) || matchers.some((matcher) => matcher.test(id)));
  if (chosen.length > 0) return chosen;
  const wanted = listOf(filters.map(quote), 'or');
  throw new UserError(`no id among ${count(cases.length, 'case')} matches ${wanted}; one is ${quote(known[0]!)}`);
}
