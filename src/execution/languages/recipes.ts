import { digest } from '../../files/digest';
import type { BuildProblem, ProgramFile } from '../../model/program';
import { digestNative } from '../compiler';
import type { Machine } from '../machine';
import type { Recipe } from '../recipe';
import { buildOnlyRecipe } from './build-only-recipe';
import { commandRecipe } from './command-recipe';
import type { RecipeOptions } from './options';
import { planFor, recognisedRecipe } from './recognised-recipe';
import { suiteCommand } from './suite-command';

export type { RecipeOptions };

/** Throws `UserError` when one of the suite's commands needs a tool that jobs cannot start. */
export async function checkCommands({ build, run }: Pick<RecipeOptions, 'build' | 'run'>, machine: Machine) {
  for (const text of [build, run]) if (text !== undefined) await suiteCommand(text, machine);
}

async function chooseRecipe(files: readonly ProgramFile[], options: RecipeOptions, machine: Machine) {
  if (options.run !== undefined) return commandRecipe(options.run, files, options, machine);
  if (options.build !== undefined) return buildOnlyRecipe(options.build, files, options, machine);
  const found = await planFor(files, options, machine);
  return 'verdict' in found ? found : recognisedRecipe(found.plan, found.project);
}

/** How some files are built and started: by the suite's commands, or else by their language. */
export async function recipeFor(
  files: readonly ProgramFile[],
  options: RecipeOptions,
  machine: Machine,
): Promise<Recipe | BuildProblem> {
  const recipe = await chooseRecipe(files, options, machine);
  if ('verdict' in recipe) return recipe;
  const preloads = digestNative('preload');
  const { identity, buildIdentity = identity } = recipe;
  return {
    ...recipe,
    identity: digest(identity, options.purpose, preloads),
    buildIdentity: digest(buildIdentity, options.purpose),
  };
}
