import { LineCounter, type Node, parseDocument, visit } from 'yaml';
import { InputError, reasonOf } from '../../errors';
import type { JsonDocument } from '../../files/json';
import { MIB, readText } from '../../files/read';
import { findSchemaFault, type JsonPath } from '../../schemas/check';
import { visible } from '../../text/visible';

export interface YamlFile<T> extends JsonDocument<T> {
  file: string;
}

/** Parses a YAML file and checks it against `schemas/NAME.schema.json`. A field with no value is left out. */
export function parseYaml<T>(file: string, text: string, schemaName: string): YamlFile<T> {
  const lineCounter = new LineCounter();
  const orInvalid = <Result>(step: () => Result): Result => {
    try {
      return step();
    } catch (failure) {
      const reason = failure instanceof RangeError ? 'it is nested too deep' : visible(reasonOf(failure));
      throw new InputError(file, undefined, `not valid YAML: ${reason}`);
    }
  };
  const document = orInvalid(() =>
    parseDocument(text.replace(/\r\n?/g, '\n'), { lineCounter, prettyErrors: false, logLevel: 'error' }),
  );
  const errorAtOffset = (offset: number, reason: string): InputError =>
    new InputError(file, Math.max(1, lineCounter.linePos(offset).line), reason);
  const errorAt = (path: JsonPath, reason: string): InputError =>
    errorAtOffset((document.getIn(path, true) as Node | undefined)?.range?.[0] ?? 0, reason);

  const [error] = document.errors;
  if (error) throw errorAtOffset(error.pos[0], `not valid YAML: ${visible(error.message)}`);
  const value = orInvalid((): unknown => {
    visit(document, {
      Pair: (_, pair) => ((pair.value as { value?: unknown } | null)?.value === null ? visit.REMOVE : undefined),
      // Lists hold arguments, so 1.0 and 007 stay as they were written.
      Scalar: (key, scalar) => void (typeof key === 'number' && (scalar.value = scalar.source)),
    });
    return document.toJS() ?? {};
  });
  const fault = findSchemaFault(schemaName, value);
  if (fault) throw errorAt(fault.path, fault.reason);
  return { file, value: value as T, errorAt };
}

export const readYaml = <T>(file: string, schemaName: string): YamlFile<T> =>
  parseYaml(file, readText(file, MIB), schemaName);

/** Flags are given as a list, or as one text with spaces. */
export const wordsOf = (flags: string | readonly string[] = []): string[] =>
  typeof flags === 'string' ? flags.split(/\s+/).filter(Boolean) : [...flags];

export const notSupported = (what: string): string => `grade does not support ${what}`;
