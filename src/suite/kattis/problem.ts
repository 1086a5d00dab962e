// problem.yaml, in the legacy format or a newer one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../errors';
import { MIB, readText } from '../../files/read';
import type { LimitSettings } from '../../model/case';
import { quote } from '../../text/visible';
import { listOf } from '../../text/words';
import { notSupported, readYaml, wordsOf, type YamlFile } from './yaml-file';

interface ProblemFile {
  problem_format_version?: string;
  type?: string | string[];
  validation?: string;
  validator_flags?: string;
  limits?: Partial<Record<'time_limit' | 'memory' | 'output' | 'validation_time' | 'validation_memory', number>>;
  grading?: { objective?: string };
  scoring?: { objective?: string };
  languages?: string | string[];
  constants?: Record<string, unknown>;
}

export interface Problem {
  home: string;
  source: YamlFile<ProblemFile>;
  isLegacy: boolean;
  isScoring: boolean;
  isInteractive: boolean;
  /** In the legacy format, a validator is used and its scores are read only where problem.yaml says so. */
  validation: string[];
  limits: LimitSettings;
  checkerLimits: LimitSettings;
}

const WORDS = {
  type: ['pass-fail', 'scoring', 'interactive'],
  validation: ['default', 'custom', 'interactive', 'score'],
};
const UNSUPPORTED_TYPES = ['multi-pass', 'submit-answer'];

function readWords({ value, errorAt }: YamlFile<ProblemFile>, field: keyof typeof WORDS): string[] {
  const words = wordsOf(value[field]);
  const other = words.find((word) => !WORDS[field].includes(word));
  if (other === undefined) return words;
  if (UNSUPPORTED_TYPES.includes(other)) throw errorAt([field], notSupported(`${other} problems`));
  throw errorAt([field], `${field} has ${quote(other)}; expected ${listOf(WORDS[field], 'or')}`);
}

/** The legacy format has no field for the time limit, so Kattis and DOMjudge keep it in a file of their own. */
export const TIME_LIMIT_FILES = {
  '.timelimit': /^([^]*)$/,
  'domjudge-problem.ini': /^\s*timelimit\s*=\s*['"]?([^'"\r\n]*)/m,
};

function timeLimitBeside(home: string): number | undefined {
  for (const [name, pattern] of Object.entries(TIME_LIMIT_FILES)) {
    const file = join(home, name);
    const written = existsSync(file) ? pattern.exec(readText(file, MIB))?.[1]?.trim() : undefined;
    if (written === undefined) continue;
    if (Number(written) > 0 && Number.isFinite(Number(written))) return Number(written);
    throw new InputError(file, undefined, `the time limit is ${quote(written)}; expected a number of seconds`);
  }
  return undefined;
}

export function readProblem(home: string): Problem {
  const source = readYaml<ProblemFile>(join(home, 'problem.yaml'), 'kattis-problem');
  const { problem_format_version: version = 'legacy', limits = {} } = source.value;
  const [type, validation] = [readWords(source, 'type'), readWords(source, 'validation')];
  for (const field of ['grading', 'scoring'] as const) {
    if (source.value[field]?.objective === 'min')
      throw source.errorAt([field, 'objective'], notSupported('problems in which a lower score is better'));
  }
  // The defaults are the values that the package format's specification calls typical.
  const { memory = 2048, output = 8, validation_time = 60, validation_memory = 2048 } = limits;
  const time = limits.time_limit ?? timeLimitBeside(home);
  return {
    home,
    source,
    isLegacy: version.startsWith('legacy'),
    isScoring: type.includes('scoring'),
    isInteractive: [...type, ...validation].includes('interactive'),
    validation,
    limits: { memory, output, ...(time !== undefined && { time }) },
    checkerLimits: { time: validation_time, memory: validation_memory },
  };
}
