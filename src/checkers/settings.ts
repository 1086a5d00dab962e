import { posix } from 'node:path';
import type { CaseSettings, CompareOptions, DialogueStep } from '../model/case';
import { faultInPattern } from './pattern';

export interface SettingsFault {
  /** From the settings down to the value at fault. */
  path: (string | number)[];
  reason: string;
}

type Check = [path: SettingsFault['path'], reason: string | false | undefined];

function faultInFileName(name: string): string | false {
  const path = posix.normalize(name);
  return /^(\/|\.\.?(\/|$))/.test(path) && "this must be a path inside the program's working folder";
}

function comparisonChecks(options: CompareOptions): Check[] {
  const { only } = options;
  const tolerances = (['tolerance', 'absoluteTolerance', 'relativeTolerance'] as const).map((name): Check => {
    const { [name]: value = 0 } = options;
    return [['compare', name], !(value >= 0 && value < Infinity) && 'a tolerance is a number that is 0 or more'];
  });
  const fault = only === '' ? 'an empty pattern would compare nothing' : only && faultInPattern(only);
  return [...tolerances, [['compare', 'only'], fault]];
}

function dialogueChecks(steps: readonly DialogueStep[]): Check[] {
  return [
    [
      ['dialogue'],
      !steps.some((step) => 'expect' in step) && 'a dialogue needs an "expect" step, or it checks nothing',
    ],
    ...steps.map((step, at): Check => [['dialogue', at, 'expect'], 'expect' in step && faultInPattern(step.expect)]),
  ];
}

function writesChecks(name: string): Check {
  return [['writes', name], name.endsWith('/') ? 'this must name a file, not a folder' : faultInFileName(name)];
}

/** What a schema cannot see: a bad pattern or path, or settings that cannot be used together. */
export function faultInSettings({
  compare,
  dialogue,
  junit,
  writes,
}: Partial<CaseSettings>): SettingsFault | undefined {
  const checks: Check[] = [
    ...(typeof compare === 'object' ? comparisonChecks(compare) : []),
    ...(dialogue ? dialogueChecks(dialogue) : []),
    ...Object.keys(writes ?? {}).map(writesChecks),
    [
      ['junit'],
      junit !== undefined && (dialogue ? 'a case cannot have both junit and dialogue' : faultInFileName(junit)),
    ],
  ];
  for (const [path, reason] of checks) if (reason) return { path, reason };
  return undefined;
}
