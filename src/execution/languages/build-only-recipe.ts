import { digest } from '../../files/digest';
import type { ProgramFile } from '../../model/program';
import type { Machine } from '../machine';
import type { Recipe } from '../recipe';
import { suitesBuilder } from './builders';
import { jobOf } from './jobs';
import { chooseProgram, MADE_PROGRAM, programsMade, withoutOldBinaries } from './made-program';
import type { RecipeOptions } from './options';
import { asTyped, planFor, recognisedRecipe } from './recognised-recipe';
import { environmentOf } from './toolchain';

/** For a suite with `build` and no `run`: a Java or interpreted program is started by its language, any other as made. */
export async function buildOnlyRecipe(
  buildText: string,
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): Promise<Recipe> {
  const builder = await suitesBuilder(buildText, files, options, machine);
  const found = await planFor(files, options, machine);
  if (!('verdict' in found) && !['c', 'make'].includes(found.project.start.family)) {
    const recipe = recognisedRecipe(found.plan, found.project);
    return {
      ...recipe,
      identity: digest(recipe.identity, builder.identity),
      commands: { ...recipe.commands!, build: buildText },
      async build(sources) {
        const built = await builder.build(sources);
        // The suite's build may have put Java's classes anywhere.
        return 'problem' in built ? built : recipe.build(built.files);
      },
    };
  }
  const environment = environmentOf(builder.tools, machine);
  return {
    identity: digest(builder.identity, options.languages?.make?.main ?? '', ...options.teacherFiles),
    async build(sources) {
      const fresh = withoutOldBinaries(sources);
      const built = await builder.build(fresh);
      if ('problem' in built) return built;
      const program = chooseProgram(programsMade(fresh, built.files), options.languages?.make?.main);
      if ('verdict' in program) return { problem: program };
      const language = 'verdict' in found ? 'other' : found.project.start.language.title;
      const commands = { language, build: buildText, run: asTyped([`./${program.path}`]) };
      return { ...built, files: [...built.files, { ...program, path: MADE_PROGRAM }], commands };
    },
    jobFor(input, limits) {
      const started = { argv: [`./${MADE_PROGRAM}`, ...(input.args ?? [])], environment, stdin: input.bytes };
      return jobOf(started, input, limits, { purpose: options.purpose, machine });
    },
  };
}
