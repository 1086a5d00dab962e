import { posix } from 'node:path';
import type { ProgramFile } from '../../model/program';
import { BUILD_LIMITS, buildProblem, hasSucceeded, runCompiler } from '../building';
import { archiveFlags } from './java-archive';
import type { Language, Project } from './language';
import { reworded, studentsFault } from './problems';
import { jvmFlags } from './runtimes';
import { COMMENTS_AND_STRINGS, perSource, reachedFrom, type Source } from './source';
import { environmentOf, requireTool } from './toolchain';

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const LANDMARK = new RegExp(
  String.raw`[{};]|\bpublic\b|(?<![.\w])(?:class|interface|enum|record)\s+(${NAME})|\bvoid\s+main\s*\(`,
  'gu',
);
/** javac ends before the optimising compiler would pay for itself. */
const QUICK_JAVAC = [...jvmFlags(BUILD_LIMITS), '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];
/** Otherwise a program's first `+` of strings takes longer than the JVM's start. */
const PLAIN_CONCATENATION = '-XDstringConcat=inline';
/** An annotation processor among the student's files would run inside the compiler. */
const NO_PROCESSORS = '-proc:none';

interface Outline {
  /** With its dot, or empty. */
  packagePrefix: string;
  types: string[];
  publicType?: string;
  /** The classes with a main method, as the JVM names them. */
  mains: string[];
}

export const outlineOf = perSource(({ code, stem }): Outline => {
  const packageName = /\bpackage\s+([^;\s]{1,500})\s*;/.exec(code)?.[1];
  const outline: Outline = { packagePrefix: packageName ? `${packageName}.` : '', types: [], mains: [] };
  const open: (string | undefined)[] = [];
  let declared: string | undefined;
  let isPublic = false;
  for (const [found, type] of code.matchAll(LANDMARK)) {
    if (found === 'public') isPublic = true;
    else if (type !== undefined) {
      declared = type;
      if (open.length === 0) outline.types.push(type);
      if (open.length === 0 && isPublic) outline.publicType ??= type;
    } else if (found.startsWith('void')) {
      if (open.length < 9 && !open.includes(undefined)) outline.mains.push(open.join('$') || stem);
    } else {
      if (found === '{') open.push(declared);
      if (found === '}') open.pop();
      [declared, isPublic] = [undefined, false];
    }
  }
  return outline;
});

const namesIn = perSource(({ codeAndStrings }) => new Set(codeAndStrings.match(new RegExp(NAME, 'gu'))));

/** javac insists that a public class is in a file of its name, which a download may have changed. */
export function compiledPathOf(source: Source): string {
  const fallback = source.stem.replace(/^[-@]/, '_');
  return posix.join(source.folder, `${outlineOf(source).publicType ?? fallback}.java`);
}

/** What the start needs. Of two files that declare one class, the nearer to the start is taken, then the better named. */
function neededBy({ start, sources }: Project): Source[] {
  const distance = (source: Source): number =>
    2 * posix.relative(start.folder, source.folder).split('/').filter(Boolean).length +
    (outlineOf(source).types.includes(source.stem) ? 0 : 1);
  const declared = new Set<string>();
  const others = sources.filter((source) => source !== start).sort((a, b) => distance(a) - distance(b));
  const distinct = [start, ...others].filter((source) => {
    const { packagePrefix, types } = outlineOf(source);
    const names = types.map((type) => packagePrefix + type);
    if (names.length > 0 && names.every((name) => declared.has(name))) return false;
    for (const name of names) declared.add(name);
    return true;
  });
  return reachedFrom(start, distinct);
}

export const JAVA: Language = {
  name: 'java',
  title: 'Java',
  files: /\.java$/i,
  commentsAndStrings: COMMENTS_AND_STRINGS.java,
  isCompiled: true,
  isStart: (source) => outlineOf(source).mains.length > 0,
  uses: (user, other) => [other.stem, ...outlineOf(other).types].some((type) => namesIn(user).has(type)),
  sample: { 'Main.java': 'public class Main { public static void main(String[] args) {} }\n' },

  async plan(project) {
    const { start, choices, machine } = project;
    const tools = [
      await requireTool(['javac'], 'Java', machine),
      await requireTool(['java'], 'Java', machine),
    ] as const;
    const { packagePrefix, mains, publicType } = outlineOf(start);
    const main = mains.find((name) => name === (publicType ?? start.stem)) ?? mains[0];
    const archive = await archiveFlags(tools[1], machine);
    const needed = neededBy(project);
    const jars = project.files.flatMap(({ path }) => (/\.jar$/i.test(path) ? path : []));
    const classPath = ['-cp', ['.', ...jars].join(process.platform === 'win32' ? ';' : ':')];
    const isForJvm = (flag: string): boolean => /^-(?:ea|da|enableassertions|D|X(?!lint|diags|max|D))/.test(flag);
    const flags = choices.flags ?? [];
    const compile = [
      ...['-encoding', 'UTF-8', '-d', '.', ...(jars.length > 0 ? classPath : [])],
      ...(choices.standard ? ['--release', choices.standard] : []),
      ...flags.filter((flag) => !isForJvm(flag)),
      ...needed.map((source) => compiledPathOf(source).replace(/^[-@]/, './$&')),
    ];
    const launch = [...flags.filter(isForJvm), ...classPath, packagePrefix + (main ?? start.stem)];

    async function build(files: readonly ProgramFile[]) {
      const others = files.filter(({ path }) => !JAVA.files.test(path));
      const sources = needed.map((source) => ({ path: compiledPathOf(source), content: Buffer.from(source.text) }));
      const forJvm = [...QUICK_JAVAC, ...archive].map((flag) => `-J${flag}`);
      const argv = [tools[0].path, ...forJvm, PLAIN_CONCATENATION, NO_PROCESSORS, ...compile];
      const run = await runCompiler(machine, argv, [...others, ...sources], environmentOf(tools, machine));
      const asHandedIn = (text: string): string =>
        needed.reduce((said, source) => said.replaceAll(`${compiledPathOf(source)}:`, () => `${source.path}:`), text);
      if (!hasSucceeded(run)) return { problem: reworded(buildProblem(run, argv), asHandedIn) };
      if (main === undefined)
        return { problem: studentsFault('no class has "public static void main(String[] args)"') };
      return { files: run.files };
    }

    return {
      tools: [...tools],
      shown: { build: ['javac', ...compile], run: ['java', ...launch] },
      build,
      argv: (limits) => [tools[1].path, ...jvmFlags(limits), ...archive, '-Dfile.encoding=UTF-8', ...launch],
    };
  },
};
