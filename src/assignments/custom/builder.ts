import { posix } from 'node:path';
import { buildProgram } from '../../execution/program';
import { checkCommands, mainsToTry, recipeFor } from '../../execution/recipes/recipes';
import type { EntryPoint } from '../../execution/recipes/steps';
import type { ProgramFile, Purpose } from '../../model/program';
import { isBuildFile, isSource } from '../../submissions/file-kinds';
import type { SuiteNeeds } from '../../submissions/mentions';
import { likeliestOf, namedFileSets, type Projects, projectsIn } from '../../submissions/select';
import type { Listing, SubmittedFile } from '../../submissions/submission';
import type { Settings } from '../../suite/settings';
import type { Builder, RunContext } from '../assignment';
import { openRules } from '../rules';
import { filesImportedBy, withoutInstalled } from './candidates/asked-names';
import { candidatesAmong } from './candidates/list';
import { textOf } from './candidates/named-paths';
import type { SuiteFacts } from './candidates/programs';
import { DataPlaces } from './candidates/teachers-data';
import { withoutStrays } from './candidates/second-choices';
import { filesBesideSuite, filesNamedIn, misnamedFile, unreachableFile } from './named-files';
import { settingsOfSolution, withoutOwnTests } from './own-tests';
import { filesForLanguageOf, overlay, readTeacherFiles } from './teacher-files';

const asFiles = (texts: Settings['buildFiles'] = {}): ProgramFile[] =>
  Object.entries(texts).map(([path, text]) => ({ path, content: Buffer.from(text) }));

/**
 * Builds by the suite's commands or else by the files' language, with the teacher's files laid over them. With
 * `isForTests`, a framework will start the code, so a student's own main files are no programs to choose between.
 */
export async function openBuilder(settings: Settings, runContext: RunContext, isForTests = false): Promise<Builder> {
  const { build, run, submit, languages } = settings;
  const commands = [build ?? [], run ?? []].flat();
  const machine = await runContext.machine();
  await checkCommands({ build, run }, machine);
  const lent = settings.junit === undefined ? [] : settingsOfSolution(settings.teacher);
  const teacherFiles = [readTeacherFiles(settings.teacher.files ?? []), asFiles(settings.buildFiles)].reduce(
    overlay,
    lent,
  );
  const allGiven = overlay(teacherFiles, asFiles(settings.runFiles));
  const namedByCases = filesNamedIn(settings.caseCommands ?? []);
  const outputs = [...settings.entries.values()]
    .flatMap(({ entry }) => Object.keys(entry.writes ?? {}))
    .map((name) => posix.normalize(name));
  const provided = teacherFiles.map(({ path }) => path);
  const teachersSources = allGiven.filter(({ path }) => isSource(path));
  const needs: SuiteNeeds = {
    mentions: commands,
    provided,
    teachersCode: teachersSources.flatMap((file) => [file.path, textOf(file)]),
    // A build file has conventions of its own, as Maven's for src/.
    hasDriver: teachersSources.length > 0 && !teachersSources.some(({ path }) => isBuildFile(path)),
    hasNoBuild: run !== undefined && build === undefined,
  };
  const checkRules = await openRules(settings, { allowedGlobals: [] });

  async function projectsOf(files: SubmittedFile[]): Promise<Projects> {
    if (submit) return namedFileSets(files, submit, needs);
    const projects = await projectsIn(files, needs);
    if ('kind' in projects || (settings.junit === undefined && !isForTests)) return projects;
    // A folder that holds only copies of the course's files is no other version of the work.
    const names = new Set(provided.map((path) => posix.basename(path)));
    const hasWork = ({ files }: Listing) =>
      files.some(({ path }) => isSource(path) && !names.has(posix.basename(path)));
    return Promise.all(
      projects
        .filter((each, at) => at === 0 || hasWork(each))
        .map(async (each) => ({
          ...each,
          ...(await withoutOwnTests(each, allGiven, commands, settings.teacher)),
        })),
    );
  }

  /** A student's files with the teacher's laid over them, and the options to build them with. */
  function assemble(own: readonly ProgramFile[], purpose: Purpose, entryPoint?: EntryPoint) {
    const places = new DataPlaces(own, entryPoint?.workingFolder, outputs);
    const laid = places.spread(overlay(filesForLanguageOf(own, settings.teacher), teacherFiles));
    const options = {
      ...entryPoint,
      purpose,
      build,
      run,
      languages,
      namedByCases,
      teacherFiles: laid.map(({ path }) => path),
    };
    return { files: overlay(own, laid), options, places };
  }

  const isStudents = (name: string): boolean =>
    isSource(name) && !allGiven.some(({ path }) => path === name) && !filesBesideSuite(settings).includes(name);
  const facts: SuiteFacts = {
    teacherFiles: allGiven,
    commands,
    hasBuild: build !== undefined,
    required: filesNamedIn(commands).filter(isStudents),
    imported: filesImportedBy(teachersSources, settings.teacher),
    async mainsOf(own) {
      if (isForTests) return [];
      const { files, options } = assemble(own, 'grade');
      return mainsToTry(files, options, machine);
    },
  };

  return {
    select: async (files) => likeliestOf(await projectsOf(files)),
    async candidates(files) {
      const projects = await projectsOf(files);
      if ('kind' in projects) return projects;
      const imported = await withoutInstalled(facts.imported, machine, settings.teacher);
      return candidatesAmong(projects, { ...facts, imported }, submit !== undefined);
    },
    checkRules(files, entryPoint) {
      const own = files.filter(({ path }) => !provided.includes(path));
      return checkRules(withoutStrays(own, [entryPoint?.main ?? '', ...provided, ...facts.required]));
    },
    async build(own, purpose, entryPoint) {
      const { files, options, places } = assemble(own, purpose, entryPoint);
      const misnamed = (buildSaid?: string) =>
        runContext.isClass ? undefined : misnamedFile(settings, files, options.teacherFiles, buildSaid);
      const lacking = unreachableFile(settings, files) ?? misnamed();
      if (lacking) return lacking;
      const recipe = await recipeFor(files, options, machine);
      const built = 'verdict' in recipe ? recipe : await buildProgram(recipe, files, machine, options.teacherFiles);
      if ('verdict' in built) return misnamed(built.detail) ?? built;
      return { ...built, program: places.around(built.program), teacherFiles: options.teacherFiles };
    },
  };
}
