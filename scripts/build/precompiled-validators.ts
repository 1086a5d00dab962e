import standaloneCode from 'ajv/dist/standalone';
import type { Plugin } from 'esbuild';
import { PACKAGE_ROOT } from '../../src/package-root';
import { createAjv, schemaNames, validatorFor } from '../../src/schemas/validators';

/** Replaces src/schemas/validators.ts with ajv's generated code, each validator loaded on first use. */
export const precompiledValidators: Plugin = {
  name: 'precompiled-validators',
  setup(build) {
    build.onLoad({ filter: /src[\\/]schemas[\\/]validators\.ts$/ }, () => {
      const loaders = schemaNames().map((name) => `'${name}': () => require('validator:${name}').default`);
      return {
        contents: `const loaders = {${loaders.join()}}; export const validatorFor = (name) => loaders[name]();`,
      };
    });
    build.onResolve({ filter: /^validator:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'validator' }));
    build.onLoad({ filter: /./, namespace: 'validator' }, ({ path }) => {
      const ajv = createAjv({ code: { source: true } });
      return { contents: standaloneCode(ajv, validatorFor(path, ajv)), resolveDir: PACKAGE_ROOT };
    });
  },
};
