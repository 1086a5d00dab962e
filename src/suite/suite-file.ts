// suite.json as it is written. schemas/suite.schema.json has the same fields.
import { distance } from 'fastest-levenshtein';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors';
import { type JsonDocument, parseJson } from '../files/json';
import { MIB, namesIn, readText } from '../files/read';
import { ownLanguagesOf } from '../languages/own';
import { LANGUAGES } from '../languages/table';
import type { CaseSettings } from '../model/case';
import type { LanguageSettings } from '../model/languages';
import type { Marking } from '../model/marking';
import type { SourceRules } from '../model/rules';
import { didYouMean } from '../text/nearest';
import { quote } from '../text/visible';
import { listOf } from '../text/words';

export const SUITE_FILE = 'suite.json';

export const PROGRAM_FIELDS = ['solution', 'checker', 'interactor', 'generator', 'validator'] as const;
export type ProgramField = (typeof PROGRAM_FIELDS)[number];

/** An entry under `cases`: more about a case that is in files, or a whole case. */
export interface CaseEntry extends Partial<CaseSettings> {
  input?: string;
  output?: string;
  /** Text files, by name, for the program's working folder. */
  files?: Record<string, string | Buffer>;
  build?: string;
  run?: string;
}

export interface SuiteFile
  extends
    Marking,
    Partial<Record<ProgramField, string>>,
    Partial<Pick<CaseSettings, 'compare' | 'limits' | 'hidden' | 'seed' | 'args' | 'checkerArgs' | 'terminal'>> {
  root?: boolean;
  like?: string;
  assignment?: string;
  exit?: 'any';
  marks?: Record<string, number>;
  allOrNothing?: boolean;
  frozen?: boolean;
  rules?: SourceRules;
  readings?: Record<string, string>;
  build?: string;
  run?: string;
  languages?: LanguageSettings;
  submit?: string | string[];
  files?: string | string[];
  tests?: string;
  framework?: string;
  mistakes?: Record<string, { program: string; says: string }>;
  cases?: Record<string, CaseEntry>;
}

export interface SuiteDocument extends JsonDocument<SuiteFile> {
  file: string;
}

/** An entry under `cases`, with the suite.json that holds it. */
export interface NamedEntry {
  name: string;
  entry: CaseEntry;
  suite: SuiteDocument;
}

const SET_ASIDE = /(?:\.(?:bak|old|orig|off|disabled|example|sample|sw[op])|~)$|schema/i;
const OUR_FIELD =
  /\b(?:hidden|marks|run|build|compare|limits|solution|rules|cases|root|files|submit|checker|frozen|readings)["'”]?\s*[:=]/;

/** Counts a broken link as present, so that it is reported and not ignored. */
function isPresent(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function holdsSettings(file: string): boolean {
  try {
    return OUR_FIELD.test(readText(file, MIB));
  } catch {
    return false;
  }
}

/** Refuses a misnamed file such as `Suite.json`. Ignoring it would show hidden cases and mark by the wrong rules. */
function refuseNearMiss(folder: string, names: readonly string[]): void {
  const isNear = (name: string): boolean =>
    /^[\s._]*(?:test[-_]?)?suites?\b/i.test(name) ||
    (/^s.{2,5}\.json$/i.test(name) && distance(name.toLowerCase(), SUITE_FILE) <= 2);
  const near = names.find((name) => isNear(name) && !SET_ASIDE.test(name) && holdsSettings(join(folder, name)));
  if (near === undefined) return;
  const reason = `it looks like settings, which are read only from a file named ${SUITE_FILE}; rename it, or remove it`;
  throw new InputError(join(folder, near), undefined, reason);
}

/** Checks the names of languages against the table of languages, so that the schema need not list them. */
function refuseUnknownLanguages({ value: { languages = {}, rules }, errorAt }: SuiteDocument): void {
  const expected = (name: string, known: string[]): string =>
    `expected ${listOf(known, 'or')}${didYouMean(name, known)}`;
  const names = LANGUAGES.map(({ name }) => name);
  const owners = new Map<string, string>();
  for (const [name, { endings, build, run, standard, flags } = {}] of Object.entries(languages)) {
    const refuse = (reason: string): never => {
      throw errorAt(['languages', name], reason);
    };
    if ((endings ?? build ?? run) === undefined) {
      if (names.includes(name)) continue;
      refuse(
        `unknown field ${quote(name)}; ${expected(name, names)}. A language of your own needs "endings" and "run"`,
      );
    }
    if (!endings || !run) refuse(`to define the language ${quote(name)}, give both "endings" and "run"`);
    if (standard ?? flags) refuse(`${quote(name)} has commands of its own; put its standard and flags in those`);
    for (const ending of ownLanguagesOf({ [name]: { endings, run } })[0]!.endings) {
      if ((owners.get(ending) ?? name) !== name)
        refuse(`both ${quote(owners.get(ending)!)} and ${quote(name)} have the ending .${ending}`);
      owners.set(ending, name);
    }
  }
  const grammars = LANGUAGES.flatMap(({ grammar }) => grammar ?? []);
  for (const kind of ['require', 'forbid'] as const) {
    for (const [index, rule] of (rules?.[kind] ?? []).entries()) {
      for (const [at, name] of (rule.languages ?? []).entries()) {
        if (grammars.includes(name)) continue;
        const reason = `rules.${kind}[${index}].languages[${at}] is ${quote(name)}; ${expected(name, grammars)}`;
        throw errorAt(['rules', kind, index, 'languages', at], reason);
      }
    }
  }
}

/** A folder's own suite.json, if any. Pass its listing as `names` to save reading it again. Throws `InputError`. */
export function readSuiteFile(folder: string, names?: readonly string[]): SuiteDocument | undefined {
  const file = join(folder, SUITE_FILE);
  if (!isPresent(file)) {
    refuseNearMiss(folder, names ?? namesIn(folder));
    return undefined;
  }
  const suite = { file, ...parseJson<SuiteFile>(file, readText(file, MIB), 'suite') };
  refuseUnknownLanguages(suite);
  return suite;
}
