import { delimiter } from 'node:path';

export type Environment = Record<string, string>;

const SEPARATORS: Record<string, string> = {
  PATH: delimiter,
  PYTHONPATH: delimiter,
  LD_LIBRARY_PATH: ':',
  LD_PRELOAD: ':',
  ASAN_OPTIONS: ':',
  NODE_OPTIONS: ' ',
  JAVA_TOOL_OPTIONS: ' ',
};

/** Variables that hold lists are joined in order. Of any other, the last value wins. */
export function joinEnvironments(...parts: (Environment | undefined)[]): Environment {
  const joined: Environment = {};
  for (const part of parts) {
    for (const name in part) {
      const separator = SEPARATORS[name];
      joined[name] = separator && joined[name] ? joined[name] + separator + part[name]! : part[name]!;
    }
  }
  return joined;
}
