import { dirname, join, relative, resolve, sep } from 'node:path';

const SOURCE = join(import.meta.dirname, '..', '..', 'src');

/** From the bottom up. A part of src/ may import only those before it. */
const LAYERS = [
  'model',
  ...['package-root', 'group-by', 'once-per', 'concurrency', 'text', 'errors', 'schemas', 'files'],
  'games',
  'replay',
  'languages',
  'page-kit',
  'syntax',
  'execution',
  'checkers',
  'submissions',
  'suite',
  'assignments',
  'grading',
  'marks',
  'analysis',
  'pipeline',
  'reports',
  'review',
  'pack',
  'terminal',
  'cli',
  'index',
];

/** The core knows no assignment. Only these files may reach into one that is built in. */
const BUILT_IN = /^(?:games\/dragon|assignments\/(?:dragon|logs))\//;
const LISTS = ['assignments/catalogue.ts', 'reports/html/components/pictures.ts', 'index.ts'];

const inSource = (path) => relative(SOURCE, path).replaceAll(sep, '/');
const layerOf = (path) => path.split('/')[0].replace(/\.tsx?$/, '');

function faultIn(file, target) {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (to === '..') return undefined;
  const unknown = [from, to].find((layer) => !LAYERS.includes(layer));
  if (unknown) return `src/${unknown} has no place among the layers in scripts/lint/layers.mjs`;
  if (LAYERS.indexOf(to) > LAYERS.indexOf(from)) return `${from} lies below ${to}, and may not import from it`;
  const isIntruding = BUILT_IN.test(target) && !BUILT_IN.test(file) && !LISTS.includes(file);
  return isIntruding ? `only ${LISTS.join(', ')} may import a built-in assignment's own code` : undefined;
}

/** An ESLint rule. The one that ESLint ships does not see `import()`, by which commands load most of their code. */
export const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check({ source }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const target = resolve(dirname(context.filename), source.value);
      const message = faultIn(inSource(context.filename), inSource(target));
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
