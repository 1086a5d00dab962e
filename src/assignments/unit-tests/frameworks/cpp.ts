// GoogleTest and Catch2. Their own code and their header are compiled once, and linked with each student's.
import { writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { buildProblem, hasSucceeded, linesSaidBy, runCompiler } from '../../../execution/building';
import { readSourceFiles } from '../../../execution/languages/adapters';
import { includedNames } from '../../../execution/languages/c';
import { reachedFrom, type SourceFile } from '../../../execution/languages/source';
import { stampOf } from '../../../execution/process/programs';
import type { Built } from '../../../execution/recipe';
import { digestFiles } from '../../../execution/run-store';
import {
  compileOurOwn,
  CPP,
  fastLinkFlags,
  precompiledNames,
  precompileHeader,
  requireCompiler,
} from '../../../execution/toolchain/compiler';
import { PURPOSE_FLAGS } from '../../../execution/toolchain/sanitisers';
import { environmentOf } from '../../../execution/toolchain/tools';
import { isHeader, languageNamed, languageOf } from '../../../languages/table';
import type { BuildProblem, ProgramFile } from '../../../model/program';
import { oncePer } from '../../../once-per';
import { notInstalled, runnerFolder, type TestProject, type Toolkit, type ToolkitContext } from './framework';

export const GOOGLETEST_TEST = /^\s*(?:TYPED_)?TEST(?:_[FP])?\s*\(/m;
export const CATCH2_TEST = /^\s*(?:\w*TEST_CASE\w*|SCENARIO)\s*\(/m;

interface Library {
  title: string;
  runner: string;
  /** The headers that may bring it in, the newest first, and what each is linked with. */
  forms: { header: string; libraries: string[]; onlyIf?: RegExp; debian: string }[];
}

export const GOOGLETEST: Library = {
  title: 'GoogleTest',
  runner: 'googletest.cpp',
  forms: [
    { header: 'gmock/gmock.h', libraries: ['-lgmock', '-lgtest'], onlyIf: /gmock\//, debian: 'libgmock-dev' },
    { header: 'gtest/gtest.h', libraries: ['-lgtest'], onlyIf: /^(?![^]*gmock\/)/, debian: 'libgtest-dev' },
  ],
};

export const CATCH2: Library = {
  title: 'Catch2',
  runner: 'catch2.cpp',
  forms: [
    { header: 'catch2/catch_all.hpp', libraries: ['-lCatch2'], debian: 'catch2' },
    { header: 'catch2/catch.hpp', libraries: [], debian: 'catch2' },
  ],
};

const HEADER = 'framework.hpp';
const PROGRAM = 'grade-tests';
/** Would compile all of Catch2 again for each student. */
const CATCH_MAIN = /^[ \t]*#[ \t]*define[ \t]+CATCH_CONFIG_(?:MAIN|RUNNER)\b/m;
/** Any of Catch2's headers, in either version's spelling. Ours is there already. */
const CATCH_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*\/)?(?:catch\.hpp|catch2\/[\w/]+\.hpp)[">]/gm;

const isCatchItself = ({ path }: ProgramFile): boolean => posix.basename(path) === 'catch.hpp';
const declaresTests = ({ code }: SourceFile): boolean => GOOGLETEST_TEST.test(code) || CATCH2_TEST.test(code);

/** The files that a project's tests name, and then the others, which may define what they only declare. */
function unitsFor(tests: SourceFile[], sources: SourceFile[]): [likely: SourceFile[], others: SourceFile[]] {
  const usable = sources.filter((source) => tests.includes(source) || !source.isTeachers || !declaresTests(source));
  const reached = [...new Set(tests.flatMap((test) => reachedFrom(test, usable)))];
  const isUnit = (source: SourceFile): boolean =>
    !isHeader(source.path) && !reached.some((user) => includedNames(user).has(source.name));
  const others = usable.filter((source) => !reached.includes(source) && !declaresTests(source));
  return [reached.filter(isUnit), others.filter(isUnit)];
}

export async function openNative(library: Library, { machine, languages, given }: ToolkitContext): Promise<Toolkit> {
  const { tool, flags: variableFlags } = await requireCompiler(CPP, machine);
  const environment = environmentOf([tool], machine);
  const { standard = CPP.standard, flags: suiteFlags = [] } = languages['c++'] ?? {};
  const isForLinker = (flag: string): boolean => /^-[lL]./.test(flag);
  const allFlags = [...variableFlags, ...suiteFlags];
  const flags = [`-std=${standard}`, '-pthread', ...allFlags.filter((flag) => !isForLinker(flag))];
  const ownCopy = library === CATCH2 ? given.find(isCatchItself) : undefined;

  async function findInstalled(): Promise<{ text: string; libraries: string[]; stamp: string }> {
    if (ownCopy) return { text: String(ownCopy.content), libraries: [], stamp: digestFiles([ownCopy]) };
    const code = given.flatMap(({ path, content }) => (languageOf(path) ? String(content) : [])).join();
    const forms = library.forms.filter(({ onlyIf }) => onlyIf?.test(code) ?? true);
    for (const { header, libraries } of forms) {
      const probe = { path: 'probe.cpp', content: Buffer.from(`#include <${header}>\n`) };
      const run = await runCompiler(machine, [tool.path, ...flags, '-M', probe.path], [probe], environment);
      const found = String(run.stdout)
        .split(/\s+/)
        .find((path) => path.endsWith(header));
      if (hasSucceeded(run) && found) return { text: String(probe.content), libraries, stamp: stampOf(found) };
    }
    throw notInstalled(library.title, forms[0]!.debian, 'give its folders as -I and -L flags under "languages"');
  }
  const { text, libraries, stamp } = await findInstalled();

  const identity = JSON.stringify([tool.stamp, allFlags, standard, stamp]);
  const made = [HEADER, ...precompiledNames(HEADER), 'runner.o'];
  const folder = await runnerFolder(
    machine,
    { sources: [library.runner, 'events.hpp'], made, identity },
    async (into) => {
      writeFileSync(join(into, HEADER), text);
      await compileOurOwn({ tool, flags }, ['-w', '-c', library.runner, '-o', 'runner.o'], into);
      await precompileHeader({ tool, flags }, HEADER, into);
    },
  );

  /** A project's objects are kept while its test files are built apart. */
  const compilerOf = oncePer(async ({ files: all, teacherFiles, purpose }: TestProject) => {
    const files = all.filter((file) => !isCatchItself(file));
    const sources = await readSourceFiles(
      files.filter(({ path }) => languageOf(path)?.family === 'c'),
      teacherFiles,
    );
    const usesFramework = (source: SourceFile): boolean =>
      declaresTests(source) || source.text.search(CATCH_INCLUDE) >= 0;
    const prepared = files.map((file) => {
      const source = sources.find(({ path }) => path === file.path);
      const content = source && usesFramework(source) && source.text.replace(CATCH_MAIN, '').replace(CATCH_INCLUDE, '');
      return typeof content === 'string' ? { ...file, content: Buffer.from(content) } : file;
    });
    const folders = new Set(['.', ...sources.map((source) => source.folder)]);
    const searched = [...folders].flatMap((each) => ['-idirafter', each, '-iquote', each]);
    const extra = PURPOSE_FLAGS[purpose];

    const objectOf = oncePer(async (unit: SourceFile): Promise<ProgramFile | BuildProblem> => {
      const number = sources.indexOf(unit);
      const isTest = unit.isTeachers && (declaresTests(unit) || reachedFrom(unit, sources).some(usesFramework));
      const inC = [
        '-x',
        'c',
        `-std=${languages.c?.standard ?? languageNamed('c')!.standard}`,
        ...(languages.c?.flags ?? []),
      ];
      // Optimising a test's macros takes longer than all the rest.
      const own = isTest || usesFramework(unit) ? ['-include', join(folder, HEADER)] : ['-O2'];
      // The runner has the only main function. With -Dmain, the compiler would not use the precompiled header.
      const renaming = { path: 'grade-main.h', content: Buffer.from(`#define main main_${number}_\n`) };
      const options = [
        ...own,
        ...(unit.language === CPP ? flags : inC),
        ...extra,
        ...searched,
        '-include',
        renaming.path,
      ];
      const object = `grade-${number}.o`;
      const argv = [tool.path, ...options, '-c', unit.argument, '-o', object];
      const run = await runCompiler(machine, argv, [...prepared, renaming], environment);
      return hasSucceeded(run) ? run.files.find(({ path }) => path === object)! : buildProblem(run, argv);
    });
    return { sources, objectOf, extra };
  });

  async function build(project: TestProject, testFiles: readonly string[]): Promise<Built> {
    const { sources, objectOf, extra } = await compilerOf(project);
    const tests = sources.filter(({ path }) => testFiles.includes(path));
    const [likely, others] = unitsFor(tests, sources);

    /** A file that does not compile is left out, as it may be no part of what these tests call. */
    async function link(units: SourceFile[]): Promise<Built> {
      const compiled = await Promise.all(units.map(objectOf));
      const objects = compiled.filter((each) => 'path' in each);
      const problems = compiled.filter((each) => 'verdict' in each);
      if (tests.some((test) => 'verdict' in compiled[units.indexOf(test)]!)) return { problem: problems[0]! };
      const inputs = [
        join(folder, 'runner.o'),
        ...objects.map(({ path }) => path),
        ...allFlags.filter(isForLinker),
        ...libraries,
      ];
      const argv = [tool.path, ...flags, ...extra, ...(await fastLinkFlags(machine)), ...inputs, '-o', PROGRAM];
      const run = await runCompiler(machine, argv, objects, environment);
      if (hasSucceeded(run)) return { files: [...project.files, ...run.files.filter(({ path }) => path === PROGRAM)] };
      const problem = buildProblem(run, argv);
      const reason = /(?:undefined reference to|multiple definition of) .+?'/.exec(linesSaidBy(run).join('\n'))?.[0];
      return { problem: problems[0] ?? (reason ? { ...problem, message: reason, detail: reason } : problem) };
    }
    const built = await link([...new Set([...tests, ...likely])]);
    return 'problem' in built && others.length > 0 ? link([...new Set([...tests, ...likely, ...others])]) : built;
  }

  return {
    tools: [tool],
    identity: JSON.stringify([identity, languages.c]),
    files: given.filter((file) => !isCatchItself(file)),
    build,
    argv: () => [`./${PROGRAM}`],
  };
}
