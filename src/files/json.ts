import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../errors';
import { findSchemaFault, type JsonPath } from '../schemas/check';
import { quote } from '../text/visible';

/** A JSON file's validated content. `errorAt` makes an error that names the line of a field. */
export interface JsonDocument<T> {
  value: T;
  errorAt: (path: JsonPath, reason: string) => InputError;
}

const MAX_DEPTH = 50;

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n|\r|\n/).length;
}

/** Throws at the first syntax error or repeated field. `JSON.parse` gives no line, and allows repeats. */
function locateFault(file: string, text: string): void {
  const fail = (offset: number, reason: string): never => {
    throw new InputError(file, lineAt(text, offset), reason);
  };
  const fieldsSeen: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (fieldsSeen.push(new Set()) > MAX_DEPTH) fail(offset, `the JSON is nested more than ${MAX_DEPTH} deep`);
  };
  const leave = (): void => void fieldsSeen.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(field, offset) {
        if (fieldsSeen.at(-1)?.has(field)) fail(offset, `the field ${quote(field)} is given twice`);
        fieldsSeen.at(-1)?.add(field);
      },
      onError(code, offset, length) {
        const cause = printParseErrorCode(code).replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
        const place = length > 0 ? quote(text.slice(offset, offset + length)) : 'the end of the file';
        fail(offset, `not valid JSON: ${cause.toLowerCase()} at ${place}`);
      },
    },
    { disallowComments: true },
  );
}

/** How many fields there are in all of a value's objects, or NaN if it is nested too deep. */
function fieldsIn(value: unknown, depth = 1): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > MAX_DEPTH) return NaN;
  const inner = Object.values(value);
  return inner.reduce((sum: number, each) => sum + fieldsIn(each, depth + 1), Array.isArray(value) ? 0 : inner.length);
}

/** Parses a JSON file of any shape. A syntax error is thrown with its line. */
export function parseAnyJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    locateFault(file, text);
    throw new InputError(file, undefined, `not valid JSON: ${(error as Error).message}`);
  }
}

/** Parses a JSON file and checks it against `schemas/NAME.schema.json`. */
export function parseJson<T>(file: string, text: string, schemaName: string): JsonDocument<T> {
  const value = parseAnyJson(file, text);
  // The search for a fault is slow. A repeated field leaves more names in the text than the value has.
  if (fieldsIn(value) !== (text.match(/"\s*:/g)?.length ?? 0)) locateFault(file, text);
  const errorAt = (path: JsonPath, reason: string): InputError => {
    const root = parseTree(text);
    return new InputError(file, lineAt(text, (root && findNodeAtLocation(root, path))?.offset ?? 0), reason);
  };
  const fault = findSchemaFault(schemaName, value);
  if (fault) throw errorAt(fault.path, fault.reason);
  return { value: value as T, errorAt };
}
