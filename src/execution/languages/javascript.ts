import { posix } from 'node:path';
import { oncePer } from '../../once-per';
import { nodeStackFlags } from '../toolchain/runtimes';
import { plainCommands } from './plain';
import type { Adapter, Commands, SourceFile } from './source';

const importedStems = oncePer(({ codeAndStrings }: SourceFile) => {
  const imports = codeAndStrings.matchAll(/\b(?:require|import|from)[\s(]{0,9}['"`](\.[^'"`\n]{0,200})/g);
  return new Set(
    [...imports].flatMap(([, path]) =>
      [posix.parse(path!).name, posix.basename(path!)].map((name) => name.toLowerCase()),
    ),
  );
});

export const withNodeStack = (commands: Commands): Commands => ({
  ...commands,
  argv: (limits) => commands.argv(limits).toSpliced(1, 0, ...nodeStackFlags(limits)),
});

export const JAVASCRIPT: Adapter = {
  couldBeMain: ({ code, name }) => !name.includes('.config.') && /\b(?:console|process|readFileSync)\b/.test(code),
  uses: (user, other) =>
    importedStems(user).has((other.stem === 'index' ? posix.basename(other.folder) : other.stem).toLowerCase()),
  commandsFor: async (project) => withNodeStack(await plainCommands(project)),
};
