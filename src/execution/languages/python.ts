import type { Language } from './language';
import { COMMENTS_AND_STRINGS, perSource, type Source } from './source';
import { requireTool } from './toolchain';

/** A line at the margin that only declares something, or goes on from the line before. */
const DECLARATION = /^(?:(?:async[ \t]+)?def\b|class\b|import\b|from\b|[@)\]}]|[rbuRBU]?\s*$|[\w, ]+(?::[^=]*)?=(?!=))/;

const importedNames = perSource(({ code, codeAndStrings }) => {
  const imports = code.match(/^[ \t]*(?:import|from)\b.*/gm) ?? [];
  const byName = codeAndStrings.match(/\b(?:import_module|__import__|run_path)\(.*/g) ?? [];
  return new Set([...imports, ...byName].flatMap((line) => line.split(/[\s.,;()'"]+/)));
});

/** A file of a package can import its neighbours only when it is started as a module. */
function startOf(start: Source): string[] {
  const [top = ''] = start.path.split('/');
  const isInPackage =
    start.folder !== '.' && (/^[ \t]*from[ \t]+\./m.test(start.code) || importedNames(start).has(top));
  const needsModule = isInPackage && /^\w[\w/]*\.py$/.test(start.path);
  return needsModule ? ['-m', start.path.slice(0, -3).replaceAll('/', '.')] : [start.argument];
}

export const PYTHON: Language = {
  name: 'python',
  title: 'Python',
  files: /\.py3?$/i,
  commentsAndStrings: COMMENTS_AND_STRINGS.python,
  isCompiled: false,
  isStart: ({ code, name }) =>
    !/^(?:__init__|setup|conftest)\.py$/.test(name) &&
    code.split('\n').some((line) => /^\S/.test(line) && (!DECLARATION.test(line) || /\binput\(/.test(line))),
  uses: (user, other) => importedNames(user).has(other.stem),
  sample: { 'main.py': 'import sys\nsys.exit(0)\n' },

  async plan({ start, choices, machine }) {
    const names = choices.standard ? [`python${choices.standard}`] : ['python3', 'python'];
    const python = await requireTool(names, 'Python', machine);
    const words = [...(choices.flags ?? []), ...startOf(start)];
    return { tools: [python], shown: { run: [python.name, ...words] }, argv: () => [python.path, ...words] };
  },
};
