// A jest transformer for the packages that use `import`. One has a `require` of its own, so ours goes by another name.
const { transformSync } = require('esbuild');

exports.process = (source) => ({
  code: transformSync(source.replaceAll('await import(', 'jestRequire('), {
    format: 'cjs',
    banner: 'const jestRequire = require;',
  }).code,
});
