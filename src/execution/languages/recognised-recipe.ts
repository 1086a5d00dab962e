import { UserError } from '../../errors';
import { digest } from '../../files/digest';
import { toUtf8 } from '../../files/encoding';
import type { BuildProblem, Limits, ProgramFile } from '../../model/program';
import { visible, visibleLines } from '../../text/visible';
import { shellWord } from '../../text/words';
import { BUILD_LIMITS, hasSucceeded, linesSaidBy, runBuild } from '../building';
import type { Machine } from '../machine';
import type { Recipe } from '../recipe';
import { joinEnvironments } from './environment';
import { jobOf } from './jobs';
import type { Language, Plan, Project } from './language';
import { MAKE } from './make';
import { stopIfLibraryIsMissing } from './missing-tools';
import { oncePerMachine } from './once';
import type { RecipeOptions } from './options';
import { recognise } from './recognise';
import { withoutJvmNotices } from './runtimes';
import { Source } from './source';
import { languageOf } from './table';
import { environmentOf } from './toolchain';

export async function planFor(
  files: readonly ProgramFile[],
  { purpose, teacherFiles, languages = {}, namedByCases }: RecipeOptions,
  machine: Machine,
): Promise<{ plan: Plan; project: Project } | BuildProblem> {
  const found = recognise(files, teacherFiles, languages, namedByCases);
  if ('verdict' in found) return found;
  const { language } = found.start;
  const project = { ...found, files, teacherFiles, choices: languages[language.name] ?? {}, purpose, machine };
  return { plan: await language.plan(project), project };
}

async function trySample(language: Language, { choices, machine }: Project): Promise<void> {
  const files = Object.entries(language.sample).map(([path, text]) => ({ path, content: Buffer.from(text) }));
  const start = new Source(files[0]!, language);
  // A flag may name a file or a target that only a real submission has.
  const flags = choices.flags?.filter((flag, at, all) => /^-/.test(flag) && /^-/.test(all[at + 1] ?? '-'));
  const project = { start, sources: [start], files, teacherFiles: [], purpose: 'grade' as const, machine };
  const plan = await language.plan({ ...project, choices: { standard: choices.standard, flags } });
  const built = (await plan.build?.(files)) ?? { files };
  const environment = environmentOf(plan.tools, machine);
  const said = 'problem' in built ? built.problem.detail : await failureOf(plan.argv(BUILD_LIMITS), built.files);
  if (said === undefined) return;
  throw new UserError(
    `not even an empty program in ${language.title} works with ${visible(plan.tools[0]!.path)}:\n${visibleLines(said)}\n` +
      `Mend its installation, or the settings for "${language.name}" under "languages" in suite.json.`,
  );

  async function failureOf(argv: string[], program: ProgramFile[]): Promise<string | undefined> {
    const run = await runBuild(machine, argv, program, environment);
    return hasSucceeded(run) ? undefined : linesSaidBy(run).slice(0, 5).join('\n') || 'it gave no reason';
  }
}

/** Before a failure is put down to a student, a program that is surely right is tried the same way. */
export function stopUnlessSampleWorks(project: Project): Promise<void> {
  const { language } = project.start;
  const key = `sample ${language.name} ${JSON.stringify(project.choices)}`;
  return oncePerMachine(project.machine, key, () => trySample(language, project));
}

/** Source files as Windows saves them, in a form that the tools here can read. */
function asSavedOnLinux(file: ProgramFile): ProgramFile {
  const language = languageOf(file.path);
  if (!language) return file;
  const content = toUtf8(file.content);
  if (language !== MAKE) return { ...file, content };
  return { ...file, content: Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') };
}

export async function buildByPlan(plan: Plan, project: Project, handedIn: readonly ProgramFile[]) {
  const files = handedIn.map(asSavedOnLinux);
  const built = (await plan.build?.(files)) ?? { files };
  const isInDoubt = 'problem' in built ? built.problem.verdict === 'build-error' : !!project.choices.flags;
  if (isInDoubt && project.purpose === 'grade') await stopUnlessSampleWorks(project);
  return built;
}

export function identityOfPlan(plan: Plan, { start, choices, teacherFiles }: Project): string {
  return JSON.stringify([plan.shown, plan.tools.map(({ stamp }) => stamp), start.path, choices, teacherFiles]);
}

export const asTyped = (words: string[]): string => words.map(shellWord).join(' ');

/** For a submission that the suite gives no commands for. */
export function recognisedRecipe(plan: Plan, project: Project): Recipe {
  const { start, sources, machine } = project;
  const { build, run } = plan.shown;
  // A Python file in a folder may import one from the top, as it can under an editor.
  const environment = joinEnvironments(
    environmentOf(plan.tools, machine),
    start.folder === '.' ? undefined : { PYTHONPATH: '.' },
  );
  return {
    identity: digest(identityOfPlan(plan, project)),
    commands: { language: start.language.title, ...(build && { build: asTyped(build) }), run: asTyped(run) },
    build: (files) => buildByPlan(plan, project, files),
    jobFor(input, limits: Limits) {
      const argv = [...plan.argv(limits), ...(input.args ?? [])];
      return jobOf({ argv, environment, stdin: input.bytes }, input, limits, project);
    },
    review(ran) {
      stopIfLibraryIsMissing(ran, (library) => sources.some(({ text }) => text.includes(library.split('.so')[0]!)));
      return { ...ran, stderr: withoutJvmNotices(ran.stderr) };
    },
  };
}
