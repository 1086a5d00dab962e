// The build swaps this module for precompiled validators, so the installed command never starts ajv's compiler.
import Ajv, { type Options, type ValidateFunction } from 'ajv';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../package-root';

const FOLDER = join(PACKAGE_ROOT, 'schemas');
const SUFFIX = '.schema.json';

export function schemaNames(): string[] {
  return readdirSync(FOLDER).flatMap((file) => (file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : []));
}

export function createAjv(options: Options = {}): Ajv {
  const ajv = new Ajv({ verbose: true, allowUnionTypes: true, strictTypes: false, ...options });
  for (const name of schemaNames()) {
    ajv.addSchema(JSON.parse(readFileSync(join(FOLDER, name + SUFFIX), 'utf8')) as object, name + SUFFIX);
  }
  return ajv;
}

let shared: Ajv | undefined;

/** The validator for `schemas/NAME.schema.json`. */
export function validatorFor(name: string, ajv = (shared ??= createAjv())): ValidateFunction {
  return ajv.getSchema(name + SUFFIX) as ValidateFunction;
}
