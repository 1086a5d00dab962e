// What a program asks of the machine and may not find there: a package, a shared library or a locale. A need counts only
// if the program's own files have it and a trial shows that the machine lacks it. That student then gets no mark.
import { posix } from 'node:path';
import { installedBy, isPythonOfNotebook } from '../languages/notebook';
import { LANGUAGES, type Language, languageOf } from '../languages/table';
import type { BuildProblem, ProgramFile, Run } from '../model/program';
import { quote, visible } from '../text/visible';
import { needsPerson } from './building';
import type { Machine } from './machine';
import type { Job } from './process/job';
import type { Environment } from './toolchain/environment';
import { type Locales, localesFor } from './toolchain/locales';

/** Runs a command where the program runs, among its built files. */
export type Trial = (argv: string[]) => Promise<Run>;

const LIST_LIBRARIES = ['find', '.', '-type', 'f', '-perm', '-u+x', '-exec', 'ldd', '{}', '+'];
const UNLOADABLE = /^\s+(\S+) => not found$|: (\S+): version `\S+' not found/m;

const notebooksAmong = (files: readonly ProgramFile[]): string[] =>
  files.flatMap(({ content }) => (isPythonOfNotebook(content.toString('latin1', 0, 100)) ? content.toString() : []));

/** The packages of a language that a submission may count on: the well-known ones, and those that it declares. */
export function packagesOf({ packages }: Language, files: readonly ProgramFile[]): string[] {
  const declared = files
    .filter(({ path }) => posix.basename(path) === packages?.declaredIn)
    .flatMap(({ content }) => content.toString('utf8', 0, 65536).match(/[A-Za-z_][\w-]*/g) ?? []);
  return [...(packages?.wellKnown ?? []), ...declared, ...notebooksAmong(files).flatMap(installedBy)];
}

async function isImported(name: string, language: Language, files: readonly ProgramFile[]): Promise<boolean> {
  const own = files.filter(({ path }) => languageOf(path) === language);
  for (const source of await (await import('./languages/adapters')).readSourceFiles(own)) {
    await source.parse();
    for (const {
      index,
      0: { length },
    } of source.code.matchAll(/\b(?:import|from|require)\b.*/g)) {
      if (
        source.codeAndStrings
          .slice(index, index + length)
          .split(/[^\w-]+/)
          .includes(name)
      )
        return true;
    }
  }
  return false;
}

/** Whether an interpreter can import a package, where `trial` runs. Undefined if the trial was cut short. */
export async function canImport(name: string, { packages }: Language, interpreter: string, trial: Trial) {
  const args = packages!.check.slice(1).map((word) => word.replace('{name}', name));
  const { ending, code } = await trial([interpreter, ...args]);
  return ending === 'exit' ? code === 0 : undefined;
}

export class Needs {
  private locales?: Promise<Locales>;
  private readonly tried = new Map<string, Promise<Run>>();

  constructor(
    private readonly files: readonly ProgramFile[],
    private readonly machine: Machine,
  ) {}

  /** The variables with which a job finds what could be made for it. */
  async environment(): Promise<Environment | undefined> {
    return (await (this.locales ??= localesFor(this.files, this.machine))).environment;
  }

  /** Why a run may have failed through no fault of its own. What it printed only says which needs are worth a trial. */
  async obstacleTo(run: Run, job: Job, trial: Trial): Promise<string | undefined> {
    const hasFailed = run.ending === 'signal' || (run.ending === 'exit' && run.code !== 0);
    const said = hasFailed ? run.stderr.toString('latin1') : '';
    const once: Trial = (argv) => {
      const key = argv.join(' ');
      if (!this.tried.has(key)) this.tried.set(key, trial(argv));
      return this.tried.get(key)!;
    };
    const { unmade, unknown } = await (this.locales ??= localesFor(this.files, this.machine));
    const locale = unmade[0] ?? (/locale/i.test(said) ? unknown[0] : undefined);
    if (locale !== undefined)
      return `it asks for the locale ${quote(locale)}, which this machine lacks${unmade.length > 0 ? '; install the package "locales" and grade again' : ''}`;
    if (said === '') return undefined;
    const mayAwait = /^SyntaxError: '(?:await|async \w+)' outside (?:async )?function/m.test(said);
    if (mayAwait && notebooksAmong(this.files).some((python) => /\b(?:await|async)\b/.test(python)))
      return 'its notebook awaits outside a function, which only Jupyter can run';
    return (await this.missingPackage(said, job, once)) ?? (said.includes('.so') ? missingLibrary(once) : undefined);
  }

  private async missingPackage(said: string, job: Job, trial: Trial): Promise<string | undefined> {
    for (const language of LANGUAGES.filter(({ packages }) => packages)) {
      const [tool] = language.packages!.check;
      const named = packagesOf(language, this.files).filter((name) => new RegExp(`'_?${name}['./]`).test(said));
      for (const name of named) {
        if (!(await isImported(name, language, this.files))) continue;
        const interpreter = posix.basename(job.argv[0]!).startsWith(tool!) ? job.argv[0]! : tool!;
        if ((await canImport(name, language, interpreter, trial)) === false)
          return `it imports ${name}, which this machine lacks; install it for the ${tool} on the PATH and grade again, or forbid it under "rules"`;
      }
    }
    return undefined;
  }
}

/** For a build that failed for lack of a package, which the student's own machine would have downloaded. */
export const lacksPackage = (name: string, { detail }: BuildProblem): BuildProblem =>
  needsPerson(`it uses the package ${visible(name)}, and builds cannot download packages`, detail);

/** Asks the loader itself about each built program. */
async function missingLibrary(trial: Trial): Promise<string | undefined> {
  const { stdout, stderr } = await trial(LIST_LIBRARIES);
  const [, missing, tooOld] = UNLOADABLE.exec(`${stdout.toString()}\n${stderr.toString()}`) ?? [];
  if ((missing ?? tooOld) === undefined) return undefined;
  return (
    `its program needs ${missing === undefined ? 'a newer ' : ''}${visible(missing ?? tooOld!)}, which this machine lacks or programs cannot see; ` +
    'to provide it, put its folder in LD_LIBRARY_PATH and show that with --sandbox-allow DIR'
  );
}
