import { version } from '../../../package.json';
import { UserError } from '../../errors';
import { digest } from '../../files/digest';
import type { Settings } from '../../suite/settings';
import type { TestCase } from '../../suite/test-case';
import type { Machine } from '../../execution/machine';
import { Command } from '../../execution/process/command';
import type { Job } from '../../execution/process/job';
import type { ProgramFile } from '../../model/program';
import { digestFiles } from '../../execution/run-store';
import { commandRecipe } from './command-recipe';
import { Compiler } from '../../execution/compiler';
import { oldDragonRecipe } from '../../assignments/dragon/build/old-recipe';
import { DRAGON_INCLUDES } from '../../assignments/dragon/build/recipe';
import { globalViolations } from '../../syntax/rules/globals';
import { includeViolations } from '../../syntax/rules/includes';
import type { Built, Problem, Recipe } from './recipe';

const MOST_VIOLATIONS_SHOWN = 20;

function ruleProblem(violations: string[]): Problem {
  const detail = violations.slice(0, MOST_VIOLATIONS_SHOWN).join('\n');
  return { verdict: 'rule-violation', message: violations[0]!, detail, isRepeatable: true };
}

/** A recipe with a suite's source rules. */
export class Assignment {
  readonly recipe: Recipe;
  private readonly includes?: Record<string, string[]>;
  /** Present when global variables are banned. */
  private readonly symbolCompiler?: Compiler;
  private readonly identity: string;
  private readonly jobs = new WeakMap<TestCase, Job>();

  constructor(
    { build, run, sourceRules }: Pick<Settings, 'build' | 'run' | 'sourceRules'>,
    private readonly machine: Machine,
  ) {
    if (build !== undefined && run === undefined) throw new UserError('suite.json has "build", so it needs "run" too');
    this.recipe =
      run === undefined
        ? oldDragonRecipe(machine)
        : commandRecipe(build === undefined ? undefined : new Command(build), new Command(run), machine);
    const { includes = this.recipe.includes, noGlobals } = sourceRules;
    this.includes = includes === true ? DRAGON_INCLUDES : ((includes || undefined) as Record<string, string[]>);
    if (noGlobals) this.symbolCompiler = Compiler.require('the rule noGlobals');
    this.identity = digest(version, machine.identity, this.recipe.identity, this.symbolCompiler?.identify() ?? '');
  }

  /** The cache key of the program that these sources make. */
  keyOf(sources: ProgramFile[]): string {
    return digest(this.identity, digestFiles(sources));
  }

  /** A case's job is the same for every student. Throws `InputError` for a broken case. */
  jobFor(testCase: TestCase): Job {
    if (!this.jobs.has(testCase)) this.jobs.set(testCase, this.recipe.jobFor(testCase));
    return this.jobs.get(testCase)!;
  }

  checkIncludes(sources: ProgramFile[]): Problem | undefined {
    const violations = this.includes ? includeViolations(sources, this.includes) : [];
    return violations.length > 0 ? ruleProblem(violations) : undefined;
  }

  async build(sources: ProgramFile[]): Promise<Built> {
    const { cache } = this.machine;
    const [cached] = cache.read<Built>(this.keyOf(sources), 'build');
    if (cached) return cached;
    const built = await this.buildAndCheck(sources);
    if ('files' in built || built.problem.isRepeatable) cache.add(this.keyOf(sources), 'build', built);
    return built;
  }

  private async buildAndCheck(sources: ProgramFile[]): Promise<Built> {
    const built = await this.recipe.build(sources, this.machine);
    if ('problem' in built || !this.symbolCompiler) return built;
    const found = await globalViolations(sources, this.recipe, this.symbolCompiler, this.machine);
    if (!Array.isArray(found)) return { problem: found };
    return found.length > 0 ? { problem: ruleProblem(found) } : built;
  }
}

/** The assignment for each folder's settings. Folders that agree on it share one, and so one build. */
export class Assignments {
  private readonly known = new Map<string, Assignment>();

  /** `exec` takes the place of every suite's `run`. */
  constructor(
    private readonly machine: Machine,
    private readonly exec?: string,
  ) {}

  forSettings({ build, run, sourceRules }: Settings): Assignment {
    const wanted = { build, run: this.exec ?? run, sourceRules };
    const key = JSON.stringify(wanted);
    if (!this.known.has(key)) this.known.set(key, new Assignment(wanted, this.machine));
    return this.known.get(key)!;
  }

  /** Nothing for a log or another program's case, unless there is a command to run it with. */
  forCase(testCase: TestCase): Assignment | undefined {
    const hasCommand = (this.exec ?? testCase.settings.run ?? testCase.settings.build) !== undefined;
    return hasCommand || testCase.kind === 'dragon' ? this.forSettings(testCase.settings) : undefined;
  }
}
