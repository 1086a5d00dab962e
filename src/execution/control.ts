// Control runs, which decide whose fault a failure is. What a student's program prints is never evidence against the
// machine or the suite: before either is blamed, a program that is known to be right is tried in the same way.
import { UserError } from '../errors';
import { MIB } from '../files/read';
import { isMakefile, type Language, languageOf } from '../languages/table';
import type { LanguageChoices } from '../model/languages';
import { type BuildProblem, type ProgramFile, type Run, textFile } from '../model/program';
import { visible, visibleLines } from '../text/visible';
import { BUILD_LIMITS, hasSucceeded, linesSaidBy, needsPerson, runBuild } from './building';
import type { Machine } from './machine';
import { JobError } from './process/job';
import { IS_WINDOWS } from './process/programs';
import { environmentOf } from './toolchain/tools';

/** The room that every case is promised for the files that it writes. */
export const CASE_SCRATCH_MIB = 64;
const WRITE_ALL_ALLOWED = ['sh', '-c', `head -c ${CASE_SCRATCH_MIB * MIB} /dev/zero >room && rm room`];

async function buildAndRunSample(language: Language, choices: LanguageChoices, machine: Machine): Promise<void> {
  const files = Object.entries(language.sample).map(([path, text]) => textFile(path, text));
  const sources = await (await import('./languages/adapters')).readSourceFiles(files.slice(0, 1));
  const main = sources[0]!;
  const sample = { main, sources, files, teacherFiles: [], purpose: 'grade' as const, choices, machine };
  const commands = await main.adapter.commandsFor(sample);

  async function whyRunFails(program: ProgramFile[]): Promise<string | undefined> {
    const run = await runBuild(machine, commands.argv(BUILD_LIMITS), program, environmentOf(commands.tools, machine));
    return hasSucceeded(run) ? undefined : linesSaidBy(run).slice(0, 5).join('\n') || 'it gave no reason';
  }
  const built = (await commands.build?.(files)) ?? { files };
  const said = 'problem' in built ? built.problem.detail : await whyRunFails(built.files);
  if (said === undefined) return;
  throw new UserError(
    `not even an empty program in ${language.title} works with ${visible(commands.tools[0]!.path)}:\n${visibleLines(said)}\n` +
      `Mend its installation, or the settings for "${language.name}" under "languages" in suite.json.`,
  );
}

/** Builds and runs a language's sample with the suite's settings for it. Throws `UserError` if that fails. */
export function trySample(language: Language, { standard, flags }: LanguageChoices, machine: Machine): Promise<void> {
  // A flag may name a file or a target that only a real submission has.
  const choices = {
    standard,
    flags: flags?.filter((flag, at, all) => /^-/.test(flag) && /^-/.test(all[at + 1] ?? '-')),
  };
  return machine.once(`sample ${language.name} ${JSON.stringify(choices)}`, () =>
    buildAndRunSample(language, choices, machine),
  );
}

/**
 * A submission with none of the student's code, for the suite's own commands. The teacher's files stay. The first file of
 * each language that has a `main` becomes that language's sample, and the others keep only their names.
 */
export function withSamples(files: readonly ProgramFile[], teacherFiles: readonly string[]): ProgramFile[] {
  const started = new Set<Language | undefined>();
  return files.map((file) => {
    if (teacherFiles.includes(file.path)) return file;
    const language = languageOf(file.path);
    const isMain =
      language &&
      !isMakefile(file.path) &&
      !started.has(language) &&
      /\bmain\s*\(/.test(file.content.toString('latin1'));
    if (isMain) started.add(language);
    return { ...textFile(file.path, isMain ? Object.values(language.sample)[0]! : ''), executable: file.executable };
  });
}

/**
 * Checks a fault of the suite that a student's run seems to show, by looking for it in a control run. Throws `UserError`
 * if it is there too. Returns the fault if the control failed in another way, and so could not rule it out.
 */
export async function suspectSuite(
  run: Run,
  faultIn: (run: Run) => string | undefined,
  runControl: () => Promise<Run | undefined>,
): Promise<string | undefined> {
  const suspected = faultIn(run);
  if (suspected === undefined) return undefined;
  const control = await runControl();
  const confirmed = control && faultIn(control);
  if (confirmed !== undefined) throw new UserError(confirmed);
  return control && hasSucceeded(control) ? undefined : suspected;
}

/** The problem of a student whose job could not be carried out. Throws the error again if a plain job cannot be either. */
export async function problemOfJob(error: unknown, machine: Machine): Promise<BuildProblem> {
  if (!(error instanceof JobError)) throw error;
  const files = [textFile('sample', 'sample')];
  machine.stage(files).remove();
  if (!hasSucceeded(await runBuild(machine, IS_WINDOWS ? [process.execPath, '-v'] : WRITE_ALL_ALLOWED, files)))
    throw error;
  return { ...needsPerson(visible(error.message)), isRepeatable: false };
}
