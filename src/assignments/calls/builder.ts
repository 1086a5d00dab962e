// Builds a submission with a driver for the suite's calls, in place of its own main program.
import { buildError, needsPerson, reworded } from '../../execution/building';
import { recognise } from '../../execution/languages/recognise';
import { buildProgram } from '../../execution/program';
import { recipeFor } from '../../execution/recipes/recipes';
import { digest } from '../../files/digest';
import { groupBy } from '../../group-by';
import { isInSecondChoice, isMakefile, type Language, languageOf } from '../../languages/table';
import type { LanguageSettings } from '../../model/languages';
import type { BuildProblem, ProgramFile, Purpose } from '../../model/program';
import { isTwin } from '../../submissions/file-kinds';
import { isFromNotebook } from '../../submissions/notebooks';
import type { Settings } from '../../suite/settings';
import { visible } from '../../text/visible';
import type { Builder, RunContext } from '../assignment';
import type { Candidate, Candidates } from '../candidates';
import { overlay, readTeacherFiles } from '../custom/teacher-files';
import { tolerantFlags } from '../missing-parts/build-errors';
import type { Declaration } from '../missing-parts/declarations';
import { buildCalls, type DriverBuild } from './build-calls';
import { type Call, parseCall } from './call';
import { buildsIn, CallsProgram } from './program';
import { definesAny, homesAmong, projectOf, reachedBy, readCode } from './project';
import { Refusals } from './refusals';
import { c, cpp } from './templates/c';
import { go } from './templates/go';
import { java } from './templates/java';
import { javascript, typescript } from './templates/javascript';
import { python } from './templates/python';
import { rust } from './templates/rust';
import type { Driver, Template } from './templates/template';

const TEMPLATES: Record<NonNullable<Language['call']>, Template> = {
  c,
  cpp,
  java,
  javascript,
  python,
  rust,
  go,
  typescript,
};

/** What the compilers say of the driver: an error's row, the quoted source, and the indented rows after it. */
const DRIVERS_ROWS =
  /^(?:(?:In file included| +) from grade_calls\..*|(?:grade_calls\.c.*|.*grade_calls\.(?:rs|go):.*|.*GradeCalls\.java.*\n?.*)(?:\n[ \t].*)*)\n?/gm;

/** The student never wrote the driver, and it may hold a hidden call. */
const withoutDriver = (text: string): string =>
  text.replace(DRIVERS_ROWS, '').replaceAll('grade_own_main', 'main') ||
  'the code does not build together with the calls';

/** The suite's choices for a language, with the driver as the main file. */
function choicesFor(language: Language, driver: Driver, purpose: Purpose, { languages }: Settings): LanguageSettings {
  const { flags, standard } = languages?.[language.name] ?? {};
  const { compile, link } = tolerantFlags(purpose);
  return {
    [language.name]: {
      standard,
      main: driver.main.path,
      flags: language.family === 'c' ? [...(flags ?? []), ...compile, ...link, ...(driver.flags ?? [])] : flags,
    },
  };
}

const cannotBeCalled = (path: string): BuildProblem =>
  needsPerson(`${visible(path)} is in a language in which calls cannot be made`);

/** A program here is a file that defines what the calls name, whether or not it has a `main`. */
async function byHome(
  { list, unrunnable }: Candidates,
  names: ReadonlySet<string>,
  given: ProgramFile[],
): Promise<Candidates> {
  const found: (Candidate & { isEmpty: boolean })[] = [];
  const hasNotebook = ({ files }: Candidate): boolean => files.some(isFromNotebook);
  const isSecondChoice = (each: Candidate): boolean => hasNotebook(each) || isInSecondChoice(each.entryPoint!.main!);
  for (const candidate of list.toSorted((a, b) => Number(hasNotebook(a)) - Number(hasNotebook(b)))) {
    const code = await readCode(candidate.files.filter(({ path }) => !given.some((file) => file.path === path)));
    const untwinned = code.filter(({ source }) => !isTwin(source.path, candidate.files));
    const byChoice = [false, true].map((second) =>
      untwinned.filter(({ source }) => isInSecondChoice(source.path) === second),
    );
    for (const home of byChoice.flatMap((some) => homesAmong(some, names))) {
      found.push({
        ...candidate,
        name: candidate.files.find(({ path }) => path === home.source.path)!.handedInAs,
        entryPoint: { main: home.source.path },
        sources: new Set(reachedBy(home, code).map(({ source }) => digest(source.text.replace(/\s+/g, ' ').trim()))),
        isEmpty: !definesAny(home, names),
      });
    }
  }
  const useful = found.some(({ isEmpty }) => !isEmpty) ? found.filter(({ isEmpty }) => !isEmpty) : found.slice(0, 1);
  const keyOf = ({ name, sources, entryPoint }: Candidate): string => JSON.stringify([name, entryPoint, [...sources]]);
  // A notebook or TypeScript is a last resort, beside a script that defines what the calls name.
  const distinct = [...groupBy(useful, keyOf).values()].map(([first]) => ({
    ...first!,
    isLastResort: isSecondChoice(first!) ? !isSecondChoice(useful[0]!) : first!.isLastResort,
  }));
  const uncallable = list
    .flatMap(({ entryPoint }) => entryPoint?.main ?? [])
    .find((path) => !isMakefile(path) && !languageOf(path)?.call);
  const problem = unrunnable?.problem ?? (uncallable === undefined ? undefined : cannotBeCalled(uncallable));
  return {
    list: distinct.length > 0 ? distinct : list.slice(0, 1),
    hasFavourite:
      new Set(distinct.filter((each) => isSecondChoice(each) === isSecondChoice(useful[0]!)).map(({ name }) => name))
        .size <= 1,
    unrunnable: problem && { problem, isUnlikely: true },
  };
}

/** `plain` chooses the files and checks the rules. `asked` gives the solution's declarations. */
export function callsBuilder(
  plain: Builder,
  settings: Settings,
  runContext: RunContext,
  asked: () => Promise<Declaration[]>,
): Builder {
  const texts = (areHidden: boolean): string[] => [
    ...new Set(settings.calls!.flatMap(({ call, hidden }) => (hidden === areHidden ? call : []))),
  ];
  const names = new Set(settings.calls!.flatMap(({ call }) => call.match(/[\p{L}\p{N}_$]+/gu) ?? []));
  const given = readTeacherFiles(settings.teacher.files ?? []);
  const teacherFiles = given.map(({ path }) => path);
  const parsed = new Map<string, Promise<Call[]>>();

  function callsIn({ grammar }: Language, areHidden: boolean): Promise<Call[]> {
    const key = `${grammar} ${areHidden}`;
    if (!parsed.has(key)) parsed.set(key, Promise.all(texts(areHidden).map((text) => parseCall(text, grammar!))));
    return parsed.get(key)!;
  }

  async function whyNoCode(files: readonly ProgramFile[]): Promise<BuildProblem> {
    const found = await recognise(files, { teacherFiles });
    return 'verdict' in found
      ? found
      : { ...buildError('no source code that can be called was handed in'), cause: 'missing-file' };
  }

  const build: Builder['build'] = async (own, purpose, entryPoint) => {
    const machine = await runContext.machine();
    const files = overlay(own, given);
    const code = await readCode(files, teacherFiles);
    const home =
      code.find(({ source }) => source.path === entryPoint?.main) ??
      homesAmong(
        code.filter(({ source }) => !isInSecondChoice(source.path)),
        names,
      )[0] ??
      homesAmong(code, names)[0];
    if (!home) return whyNoCode(files);
    const project = projectOf(code, names, home, await asked());
    const { language } = project;
    const refusals = new Refusals(project);
    const data = files.filter(({ path }) => !languageOf(path));

    async function buildDriver(calls: readonly Call[]): Promise<DriverBuild> {
      const driver = TEMPLATES[language.call!](project, calls);
      const all = overlay(data, overlay(driver.others, [driver.main]));
      const languages = choicesFor(language, driver, purpose, settings);
      const recipe = await recipeFor(all, { purpose, languages, teacherFiles }, machine);
      return { driver, built: 'verdict' in recipe ? recipe : await buildProgram(recipe, all, machine, teacherFiles) };
    }

    const program = new CallsProgram(async (areHidden) => {
      const outcomes = await buildCalls(await callsIn(language, areHidden), buildDriver, refusals);
      return 'verdict' in outcomes ? reworded(outcomes, withoutDriver) : outcomes;
    }, refusals);
    const first = await program.outcomes(texts(false).length === 0);
    if ('verdict' in first) return first;
    // A warning about the driver is not the student's, and may quote a hidden call.
    const findings = buildsIn(first)[0]?.findings.filter(({ place }) => own.some(({ path }) => path === place?.file));
    return { program, findings: findings ?? [], teacherFiles };
  };

  return {
    ...plain,
    build,
    async candidates(files) {
      const candidates = await plain.candidates!(files);
      return 'list' in candidates ? byHome(candidates, names, given) : candidates;
    },
  };
}
