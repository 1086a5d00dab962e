import type { CaseSettings } from '../model/case';

export interface SettingsFault {
  /** From the settings down to the value at fault. */
  path: (string | number)[];
  reason: string;
}

/** What a schema cannot see: a bad pattern, or settings that cannot be used together. */
export function faultInSettings({ dialogue, junit }: Partial<CaseSettings>): SettingsFault | undefined {
  if (dialogue && junit !== undefined) return { path: ['junit'], reason: 'a case cannot have both junit and dialogue' };
  return undefined;
}
