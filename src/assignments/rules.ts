import type { Settings } from '../suite/settings';
import { checkRules, faultInRules } from '../syntax/rules/check';
import type { Assignment } from './assignment';

/** The check of a suite's source rules. A rule that cannot work stops the run, before it can cost anybody. */
export async function openRules(
  { rules, rulesSource }: Settings,
  options: Parameters<typeof checkRules>[2],
): Promise<Assignment['checkRules']> {
  const fault = await faultInRules(rules);
  if (fault) throw rulesSource!.errorAt(['rules', ...fault.path], fault.reason);
  return (files) => checkRules(files, rules, options);
}
