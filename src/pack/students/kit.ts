// `grade pack --for students`.
import { posix } from 'node:path';
import { isRunnerSetting } from '../../assignments/custom/own-tests';
import { UserError } from '../../errors';
import { innerFolder, temporaryFolder } from '../../files/temporary';
import { makePlan, openSuite } from '../../grading/plan';
import { type ProgramFile, textFile } from '../../model/program';
import { isCode, isHeader } from '../../submissions/file-kinds';
import { visible } from '../../text/visible';
import { count, shellWord, someOf } from '../../text/words';
import { fromTemplate, inFolder, whereCasesAre } from '../files';
import { studentsGraderFiles } from '../grader-files';
import type { PackOptions } from '../options';
import { needsOf } from '../packages';
import type { Shown } from './course-files';
import { describeMarks, divideCases, type Division, isBesideHidden } from './held-cases';
import { checkKitFolder, writeKitFolder } from './kit-folder';
import { packSuite } from './packed-suite';
import { KitDiffers, tryKit } from './try-kit';

const MOST_NAMED = 12;

/** Students commit the kit. Their own rules would have git ignore `*.out` and `dist/`, and change line ends. */
const KEPT_BY_GIT = [textFile('.gitignore', '!*\n'), textFile('.gitattributes', '* -text\n')];

const template = (path: string, values: Record<string, string> = {}): ProgramFile =>
  textFile(
    path,
    fromTemplate('kit', posix.basename(path), (key) => values[key]!),
  );

function refuseEmpty({ held, withheld }: Division, warn: PackOptions['onWarning']): void {
  const beside = withheld.filter((each) => isBesideHidden(each) && !each.testCase.settings.hidden);
  const files = visible(someOf([...new Set(beside.map((each) => each.files.input))]));
  const mixed = `the kit leaves out ${files}, with ${count(beside.length, 'visible test')}, as hidden tests are in the same file`;
  if (beside.length > 0) warn(mixed);
  if (held.length > 0) return;
  const reason = withheld.length > 0 ? 'none of its cases may be shown' : 'none of its cases is for a submission';
  throw new UserError(`there is nothing to give students from this suite: ${reason}`);
}

/** The kit takes no file from the solution's own place, but a checker or a test may have a copy. */
function refuseCopiedSolution({ held }: Division, shown: readonly Shown[], warn: PackOptions['onWarning']): void {
  const plain = ({ content }: ProgramFile): string => String(content).replace(/\s+/g, '');
  const places = new Map(
    shown.flatMap(({ place, files }) => files.map((file) => [plain(file), posix.join(place, file.path)])),
  );
  const isAnswer = (file: ProgramFile): boolean => isCode(file) && !isHeader(file.path) && !isRunnerSetting(file.path);
  for (const source of new Set(held.flatMap(({ assignment }) => assignment.solution?.source ?? []))) {
    const code = source.files.filter(isAnswer).map(plain).filter(Boolean);
    const copies = code.flatMap((text) => places.get(text) ?? []);
    const said = `the visible cases need ${visible(someOf(copies))}, which is the same as code in ${visible(source.path)}`;
    if (copies.length > 0 && copies.length === code.length)
      throw new UserError(`${said}, so a kit would give the answer away; hide those cases, or judge them without it`);
    if (copies.length > 0) warn(`${said}; check that students may read it`);
  }
}

const namesOf = (place: string, paths: readonly string[], most = MOST_NAMED): string =>
  someOf(
    paths.map((path) => posix.join(place, path)),
    most,
  );

/** A file that no visible test names is left out, which is the likely cause when a kit differs. */
function withAdvice(error: unknown, shown: readonly Shown[]): unknown {
  const lacking = shown
    .filter(({ leftOut }) => leftOut.length > 0)
    .map(({ place, leftOut }) => namesOf(place, leftOut));
  if (!(error instanceof KitDiffers) || lacking.length === 0) return error;
  const advice = 'If a visible case needs one, write its name in that test or case.';
  return new UserError(`${error.message}\nThe kit leaves out ${visible(lacking.join('; '))}. ${advice}`);
}

export async function packForStudents(given: PackOptions): Promise<string[]> {
  const warned = new Set<string>();
  // The suite is read more than once, which would repeat each of its warnings.
  function onWarning(message: string): void {
    if (!warned.has(message)) given.onWarning(message);
    warned.add(message);
  }
  const options = { ...given, onWarning };
  const { cases, out, sandbox, sandboxAllow, solution } = options;
  checkKitFolder(out, [cases, solution ?? []].flat());

  const scratch = temporaryFolder();
  // The suite is read as it is for a student's work.
  const plan = await makePlan({
    paths: [cases],
    submission: innerFolder(scratch).path,
    sandbox,
    sandboxAllow,
    onWarning,
  });
  try {
    checkKitFolder(out, plan.suite.secrets);
    const division = divideCases(plan);
    refuseEmpty(division, onWarning);
    const { files: caseFiles, shown } = await packSuite(plan.suite, division, plan.runContext);
    refuseCopiedSolution(division, shown, onWarning);
    const marks = describeMarks(division);
    const files = [
      template('check.js'),
      template('README.md', { MARKS: marks }),
      template('.github/workflows/check.yml', { PACKAGES: needsOf(openSuite(plan.options), []).packages.join(' ') }),
      ...inFolder('cases', [...KEPT_BY_GIT, ...caseFiles]),
      ...inFolder('grade-kit', [...KEPT_BY_GIT, textFile('marks.txt', `${marks}\n`), ...studentsGraderFiles()]),
    ];
    const tried = await tryKit(files, division.held, scratch, options).catch((error: unknown) => {
      throw withAdvice(error, shown);
    });
    const others = writeKitFolder(out, files);
    if (others.length > 0)
      onWarning(
        `${visible(`${out} also holds ${someOf(others)}`)}, which grade did not write; check that students may have it`,
      );
    return [
      `Wrote ${out}. ${marks}`,
      whereCasesAre(division.held.map(({ files }) => files)),
      ...shown
        .filter(({ files }) => files.length > 0)
        .map(
          ({ role, place, files }) =>
            `Students will see ${role}: ${namesOf(
              `cases/${place}`,
              files.map(({ path }) => path),
              Infinity,
            )}`,
        ),
      ...tried,
      `Students run: node ${shellWord(posix.join(out, 'check.js'))} MY_CODE`,
    ];
  } finally {
    await plan.close();
    scratch.remove();
  }
}
