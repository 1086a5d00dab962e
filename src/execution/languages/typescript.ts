import { posix } from 'node:path';
import { type BuildProblem, type ProgramFile, textFile } from '../../model/program';
import { packagesOf } from '../needs';
import { JAVASCRIPT, withNodeStack } from './javascript';
import { plainCommands } from './plain';
import type { Adapter, SourceFile } from './source';

const IS_MAIN = /\brequire\.main\s*===?\s*module\b/g;
/** An ES module has no `require`, which the files that are bundled with it may call. */
const AS_MODULE = [
  '--format=esm',
  "--banner:js=const require = (await import('node:module')).createRequire(import.meta.url);",
];

/** Whether a file has what only an ES module may. Any other runs as CommonJS, however it writes its imports. */
async function needsModule({ text }: SourceFile): Promise<boolean> {
  if (!/\bawait\b|\bimport\.meta\b/.test(text)) return false;
  const [{ parseText }, { isFunction }] = await Promise.all([
    import('../../syntax/parse'),
    import('../../syntax/kinds'),
  ]);
  const { nodes } = await parseText(text, 'typescript');
  return nodes.some((node) => (node.type === 'await' ? !node.ancestor(isFunction) : node.text === 'import.meta'));
}

/** esbuild gives an error's place on the line after it. */
function withPlacesFirst(problem: BuildProblem): BuildProblem {
  const detail = problem.detail.replace(/^\S+ \[ERROR\] (.*)\n +(.+:\d+:\d+:)$/gm, '$2 error: $1');
  return { ...problem, message: detail.split('\n')[0]!, detail };
}

export const TYPESCRIPT: Adapter = {
  couldBeMain: (source) => !source.stem.endsWith('.d') && JAVASCRIPT.couldBeMain(source),
  uses: (user, other) => other.stem.endsWith('.d') || JAVASCRIPT.uses(user, other),

  async commandsFor(project) {
    const { main, sources, choices } = project;
    const isModule = (await Promise.all(sources.map(needsModule))).includes(true);
    // Left to Node, so that a package which the machine lacks is found out as it is in JavaScript.
    const packages = packagesOf(main.language, project.files).filter((name) =>
      sources.some(({ text }) => text.includes(`'${name}'`) || text.includes(`"${name}"`)),
    );
    const commands = await plainCommands(project, {
      // Beside the main file, so that `__dirname` is right.
      script: `./${posix.join(main.folder, `program.${isModule ? 'mjs' : 'cjs'}`)}`,
      flags: [
        ...(isModule ? AS_MODULE : []),
        ...new Set(packages.map((name) => `--external:${name}`)),
        ...(choices.flags ?? []),
      ],
    });
    // In a bundle, every file would take itself for the main one.
    const asImported = (file: ProgramFile): ProgramFile => {
      const text = sources.find((each) => each.path === file.path && each !== main)?.text;
      return text?.match(IS_MAIN) ? textFile(file.path, text.replace(IS_MAIN, 'false')) : file;
    };
    return {
      ...withNodeStack(commands),
      async build(files) {
        const built = await commands.build!(files.map(asImported));
        return 'problem' in built ? { problem: withPlacesFirst(built.problem) } : built;
      },
    };
  },
};
