import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';
import { decodeText } from '../../files/encoding';
import { type BuildProblem, type ProgramFile, textFile } from '../../model/program';
import { visible } from '../../text/visible';
import { needsPerson, runCompiler } from '../building';
import type { Machine } from '../machine';
import { lacksPackage } from '../needs';
import { isPlainAsked } from '../plain';
import { shownFolder } from '../toolchain/preloads';
import { runScriptedBuild } from '../toolchain/scripted-build';
import { environmentOf, type Tool } from '../toolchain/tools';
import { commandLine, plainCommands, programNameAmong } from './plain';
import { type Adapter, isBelow, nearestFile, type SourceFile } from './source';

/** Nothing is downloaded, and no C compiler or settings of the user's are needed. */
const OFFLINE = { GOTOOLCHAIN: 'local', GOPROXY: 'off', GOENV: 'off', GOFLAGS: '', GOWORK: 'off', CGO_ENABLED: '0' };
const USUAL_PACKAGES = 'bufio container/heap container/list flag fmt log math/big math/rand regexp sort'.split(' ');
/** Go must be able to write to its cache, so each build gets one of its own that links to the shared files. */
const WITH_LINKED_CACHE =
  'export GOCACHE="$HOME/.go-cache"; cp -Rs --no-preserve=mode "$0" "$GOCACHE" 2>/dev/null; exec "$@"';

/** Go ignores or refuses a file whose name starts with anything else. */
const USABLE_NAME = /^[\p{L}\p{N}]/u;

const isInMainPackage = ({ code, stem }: SourceFile): boolean =>
  /^\s*package\s+main\b/m.test(code) && !stem.endsWith('_test');
const hasMain = (source: SourceFile): boolean => isInMainPackage(source) && /\bfunc\s+main\s*\(/.test(source.code);
/** Go heeds a file's name and its `//go:build` line only when it is not given the files by name. */
const OTHER_SYSTEMS = ['windows', 'darwin'].filter((name) => name !== process.platform.replace('win32', 'windows'));
const isLeftOut = ({ stem, text }: SourceFile): boolean =>
  OTHER_SYSTEMS.some((name) => stem.endsWith(`_${name}`)) ||
  ['ignore', ...OTHER_SYSTEMS].includes(/^\/\/go:build (\w+)\s*$/m.exec(text)?.[1] ?? '');
/** Another file with a `main` is another program. */
const isBuiltWith = (main: SourceFile, other: SourceFile): boolean =>
  other.folder === main.folder &&
  USABLE_NAME.test(other.name) &&
  isInMainPackage(other) &&
  !hasMain(other) &&
  !isLeftOut(other);

const functionsOf = ({ code }: SourceFile): string[] => code.match(/(?<=^func )\w+/gm) ?? [];
/** Without such a file, Go's own `max` could stand in for the student's. */
const isCalledBy = (main: SourceFile, other: SourceFile): boolean =>
  functionsOf(other).some((name) => main.code.includes(`${name}(`) && !functionsOf(main).includes(name));

const importsOf = ({ codeAndStrings }: SourceFile): string[] =>
  (codeAndStrings.match(/^\s*import\s*(?:\([^)]*\)|.*)/gm) ?? []).flatMap(
    (text) => text.match(/(?<=")[^"\s]+(?=")/g) ?? [],
  );

/**
 * What a build is started through. Since Go 1.20 the standard library comes as source, and every build would compile it
 * again. So its usual packages are compiled once, outside the sandbox.
 */
async function launcherFor(go: Tool, machine: Machine): Promise<string[]> {
  if (isPlainAsked() || process.platform !== 'linux') return [];
  try {
    const folder = await shownFolder(machine, `go ${go.stamp}`, ['packages'], async (into) => {
      const env = { ...OFFLINE, PATH: process.env.PATH, HOME: into, GOCACHE: join(into, 'cache') };
      await promisify(execFile)(go.path, ['build', ...USUAL_PACKAGES], { cwd: into, env });
      writeFileSync(join(into, 'packages'), USUAL_PACKAGES.join('\n'));
    });
    return ['/bin/sh', '-c', WITH_LINKED_CACHE, join(folder, 'cache')];
  } catch {
    return [];
  }
}

/** What an older Go says of code that needs a newer one, which only a go.mod would have declared. */
const NEW_IN: [minor: number, error: RegExp][] = [
  [21, /undefined: (?:min|max|clear)$|package (?:slices|maps|cmp|log\/slog) is not in/m],
  [22, /cannot range over .*\bu?int\d*\b[ )]|package math\/rand\/v2 is not in/],
  [23, /package iter is not in|undefined: (?:slices|maps)\.(?:Keys|Values|Sorted|Collect)$/m],
];

/** The 22 of Go 1.22. */
const minorOf = (version = ''): number => Number(/\b(?:go ?)1\.(\d+)/.exec(version)?.[1]);

function installedMinor(go: Tool, machine: Machine): Promise<number> {
  return machine.once(`version of ${go.stamp}`, async () => {
    const { stdout } = await runCompiler(machine, [go.path, 'version'], [], environmentOf([go], machine));
    return minorOf(String(stdout));
  });
}

/** Offline, Go refuses a go.mod that names a newer version, or a module that is not here, even if the code needs neither. */
function forThisMachine(goMod: string, minor: number, hasLocalModules: boolean): string {
  const text = goMod
    .replace(/^go .*/m, (line) => `go 1.${Math.min(minorOf(line), minor)}`)
    .replace(/^toolchain .*/m, '');
  return hasLocalModules ? text : text.replace(/^require\s*(?:\([^)]*\)|.*)/gm, '');
}

/** Go heads its errors with the package's name, and does not call them errors. */
function withFirstError(problem: BuildProblem): BuildProblem {
  const lines = problem.detail.split('\n').filter((line) => !line.startsWith('# '));
  const log = problem.log?.map((line) => line.replace(/^.+\.go:\d+:\d+: /, '$&error: '));
  return { ...problem, log, message: lines[0] ?? problem.message, detail: lines.join('\n') || problem.detail };
}

export const GO: Adapter = {
  couldBeMain: hasMain,
  uses: (user, other) =>
    isBuiltWith(user, other) || importsOf(user).some((name) => name.endsWith(`/${posix.basename(other.folder)}`)),

  async commandsFor(project) {
    const { main, sources, choices, teacherFiles, purpose, machine } = project;
    const goMod = nearestFile('go.mod', main, project.files);
    const root = goMod ? posix.dirname(goMod.path) : '.';
    const declared = goMod ? decodeText(goMod.content) : '';
    const plain = await plainCommands(project);
    const { tools } = plain;
    const program = programNameAmong(project.files);
    const own = sources.filter((each) => each === main || isBuiltWith(main, each));
    const mainPath = USABLE_NAME.test(main.name) ? main.path : posix.join(main.folder, `main${main.name}`);
    const placeOf = (path: string): string => posix.relative(root, path === main.path ? mainPath : path);
    const commandFor = (some: SourceFile[]) => {
      const values = { program, flags: choices.flags, files: some.map(({ path }) => `./${placeOf(path)}`) };
      return commandLine(main.language.build!, values, main.language, tools);
    };
    const hasLocalModules =
      /^replace\b/m.test(declared) || project.files.some(({ path }) => isBelow({ path }, posix.join(root, 'vendor')));

    function excuseFor(problem: BuildProblem, minor: number): BuildProblem | undefined {
      const module = /^module\s+"?([^"\s]+)/m.exec(declared)?.[1];
      const isOutside = (name: string): boolean => /^\w[^/]*\./.test(name) && !`${name}/`.startsWith(`${module}/`);
      const outside = sources.flatMap(importsOf).find((name) => isOutside(name) && problem.detail.includes(name));
      if (outside !== undefined) return lacksPackage(outside, problem);
      const isOwnPackage = (name: string): boolean =>
        problem.detail.includes(`package ${name} is not in`) &&
        sources.some(({ folder }) => folder !== main.folder && posix.basename(folder) === posix.basename(name));
      if (!goMod && importsOf(main).some(isOwnPackage))
        return needsPerson('it has packages of its own, but no go.mod to name them', problem.detail);
      const [needed] = NEW_IN.findLast(([, error]) => error.test(problem.detail)) ?? [];
      const wanted = /^go .*/m.exec(declared)?.[0].trim() ?? `go 1.${needed}`;
      if (!(minorOf(wanted) > minor)) return undefined;
      return needsPerson(`it asks for ${visible(wanted)}, and does not build with Go 1.${minor}`, problem.detail);
    }

    async function build(handedIn: readonly ProgramFile[]) {
      const minor = await installedMinor(tools[0]!, machine);
      // Go finds a module only from inside it.
      const files = handedIn
        .filter((file) => isBelow(file, root) && !file.path.endsWith('/'))
        .map((file) => ({
          ...(file.path === goMod?.path ? textFile('', forThisMachine(declared, minor, hasLocalModules)) : file),
          path: placeOf(file.path),
        }));
      const launcher = await launcherFor(tools[0]!, machine);
      const settings = { tools, variables: OFFLINE, suitesWords: [], teacherFiles, purpose, machine };
      const buildFrom = (some: SourceFile[]) =>
        runScriptedBuild({ ...settings, argv: [...launcher, ...commandFor(some).argv], files });
      let built = await buildFrom(own);
      // `go run main.go` does not see the drafts beside it.
      const alone = own.filter((each) => each === main || each.isTeachers || isCalledBy(main, each));
      if ('problem' in built && built.problem.verdict === 'build-error' && alone.length < own.length) {
        const again = await buildFrom(alone);
        if ('files' in again) built = again;
      }
      if ('files' in built) return { files: [...handedIn, ...built.files.filter(({ path }) => path === program)] };
      if (built.problem.verdict !== 'build-error') return built;
      const problem = withFirstError(built.problem);
      return { problem: excuseFor(problem, minor) ?? problem };
    }
    return { ...plain, shown: { ...plain.shown, build: commandFor(own).shown }, build };
  },
};
