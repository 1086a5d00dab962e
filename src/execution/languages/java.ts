import { delimiter, posix } from 'node:path';
import { languageOf } from '../../languages/table';
import type { ProgramFile } from '../../model/program';
import { oncePer } from '../../once-per';
import { visible } from '../../text/visible';
import { buildError, buildProblem, hasSucceeded, needsPerson, reworded } from '../building';
import type { Machine } from '../machine';
import type { Built } from '../recipe';
import { quickStartFlags, runJavac } from '../toolchain/jdk';
import { jvmFlags } from '../toolchain/runtimes';
import { requireTools, type Tool } from '../toolchain/tools';
import { readSourceFiles } from './adapters';
import { commandLine } from './plain';
import { type Adapter, fromWorkingFolder, type Project, reachedFrom, type SourceFile } from './source';

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const LANDMARK = new RegExp(
  String.raw`[{};]|\bpublic\b|(?<![.\w])(?:class|interface|enum|record)\s+(${NAME})|\bvoid\s+main\s*\(`,
  'gu',
);
const LEGAL_NAME = new RegExp(`^${NAME}$`, 'u');
const KEYWORD =
  /^(?:_|abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|interface|java|long|native|new|null|package|permits|private|protected|public|record|return|sealed|short|static|strictfp|super|switch|synchronized|this|throws?|transient|true|try|var|void|volatile|while|yield)$/;

interface Outline {
  /** The package's name and a dot, or empty. */
  packagePrefix: string;
  types: string[];
  publicType?: string;
  /** The classes with a main method, as the JVM names them. */
  mains: string[];
  /** For a file with `main` outside any class, as Java 25 allows: the class that javac makes of it. */
  implicitClass?: string;
}

/** Read from the words and braces, not the syntax tree, so that Java which is newer than our grammar still works. */
export const outlineOf = oncePer(({ code, stem }: SourceFile): Outline => {
  const packageName = /\bpackage\s+([^;\s]{1,500})\s*;/.exec(code)?.[1];
  const outline: Outline = { packagePrefix: packageName ? `${packageName}.` : '', types: [], mains: [] };
  const open: (string | undefined)[] = [];
  let declared: string | undefined;
  let isPublic = false;
  let isClassless = false;
  for (const [found, type] of code.matchAll(LANDMARK)) {
    if (found === 'public') isPublic = true;
    else if (type !== undefined) {
      declared = type;
      if (open.length === 0) outline.types.push(type);
      if (open.length === 0 && isPublic) outline.publicType ??= type;
    } else if (found.startsWith('void')) {
      if (open.length === 0) isClassless = true;
      else if (open.length < 9 && !open.includes(undefined)) outline.mains.push(open.join('$'));
    } else {
      if (found === '{') open.push(declared);
      if (found === '}') open.pop();
      [declared, isPublic] = [undefined, false];
    }
  }
  if (!isClassless) return outline;
  // javac names the class for its file. That name must be legal, and must not hide a class that the code uses.
  const isUsable =
    LEGAL_NAME.test(stem) &&
    !KEYWORD.test(stem) &&
    !(/^\p{Lu}/u.test(stem) && code.match(new RegExp(NAME, 'gu'))!.includes(stem));
  const implicitClass = isUsable ? stem : `Main_${stem.replace(/\W/g, '_').slice(0, 100)}`;
  return { ...outline, publicType: undefined, mains: [implicitClass], implicitClass };
});

const namesIn = oncePer(({ code, codeAndStrings }: SourceFile) => ({
  code: new Set(code.match(new RegExp(NAME, 'gu'))),
  codeAndStrings: new Set(codeAndStrings.match(new RegExp(NAME, 'gu'))),
}));

/** A name in a string may load a class. Two programs do not use each other by a class that both declare, or by a title. */
function uses(user: SourceFile, other: SourceFile): boolean {
  const [own, theirs] = [outlineOf(user), outlineOf(other)];
  const areBothPrograms = !user.isTeachers && own.mains.length > 0 && theirs.mains.length > 0;
  const names = namesIn(user)[areBothPrograms ? 'code' : 'codeAndStrings'];
  const isOwn = (type: string): boolean => own.packagePrefix === theirs.packagePrefix && own.types.includes(type);
  return [other.stem, ...theirs.types].some((type) => names.has(type) && !isOwn(type));
}

/** javac insists that a public class is in a file of its name, which a download may have changed. */
function compiledPathOf(source: SourceFile): string {
  const fallback = source.stem.replace(/^[-@]/, '_');
  const { implicitClass, publicType } = outlineOf(source);
  return posix.join(source.folder, `${implicitClass ?? publicType ?? fallback}.java`);
}

/** For a suite's own `javac *.java` or `java *.java`: the files, with each classless one under a name that javac takes. */
export async function withLegalNames(files: readonly ProgramFile[]): Promise<ProgramFile[]> {
  const classless = (await readSourceFiles(files.filter(({ path }) => path.endsWith('.java')))).filter(
    (source) => outlineOf(source).implicitClass !== undefined,
  );
  const renamed = new Map(classless.map((source) => [source.path, compiledPathOf(source)]));
  return files.map((file) => ({ ...file, path: renamed.get(file.path) ?? file.path }));
}

/** Whether this javac is too old for a file with no class. */
function needsClasses(tools: readonly Tool[], machine: Machine): Promise<boolean> {
  const sample = { path: 'Main.java', content: Buffer.from('void main() {}\n') };
  return machine.once(
    'classless java',
    async () => !hasSucceeded(await runJavac([sample.path], [], [sample], tools, machine)),
  );
}

/** Leaves out each file whose classes have all been declared by earlier ones, or that has no class and an earlier one's name. */
export function withoutTwins(sources: readonly SourceFile[]): SourceFile[] {
  const declared = new Set<string>();
  return sources.filter((source, at) => {
    const { packagePrefix, types } = outlineOf(source);
    const names = types.map((type) => packagePrefix + type);
    if (names.length === 0) return sources.findIndex(({ name }) => name === source.name) === at;
    if (names.every((name) => declared.has(name))) return false;
    for (const name of names) declared.add(name);
    return true;
  });
}

/** The files that the main file needs. If two declare one class, the nearer is taken, then the one named for it. */
function neededBy({ main, sources }: Project): SourceFile[] {
  const distance = (source: SourceFile): number =>
    2 * posix.relative(main.folder, source.folder).split('/').filter(Boolean).length +
    (outlineOf(source).types.includes(source.stem) ? 0 : 1);
  const others = sources.filter((source) => source !== main).sort((a, b) => distance(a) - distance(b));
  return reachedFrom(main, withoutTwins([main, ...others]));
}

export const isForJvm = (flag: string): boolean => /^-(?:ea|da|enableassertions|D|X(?!lint|diags|max|D))/.test(flag);

function javacCommand(needed: readonly SourceFile[], flags: string[], tools: readonly Tool[]) {
  const { language } = needed[0]!;
  const files = needed.map((source) => compiledPathOf(source).replace(/^[-@]/, './$&'));
  return commandLine(language.build!, { flags, files }, language, tools);
}

/** Compiles the `needed` sources. Of the other `files`, all but those in Java are kept beside the classes. */
export async function compileJava(
  needed: readonly SourceFile[],
  files: readonly ProgramFile[],
  flags: string[],
  tools: readonly Tool[],
  machine: Machine,
): Promise<Built> {
  const others = files.filter(({ path }) => languageOf(path) !== needed[0]!.language);
  const sources = needed.map((source) => ({ path: compiledPathOf(source), content: Buffer.from(source.text) }));
  const { argv } = javacCommand(needed, flags, tools);
  const run = await runJavac(argv.slice(1), flags, [...others, ...sources], tools, machine);
  const asHandedIn = (text: string): string =>
    needed.reduce((said, source) => said.replaceAll(`${compiledPathOf(source)}:`, () => `${source.path}:`), text);
  return hasSucceeded(run) ? { files: run.files } : { problem: reworded(buildProblem(run, argv), asHandedIn) };
}

export const JAVA: Adapter = {
  couldBeMain: (source) => outlineOf(source).mains.length > 0,
  uses,
  alwaysParses: true,

  async commandsFor(project) {
    const { main, choices, machine } = project;
    const { language } = main;
    const tools = await requireTools(language, machine);
    const { packagePrefix, mains, publicType } = outlineOf(main);
    const mainClass = mains.find((name) => name === (publicType ?? main.stem)) ?? mains[0];
    const quickStart = await quickStartFlags(tools[1]!, machine);
    const needed = neededBy(project);
    const jars = project.files.flatMap(({ path }) => (/\.jar$/i.test(path) ? path : []));
    const classPath = ['.', ...jars].map((path) => fromWorkingFolder(project, path)).join(delimiter);
    const { flags = [], standard } = choices;
    const forJavac = [
      ...(jars.length > 0 ? ['-cp', ['.', ...jars].join(delimiter)] : []),
      ...(standard ? ['--release', standard] : []),
      ...flags.filter((flag) => !isForJvm(flag)),
    ];
    const forJava = { flags: flags.filter(isForJvm), classPath, main: packagePrefix + (mainClass ?? main.stem) };
    const compile = javacCommand(needed, forJavac, tools);
    const launch = commandLine(language.run, forJava, language, tools);

    async function build(files: readonly ProgramFile[]) {
      const built = await compileJava(needed, files, forJavac, tools, machine);
      const { implicitClass, types } = outlineOf(main);
      // Beside a class, a static `main` outside it is more likely a misplaced brace.
      const isNewJava =
        implicitClass !== undefined && !standard && (types.length === 0 || !/\bstatic\s+void\s+main\b/.test(main.code));
      if ('problem' in built && isNewJava && (await needsClasses(tools, machine)))
        return {
          problem: needsPerson(`${visible(main.path)} has main outside any class, which needs JDK 25 or later`),
        };
      return 'files' in built && mainClass === undefined
        ? { problem: buildError('no class has "public static void main(String[] args)"') }
        : built;
    }

    return {
      tools,
      shown: { build: compile.shown, run: launch.shown },
      build,
      argv: (limits) => launch.argv.toSpliced(1, 0, ...jvmFlags(limits), ...quickStart, '-Dfile.encoding=UTF-8'),
    };
  },
};
