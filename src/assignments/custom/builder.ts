import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { checkCommands, recipeFor } from '../../execution/languages/recipes';
import { buildProgram } from '../../execution/program';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { selectNamedFiles, selectProject } from '../../submissions/select';
import type { Settings } from '../../suite/settings';
import { quote } from '../../text/visible';
import type { Assignment, Workshop } from '../assignment';
import { DEFAULT_KIND } from '../catalogue';
import { openRules } from '../rules';
import { filesForLanguageOf, overlay, readTeacherFiles } from './teacher-files';

/** The part of an assignment that turns what someone hands in into a program. */
export type Builder = Pick<Assignment, 'select' | 'checkRules' | 'build'>;

/** The names with an ending that some commands read, as against those that they write. */
export function filesNamedIn(commands: readonly string[]): string[] {
  const read = commands.join(' ').replace(/(?:>|\s-o)\s*\S+/g, ' ');
  return [...new Set(read.match(/(?<=^|[\s<'"])[\w.][\w./-]*\.[a-z]\w*(?=$|[\s;|&)'"])/gi))].map((name) =>
    posix.normalize(name),
  );
}

/** A file beside suite.json is not in the sandbox. If a command needs one, the fault may well be the suite's. */
function unreachableFile(
  { home }: Settings,
  commands: string[],
  files: readonly ProgramFile[],
): BuildProblem | undefined {
  if (home === undefined) return undefined;
  const isLacking = (name: string): boolean => !files.some(({ path }) => path === name);
  const name = filesNamedIn(commands).find((each) => isLacking(each) && existsSync(join(home, each)));
  if (name === undefined) return undefined;
  const message =
    `the suite's command names ${quote(name)}, which is beside suite.json but not in this submission. ` +
    'If it is the teacher\'s, put it in the folder that "files" names; if students hand it in, name it under "submit"';
  return { verdict: 'not-graded', message, detail: message, isRepeatable: true };
}

/** Builds by the suite's commands or else by the files' language, with the teacher's files laid over them. */
export async function openBuilder(settings: Settings, workshop: Workshop): Promise<Builder> {
  const { build, run, submit, languages } = settings;
  const commands = [build ?? [], run ?? []].flat();
  const machine = await workshop.machine();
  await checkCommands({ build, run }, machine);
  const teacherFiles = overlay(
    readTeacherFiles(settings.teacher.files ?? []),
    Object.entries(settings.buildFiles ?? {}).map(([path, text]) => ({ path, content: Buffer.from(text) })),
  );
  const namedByCases = filesNamedIn(settings.caseCommands ?? []);
  const provided = teacherFiles.map(({ path }) => path);
  const defaultIncludes = settings.rules.includes === true ? DEFAULT_KIND.includes : undefined;
  const checkRules = await openRules(settings, { defaultIncludes, allowedGlobals: [] });

  return {
    select: async (files) =>
      submit
        ? selectNamedFiles(files, submit)
        : selectProject(files, {
            mentions: commands,
            provided,
            hasNoBuild: (run !== undefined && build === undefined) || undefined,
          }),
    checkRules: (files) => checkRules(files.filter(({ path }) => !provided.includes(path))),
    async build(own, purpose) {
      const laid = overlay(filesForLanguageOf(own, settings.teacher), teacherFiles);
      const files = overlay(own, laid);
      const options = { purpose, build, run, languages, namedByCases, teacherFiles: laid.map(({ path }) => path) };
      const recipe = unreachableFile(settings, commands, files) ?? (await recipeFor(files, options, machine));
      const built = 'verdict' in recipe ? recipe : await buildProgram(recipe, files, machine);
      return 'verdict' in built ? built : { ...built, teacherFiles: options.teacherFiles };
    },
  };
}
