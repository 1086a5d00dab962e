import type { Machine } from '../machine';

const kept = new WeakMap<Machine, Map<string, unknown>>();

/** What every student of a run shares is worked out for the first who needs it. A key always gives one type. */
export function oncePerMachine<T>(machine: Machine, key: string, make: () => T): T {
  const values = kept.get(machine) ?? kept.set(machine, new Map()).get(machine)!;
  if (!values.has(key)) values.set(key, make());
  return values.get(key) as T;
}
