// The autograder that a teacher uploads to Gradescope.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Zippable, zipSync } from 'fflate';
import { readTeacherFiles } from '../../assignments/custom/teacher-files';
import { UserError } from '../../errors';
import { writeJobFiles } from '../../execution/process/job';
import { isFolder, isWithin } from '../../files/paths';
import { MIB, readBytes } from '../../files/read';
import { temporaryFolder } from '../../files/temporary';
import { writeAtomically } from '../../files/write';
import { openSuite } from '../../grading/plan';
import { type ProgramFile, textFile } from '../../model/program';
import type { Results } from '../../model/results';
import type { Suite } from '../../suite/suite';
import { visible } from '../../text/visible';
import { count, formatMark, listOf, shellWord } from '../../text/words';
import { fromTemplate, inFolder } from '../files';
import { graderFiles } from '../grader-files';
import type { PackOptions } from '../options';
import { needsOf } from '../packages';
import { NOT_YOUR_FAULT, trySuite } from './autograde';

/** As for an upload, whose cases may be read differently from a simulator's. */
const suiteAt = (cases: string, out: string): Suite => openSuite({ paths: [cases], submission: out });

/** The suite's folder and all that it names outside it, in their places below one folder. `cases` is its own place. */
function suiteFiles(suite: Suite, { cases, out }: PackOptions): { files: ProgramFile[]; cases: string } {
  const { paths, folders } = suite.dependencies;
  const all = [...new Set([cases, ...paths].map((path) => resolve(path)))];
  const outermost = all.filter((path) => !all.some((other) => other !== path && isWithin(path, other)));
  let top = dirname(resolve(cases));
  while (top !== dirname(top) && ![...all, ...folders].every((path) => isWithin(dirname(path), top)))
    top = dirname(top);
  const placeOf = (path: string): string => relative(top, path).replaceAll(sep, '/');

  const files = outermost.flatMap((path) =>
    isFolder(path)
      ? inFolder(placeOf(path), readTeacherFiles([path]))
      : { path: placeOf(path), content: readBytes(path, 256 * MIB), executable: true },
  );
  const empty = folders.map((folder) => textFile(`${placeOf(folder)}/`, ''));
  return { files: [...empty, ...files.filter(({ path }) => path !== placeOf(out))], cases: placeOf(cases) };
}

/** Tries the suite as it will be unpacked, so that nothing that it needs is left behind. */
async function tryCopy(copy: ReturnType<typeof suiteFiles>, options: PackOptions): Promise<Results> {
  const folder = temporaryFolder();
  try {
    writeJobFiles(folder.path, copy.files);
    const cases = join(folder.path, copy.cases);
    const outside = suiteAt(cases, options.out).dependencies.paths.find((path) => !isWithin(path, folder.path));
    if (outside !== undefined)
      throw new UserError(`${visible(outside)} is named by its full path, which Gradescope lacks; use a relative one`);
    return await trySuite({ ...options, cases });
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
  const suite = suiteAt(cases, out);
  const { languages, packages } = needsOf(suite, install);
  const copy = suiteFiles(suite, options);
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
    `Upload it under "Configure Autograder", and set the autograder's points to ${formatMark(maxScore)}.`,
    `It installs ${titles.length > 0 ? `the tools for ${listOf(titles, 'and')}` : "no language's tools"}. To add a language or a package, give --install NAME.`,
    ...(late
      ? [`Lateness counts from ${late.due}. Make that the due date in Gradescope, and allow late uploads.`]
      : []),
  ];
}
