import type { ProgramFile } from '../../model/program';
import type { CodeRule, SourceRules, Violation } from '../../model/rules';
import { quote } from '../../text/visible';
import { listOf } from '../../text/words';
import { isCFamily, LANGUAGES } from '../languages';
import { parseFiles } from '../parse';
import { checkCodeRule } from './code-rule';
import { checkGlobals } from './global-variables';
import { includeViolations } from './includes';
import { macrosOf } from './macros';
import { HOLE } from './pattern';
import { asList, type RuleKind, searchesOf } from './searches';

type Includes = Record<string, string[]>;

export interface RuleOptions {
  /** The assignment's own rule, which holds unless the suite says otherwise. */
  defaultIncludes?: Includes;
  /** Globals that the assignment itself asks for. */
  allowedGlobals: readonly string[];
}

const KINDS: RuleKind[] = ['require', 'forbid'];

const costing = (violation: Violation, costs: unknown): Violation =>
  typeof costs === 'number' && !violation.isUndecided ? { ...violation, costs } : violation;

function checkIncludes(files: readonly ProgramFile[], rule: SourceRules['includes'], own?: Includes): Violation[] {
  if (rule === false) return [];
  const settings = typeof rule === 'object' ? rule : undefined;
  const lists = Object.entries(settings ?? {}).filter((entry): entry is [string, string[]] => Array.isArray(entry[1]));
  const isOwnRule = !settings || (lists.length === 0 && settings.costs !== undefined);
  const messages = includeViolations(files, isOwnRule ? (own ?? {}) : Object.fromEntries(lists));
  return messages.length > 0 ? [costing({ messages }, settings?.costs)] : [];
}

/** Code in a language that we cannot parse may well break a rule that is for every language. */
function uncheckedRules(files: readonly ProgramFile[], rules: SourceRules): Violation[] {
  const rule = KINDS.flatMap((kind) => rules[kind] ?? []).find(({ languages }) => languages === undefined);
  if (!rule || files.length === 0) return [];
  const why = `no file is in ${listOf(LANGUAGES, 'or')}`;
  return [{ messages: [`${why}, so a person must check the rule ${quote(rule.message)}`], isUndecided: true }];
}

/** The rules that some files break, or of which we cannot tell. The rule `includes` does not load the parser. */
export async function checkRules(
  files: readonly ProgramFile[],
  rules: SourceRules,
  { defaultIncludes, allowedGlobals }: RuleOptions,
): Promise<Violation[]> {
  const violations = checkIncludes(files, rules.includes, defaultIncludes);
  const { noGlobals } = rules;
  if (!noGlobals && KINDS.every((kind) => !rules[kind]?.length)) return violations;

  const sources = await parseFiles(files);
  if (sources.length === 0) return [...violations, ...uncheckedRules(files, rules)];
  const cSources = sources.filter(({ language }) => isCFamily(language));
  const macros = await macrosOf(cSources);
  const globals = noGlobals && checkGlobals(cSources, macros, allowedGlobals);
  if (globals) violations.push(costing(globals, noGlobals === true ? undefined : noGlobals.costs));
  for (const kind of KINDS) {
    for (const rule of rules[kind] ?? []) {
      const violation = await checkCodeRule(rule, kind, sources, macros);
      if (violation) violations.push(violation);
    }
  }
  return violations;
}

export interface RuleFault {
  /** Within `rules`, such as `["forbid", 0, "pattern"]`. */
  path: (string | number)[];
  reason: string;
}

async function faultInRule(rule: CodeRule, kind: RuleKind): Promise<RuleFault | undefined> {
  if (searchesOf(rule, kind, []).length === 0)
    return { path: [], reason: 'a rule needs "pattern", "construct", "call", "import" or "defines"' };
  if (kind === 'forbid' && rule.atLeast !== undefined)
    return { path: ['atLeast'], reason: '"atLeast" is for a rule under "require"' };
  const languages = rule.languages ?? LANGUAGES;
  for (const field of ['pattern', 'construct'] as const) {
    for (const [at, value] of asList<string>(rule[field]).entries()) {
      const path = Array.isArray(rule[field]) ? [field, at] : [field];
      if (field === 'pattern' && value.replace(HOLE, '').trim() === '')
        return { path, reason: `the pattern ${quote(value)} would match all code` };
      if (field === 'pattern' && /\$[a-z]/.test(value.replace(/"[^"]*"/g, '')))
        return { path, reason: `in the pattern ${quote(value)}, write a hole in capitals, such as $X` };
      const [search] = searchesOf({ [field]: value, message: '', languages: rule.languages }, kind, []);
      let isMeaningful = false;
      for (const language of languages) isMeaningful ||= await search!.appliesTo(language);
      if (!isMeaningful)
        return { path, reason: `the ${field} ${quote(value)} is not code in ${listOf(languages, 'or')}` };
    }
  }
  return undefined;
}

/** A slip that would make a rule fail every student, or none. */
export async function faultInRules(rules: SourceRules): Promise<RuleFault | undefined> {
  for (const kind of KINDS) {
    for (const [at, rule] of (rules[kind] ?? []).entries()) {
      const fault = await faultInRule(rule, kind);
      if (fault) return { path: [kind, at, ...fault.path], reason: fault.reason };
    }
  }
  return undefined;
}
