import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import { type BuildProblem, type ProgramFile, textFile } from '../../model/program';
import { lacksPackage, packagesOf } from '../needs';
import { JAVASCRIPT, withNodeStack } from './javascript';
import { plainCommands } from './plain';
import { type Adapter, reachedFrom, type SourceFile } from './source';

/** An ES module has no `require`, which the files that are bundled with it may call. */
const AS_MODULE = [
  '--format=esm',
  '--define:import.meta.main=true',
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

/** In a bundle, every file would take itself for the main one, in whichever way it asks. */
function asImported({ text, path }: SourceFile, main: SourceFile): string {
  const url = `./${posix.relative(main.folder, path).split('/').map(encodeURIComponent).join('/')}`;
  return text
    .replace(/\brequire\.main\s*===?\s*module\b|\bimport\.meta\.main\b/g, 'false')
    .replace(/\bimport\.meta\.url\b/g, () => `new URL("${url}", import.meta.url).href`);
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
    const isModule = (await Promise.all(reachedFrom(main, sources).map(needsModule))).includes(true);
    const known = packagesOf(main.language, project.files);
    // Left to Node, so that a package which the machine lacks is found out as it is in JavaScript. An older esbuild
    // does not know all of Node's own modules.
    const packages = [...known, ...builtinModules.filter((name) => name.includes('/'))].filter((name) =>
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
    const forBundle = (file: ProgramFile): ProgramFile => {
      const source = sources.find((each) => each.path === file.path && each !== main);
      return source ? textFile(file.path, asImported(source, main)) : file;
    };
    return {
      ...withNodeStack(commands),
      async build(files) {
        const built = await commands.build!(files.map(forBundle));
        if (!('problem' in built)) return built;
        const problem = withPlacesFirst(built.problem);
        const [, missing, word] = /Could not resolve "(@?([\w-]+)[^"]*)"/.exec(problem.detail) ?? [];
        return { problem: known.includes(word ?? '') ? lacksPackage(missing!, problem) : problem };
      },
    };
  },
};
