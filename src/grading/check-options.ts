import { UserError } from '../errors';
import { LAYOUTS } from '../submissions/layouts';
import { didYouMean } from '../text/nearest';
import { shorten, visible } from '../text/visible';
import { listOf } from '../text/words';
import { type GradeOptions, MOST } from './options';

type OptionRule = [isRight: (value: unknown) => boolean, expected: string];

const isText = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';
const TEXT: OptionRule = [isText, 'text that is not empty'];
const TEXTS: OptionRule = [
  (value) => Array.isArray(value) && value.every(isText),
  'a list of texts that are not empty',
];
const SWITCH: OptionRule = [(value) => typeof value === 'boolean', 'true or false'];
const oneOf = (choices: readonly string[]): OptionRule => [
  (value) => choices.includes(value as string),
  listOf(choices, 'or'),
];
const upTo = (most: number): OptionRule => [
  (value) => typeof value === 'number' && value > 0 && value <= most,
  `a number above 0, up to ${most}`,
];

const RULES: Record<keyof GradeOptions, OptionRule> = {
  paths: [(value) => TEXTS[0](value) && (value as string[]).length > 0, 'a list of one path or more'],
  exec: TEXT,
  submission: TEXT,
  class: TEXT,
  layout: oneOf(LAYOUTS),
  roster: TEXT,
  filter: TEXTS,
  case: TEXTS,
  compare: oneOf(['lines', 'exact', 'tokens']),
  timeLimit: upTo(MOST.timeLimit),
  memoryLimit: upTo(MOST.memoryLimit),
  jobs: [(value) => Number.isInteger(value) && upTo(MOST.jobs)[0](value), `a whole number from 1 to ${MOST.jobs}`],
  sandbox: SWITCH,
  sandboxAllow: TEXTS,
  cache: SWITCH,
  trace: SWITCH,
  allowAllFailing: SWITCH,
  adjust: [(value) => isText(value) || TEXTS[0](value), 'a path, or a list of paths'],
  onWarning: [(value) => typeof value === 'function', 'a function'],
};

/** Validates the library's options by the same rules as the command line's. */
export function checkOptions(options: GradeOptions): GradeOptions {
  if (typeof options !== 'object' || options === null)
    throw new UserError('the options must be an object with "paths"');
  const known: Record<string, unknown> = {};
  for (const [name, value] of Object.entries({ ...options, paths: options.paths ?? [] }) as [string, unknown][]) {
    if (value === undefined) continue;
    if (!Object.hasOwn(RULES, name)) {
      const suggestion = didYouMean(name, Object.keys(RULES));
      // A caller's own fields do no harm, but a typo such as "submision" would grade the wrong thing.
      if (suggestion) throw new UserError(`there is no option "${visible(name)}"${suggestion}`);
      continue;
    }
    const [isRight, expected] = RULES[name as keyof GradeOptions];
    const given = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? typeof value);
    if (!isRight(value))
      throw new UserError(`the option ${name} is ${visible(shorten(given, 60))}; expected ${expected}`);
    known[name] = value;
  }
  return known as unknown as GradeOptions;
}
