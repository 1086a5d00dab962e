import { posix } from 'node:path';
import type { Language } from './language';
import { nodeStackFlags } from './runtimes';
import { COMMENTS_AND_STRINGS, perSource } from './source';
import { requireTool } from './toolchain';

const importedStems = perSource(({ codeAndStrings }) => {
  const imports = codeAndStrings.matchAll(/\b(?:require|import|from)[\s(]{0,9}['"`](\.[^'"`\n]{0,200})/g);
  return new Set([...imports].flatMap(([, path]) => [posix.parse(path!).name, posix.basename(path!)]));
});

export const JAVASCRIPT: Language = {
  name: 'javascript',
  title: 'JavaScript',
  files: /\.[cm]?js$/i,
  commentsAndStrings: COMMENTS_AND_STRINGS.javascript,
  isCompiled: false,
  isStart: ({ code, name }) => !name.includes('.config.') && /\b(?:console|process|readFileSync)\b/.test(code),
  uses: (user, other) => importedStems(user).has(other.stem === 'index' ? posix.basename(other.folder) : other.stem),
  sample: { 'main.js': 'process.exitCode = 0;\n' },

  async plan({ start, choices, machine }) {
    const node = await requireTool(['node', 'nodejs', process.execPath], 'JavaScript', machine);
    const words = [...(choices.flags ?? []), start.argument];
    return {
      tools: [node],
      shown: { run: ['node', ...words] },
      argv: (limits) => [node.path, ...nodeStackFlags(limits), ...words],
    };
  },
};
