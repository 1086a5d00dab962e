// The autograder that a teacher uploads to Gradescope.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Zippable, zipSync } from 'fflate';
import { filesBesideSuite } from '../../assignments/custom/named-files';
import { readTeacherFile, readTeacherFiles } from '../../assignments/custom/teacher-files';
import { UserError } from '../../errors';
import { writeJobFiles } from '../../execution/process/job';
import { isFolder, isWithin, pathFrom } from '../../files/paths';
import { temporaryFolder } from '../../files/temporary';
import { writeAtomically } from '../../files/write';
import { fingerprintOfCases } from '../../grading/fingerprint';
import { makePlan, openSuite, type Plan } from '../../grading/plan';
import { type ProgramFile, textFile } from '../../model/program';
import type { Results } from '../../model/results';
import { visible } from '../../text/visible';
import { count, formatMark, listOf, shellWord } from '../../text/words';
import { fromTemplate, inFolder, whereCasesAre } from '../files';
import { graderFiles } from '../grader-files';
import type { PackOptions } from '../options';
import { needsOf } from '../packages';
import { NOT_YOUR_FAULT, trySuite } from './autograde';

/** Reads a suite as for an upload, whose cases may be read differently from a simulator's. */
async function withPlan<T>({ cases, sandbox, sandboxAllow }: PackOptions, use: (plan: Plan) => T): Promise<Awaited<T>> {
  const empty = temporaryFolder();
  let plan: Plan | undefined;
  try {
    plan = await makePlan({ paths: [cases], submission: empty.path, sandbox, sandboxAllow });
    return await use(plan);
  } finally {
    await plan?.close();
    empty.remove();
  }
}

/** All that grading reads. Whatever only lies beside it, such as reports or a class, is left behind. */
async function pathsRead({ suite, cases, assignments }: Plan): Promise<string[]> {
  const paths = suite.dependencies.paths;
  for (const [at, files] of cases.entries()) {
    const testCase = suite.load(files);
    if ('fault' in testCase) throw new UserError(testCase.fault);
    const { settings } = testCase;
    const { reads = [] } = (await assignments[at]!.resolve?.(testCase)) ?? {};
    const named = filesBesideSuite(settings).map((name) => join(settings.home!, name));
    paths.push(files.input, files.expected, ...reads, ...named);
  }
  return [...new Set(paths.map((path) => resolve(path)))].filter((path) => existsSync(path));
}

interface Copy {
  /** In their places below one folder. */
  files: ProgramFile[];
  /** The place of the suite's own folder. */
  cases: string;
  fingerprint: string;
  /** For the teacher. */
  origin: string;
}

async function copyOf(plan: Plan): Promise<Copy> {
  const cases = resolve(plan.options.paths[0]!);
  const [paths, folders] = [await pathsRead(plan), [cases, ...plan.suite.dependencies.folders]];
  let top = dirname(cases);
  while (top !== dirname(top) && ![...paths, ...folders].every((path) => isWithin(dirname(path), top)))
    top = dirname(top);
  const placeOf = (path: string): string => pathFrom(top, path);

  const files = [
    ...folders.map((folder) => textFile(`${placeOf(folder)}/`, '')),
    ...paths.flatMap((path) =>
      isFolder(path) ? inFolder(placeOf(path), readTeacherFiles([path])) : readTeacherFile(path, placeOf(path)),
    ),
  ];
  const distinct = [...new Map(files.map((file) => [file.path, file])).values()];
  return {
    files: distinct,
    cases: placeOf(cases),
    fingerprint: fingerprintOfCases(plan),
    origin: whereCasesAre(plan.cases),
  };
}

/** Tries the suite as it will be unpacked, so that nothing that it needs is left behind. */
async function tryCopy(copy: Copy, options: PackOptions): Promise<Results> {
  const folder = temporaryFolder();
  try {
    writeJobFiles(folder.path, copy.files);
    const moved = { ...options, cases: join(folder.path, copy.cases) };
    await withPlan(moved, async (plan) => {
      const outside = (await pathsRead(plan)).find((path) => !isWithin(path, folder.path));
      if (outside !== undefined)
        throw new UserError(
          `${visible(outside)} is named by its full path, which Gradescope lacks; use a relative one`,
        );
      if (fingerprintOfCases(plan) !== copy.fingerprint)
        throw new UserError(`a copy of ${visible(options.cases)} has other cases or settings, so it was not packed`);
    });
    return await trySuite(moved);
  } catch (error) {
    // The teacher has to mend the original.
    if (error instanceof UserError) error.message = error.message.replaceAll(folder.path + sep, '');
    throw error;
  } finally {
    folder.remove();
  }
}

function script(name: string, values: Record<string, string[]>): ProgramFile {
  const text = fromTemplate('gradescope', name, (key) => values[key]!.map(shellWord).join(' '));
  return { ...textFile(name, text), executable: true };
}

/** This Node, if Gradescope's machines may be able to run it. If they cannot, setup.sh downloads the same version. */
const ownNode = (): ProgramFile[] =>
  process.platform === 'linux' && process.arch === 'x64'
    ? [{ path: 'node.gz', content: gzipSync(readFileSync(process.execPath), { level: 1 }) }]
    : [];

function zipOf(files: ProgramFile[]): Uint8Array {
  const entries = files.map(({ path, content, executable }): [string, Zippable[string]] => {
    const mode = path.endsWith('/') ? 0o40755 : executable ? 0o100755 : 0o100644;
    // 3 stands for Unix, without which unzip ignores the mode.
    return [path, [content, { os: 3, attrs: mode * 0x10000, level: path.endsWith('.gz') ? 0 : 6 }]];
  });
  return zipSync(Object.fromEntries(entries));
}

export async function packForGradescope(options: PackOptions): Promise<string[]> {
  const { cases, out, install = [] } = options;
  if (!/\.zip$/i.test(basename(out)))
    throw new UserError(`--out: ${visible(out)} must be a file name that ends in .zip`);
  const { languages, packages } = needsOf(openSuite({ paths: [cases], submission: out }), install);
  const copy = await withPlan(options, copyOf);
  const results = await tryCopy(copy, options);

  const values = { PACKAGES: packages, NODE_VERSION: [process.version], CASES: [copy.cases] };
  const files = [
    script('setup.sh', values),
    script('run_autograder', values),
    textFile('not-graded.json', NOT_YOUR_FAULT),
    ...inFolder('suite', copy.files),
    ...inFolder('grader', graderFiles()),
    ...ownNode(),
  ];
  writeAtomically(out, zipOf(files));

  const { maxScore, cases: judged } = results.subjects[0]!;
  const counted = results.suite.filter((_, at) => judged[at]!.verdict !== 'skipped');
  const hidden = counted.filter((each) => each.hidden).length;
  const titles = languages.filter(({ endings }) => endings.length > 0).map(({ title }) => title);
  const { late } = results.marking ?? {};
  return [
    `Wrote ${out}, with ${count(counted.length, 'case')} (${hidden} hidden). It holds the whole suite, so keep it from students.`,
    copy.origin,
    `Upload it under "Configure Autograder", and set the autograder's points to ${formatMark(maxScore)}.`,
    `It installs ${titles.length > 0 ? `the tools for ${listOf(titles, 'and')}` : "no language's tools"}. To add a language or a package, give --install NAME.`,
    ...(late
      ? [`Lateness counts from ${late.due}. Make that the due date in Gradescope, and allow late uploads.`]
      : []),
  ];
}
