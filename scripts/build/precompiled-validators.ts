import standaloneCode from 'ajv/dist/standalone';
import type { Plugin } from 'rollup';
import { createAjv, schemaNames, validatorFor } from '../../src/schemas/validators';

const PREFIX = 'validator:';

/** Replaces src/schemas/validators.ts with a module that imports `validator:NAME` for each schema. */
export const precompiledValidators: Plugin = {
  name: 'precompiled-validators',
  load(file) {
    if (!/src[\\/]schemas[\\/]validators\.ts$/.test(file)) return undefined;
    const names = schemaNames();
    return `${names.map((name, at) => `import validator${at} from '${PREFIX}${name}';`).join('\n')}
      const loaders = { ${names.map((name, at) => `'${name}': () => validator${at}`).join()} };
      export const validatorFor = (name) => loaders[name]();`;
  },
};

/** ajv's generated code, if `name` is such an import. */
export function validatorSource(name: string): string | undefined {
  if (!name.startsWith(PREFIX)) return undefined;
  // V8 compiles a function when it is first called, so several small ones cost less than one large one.
  const ajv = createAjv({ code: { source: true }, inlineRefs: false });
  return standaloneCode(ajv, validatorFor(name.slice(PREFIX.length), ajv));
}
