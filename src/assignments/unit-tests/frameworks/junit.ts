import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { readSourceFiles } from '../../../execution/languages/adapters';
import { compileJava, isForJvm, outlineOf, withoutTwins } from '../../../execution/languages/java';
import { reachedFrom, type SourceFile } from '../../../execution/languages/source';
import { stampOf } from '../../../execution/process/programs';
import type { Built } from '../../../execution/recipe';
import { digestFiles } from '../../../execution/run-store';
import { compileOurOwn } from '../../../execution/toolchain/compiler';
import { quickStartFlags } from '../../../execution/toolchain/jdk';
import { jvmFlags } from '../../../execution/toolchain/runtimes';
import { requireTools } from '../../../execution/toolchain/tools';
import { languageNamed } from '../../../languages/table';
import type { BuildProblem, ProgramFile } from '../../../model/program';
import { notInstalled, runnerFolder, type TestProject, type Toolkit, type ToolkitContext } from './framework';

const INSTALLED = '/usr/share/java';
/** The file that tells the runner the classes of each test file. */
const INDEX = 'grade-classes.txt';

/** `proof` is a folder that only the library's jar has. `jars` are as Debian names them. */
const LIBRARIES = [
  {
    title: 'JUnit 5',
    usedIn: /\borg\.junit\.jupiter\b/,
    proof: 'org/junit/platform/launcher/',
    debian: 'junit5',
    jars: [
      ...['api', 'engine', 'params'].map((part) => `junit-jupiter-${part}`),
      ...['commons', 'engine', 'launcher'].map((part) => `junit-platform-${part}`),
      ...['opentest4j', 'apiguardian-api', 'univocity-parsers'],
    ],
  },
  {
    title: 'JUnit 4',
    usedIn: /\borg\.junit\.(?!jupiter|platform)|\bjunit\.framework\b/,
    proof: 'org/junit/runners/',
    debian: 'junit4',
    jars: ['junit4', 'hamcrest'],
  },
  {
    title: 'Hamcrest',
    usedIn: /\borg\.hamcrest\b/,
    proof: 'org/hamcrest/',
    debian: 'libhamcrest-java',
    jars: ['hamcrest'],
  },
  {
    title: 'AssertJ',
    usedIn: /\borg\.assertj\b/,
    proof: 'org/assertj/core/',
    debian: 'libassertj-core-java',
    jars: ['assertj-core', 'byte-buddy'],
  },
];
export const JUNIT_PACKAGES = LIBRARIES.map(({ debian }) => debian);
const VINTAGE = { ...LIBRARIES[0]!, proof: 'org/junit/vintage/', jars: ['junit-vintage-engine'] };

const isJar = ({ path }: ProgramFile): boolean => /\.jar$/i.test(path);

/** The machine's jars for the libraries that the tests use, and that the teacher's own jars lack. */
function installedJars(used: typeof LIBRARIES, ownJars: readonly ProgramFile[]): string[] {
  const lacking = used.filter(({ proof }) => !ownJars.some(({ content }) => content.includes(proof)));
  return lacking.flatMap(({ title, debian, jars }) => {
    const paths = jars.map((name) => join(INSTALLED, `${name}.jar`));
    if (!existsSync(paths[0]!)) throw notInstalled(title, debian, 'put its jar among the tests');
    return paths.filter((path) => existsSync(path));
  });
}

/** javac names what it cannot find only some lines below the error. */
function namingSymbol(problem: BuildProblem): BuildProblem {
  const [, symbol, place] =
    /^\s+symbol:\s+(.+)(?:\n\s+location:.*?(?:class|type|interface) (\S+))?/m.exec(problem.detail) ?? [];
  const missing = `cannot find the ${symbol}${place ? ` in ${place}` : ''}`;
  return symbol ? { ...problem, message: problem.message.replace('cannot find symbol', () => missing) } : problem;
}

export async function openJunit({ machine, languages, given }: ToolkitContext): Promise<Toolkit> {
  const tools = await requireTools(languageNamed('java')!, machine);
  const [javac, java] = [tools[0]!, tools[1]!];
  const { flags = [], standard } = languages.java ?? {};
  const code = given.flatMap(({ path, content }) => (path.endsWith('.java') ? String(content) : [])).join();
  const used = LIBRARIES.filter(({ usedIn }) => usedIn.test(code));
  const [usesFive, usesFour] = LIBRARIES.map((library) => used.includes(library));
  const ownJars = given.filter(isJar);
  const more = usesFive ? (usesFour ? [VINTAGE] : []) : LIBRARIES.slice(1, 2);
  const installed = [...new Set(installedJars([...used, ...more], ownJars))];
  const jarsIn = (folder: string): string[] => [...ownJars.map((_, at) => join(folder, `${at}.jar`)), ...installed];

  const runner = usesFive ? 'GradeJUnit5' : 'GradeJUnit4';
  const sources = ['GradeEvents.java', `${runner}.java`];
  const identity = JSON.stringify([javac.stamp, installed.map(stampOf), digestFiles(ownJars)]);
  const folder = await runnerFolder(machine, { sources, made: [`${runner}.class`], identity }, (into) => {
    ownJars.forEach(({ content }, at) => writeFileSync(jarsIn(into)[at]!, content));
    const options = [
      '-J-XX:TieredStopAtLevel=1',
      '-XDstringConcat=inline',
      '-proc:none',
      '-cp',
      jarsIn(into).join(delimiter),
    ];
    return compileOurOwn({ tool: javac, flags: options }, sources, into);
  });
  const quickStart = await quickStartFlags(java, machine);

  async function build({ files, teacherFiles }: TestProject, testFiles: readonly string[]): Promise<Built> {
    const all = await readSourceFiles(
      files.filter(({ path }) => path.endsWith('.java')),
      teacherFiles,
    );
    const rankOf = (source: SourceFile): number =>
      source.isTeachers
        ? 0
        : 2 * source.path.split('/').length + Number(!outlineOf(source).types.includes(source.stem));
    const distinct = withoutTwins(all.sort((a, b) => rankOf(a) - rankOf(b)));
    const tests = all.filter(({ path }) => testFiles.includes(path));
    const needed = [...new Set(tests.flatMap((test) => reachedFrom(test, distinct)))];
    const options = ['-cp', jarsIn(folder).join(delimiter), ...(standard ? ['--release', standard] : [])];
    const built = await compileJava(
      needed,
      files,
      [...options, ...flags.filter((flag) => !isForJvm(flag))],
      tools,
      machine,
    );
    if ('problem' in built) return { problem: namingSymbol(built.problem) };
    const index = tests.flatMap((test) =>
      outlineOf(test).types.map((type) => `${outlineOf(test).packagePrefix}${type} ${test.path}`),
    );
    return { files: [...built.files, { path: INDEX, content: Buffer.from(index.join('\n')) }] };
  }

  // The working folder comes last, so that no class of a student's stands in for one of JUnit's.
  const classPath = [folder, ...jarsIn(folder), '.'].join(delimiter);
  const options = [...quickStart, '-Dfile.encoding=UTF-8', '-ea', ...flags.filter(isForJvm), '-cp', classPath];
  return {
    tools,
    identity: JSON.stringify([identity, runner, flags, standard]),
    files: given.filter((file) => !isJar(file)),
    build,
    argv: (limits) => [java.path, ...jvmFlags(limits), ...options, runner, INDEX],
  };
}
