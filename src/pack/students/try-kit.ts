// Grades the solution with a kit, in a folder far from the suite, and with the suite. The two have to agree.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { kindNamed } from '../../assignments/catalogue';
import { UserError } from '../../errors';
import { writeJobFiles } from '../../execution/process/job';
import { isFolder } from '../../files/paths';
import { innerFolder, type TemporaryFolder } from '../../files/temporary';
import { flagsOf } from '../../grading/run-facts';
import { withoutNoise } from '../../model/marking';
import type { ProgramFile } from '../../model/program';
import type { CaseResult, Results, SubjectResult } from '../../model/results';
import { PACKAGE_ROOT } from '../../package-root';
import { judgeAll } from '../../pipeline/grade';
import { formatScore } from '../../reports/tally';
import { visible, visibleLines } from '../../text/visible';
import { count, formatMark, someOf } from '../../text/words';
import type { PackOptions } from '../options';
import type { CountedCase } from './held-cases';

const MOST_LISTED = 5;

/** The kit does not grade as the suite does. */
export class KitDiffers extends UserError {}

/** Each right answer that the cases have, as a student would hand it in, by a name for it. */
function answersTo(held: readonly CountedCase[], scratch: TemporaryFolder): Map<string, string> {
  const answers = new Map<string, string>();
  for (const { assignment, testCase } of new Map(held.map((each) => [each.assignment, each])).values()) {
    const source = assignment.solution?.source;
    const ours = kindNamed(testCase.assignment)!.rightSubmission;
    if (source && isFolder(source.path)) answers.set(source.path, resolve(source.path));
    else if (source && !answers.has(source.path)) {
      // A lone file has by now the name that students give theirs.
      answers.set(source.path, innerFolder(scratch).path);
      writeJobFiles(answers.get(source.path)!, source.files);
    } else if (!source && ours && existsSync(join(PACKAGE_ROOT, ours)))
      answers.set(`grade's own ${testCase.assignment} solution`, join(PACKAGE_ROOT, ours));
  }
  return answers;
}

function gradeWithKit(kit: string, submission: string, { sandbox, sandboxAllow = [] }: PackOptions): SubjectResult {
  const flags = flagsOf({ sandbox, sandboxAllow: sandboxAllow.map((path) => resolve(path)) });
  const { stdout, stderr, error } = spawnSync(
    process.execPath,
    [join(kit, 'check.js'), submission, '--json', '--no-cache', ...flags],
    {
      cwd: kit,
      env: { ...process.env, NODE_PATH: undefined, GITHUB_ACTIONS: undefined },
      encoding: 'utf8',
      maxBuffer: Infinity,
    },
  );
  if (error) throw error;
  if (stdout === '')
    throw new KitDiffers(`the kit does not run, so it was not written:\n${visibleLines(stderr.trim())}`);
  return (JSON.parse(stdout) as Results).subjects[0]!;
}

const outcomeOf = ({ verdict, score, maxScore }: CaseResult): string =>
  `${verdict}, ${withoutNoise(score)}/${withoutNoise(maxScore)}`;

/** For each case that ended in another way in `second`, by its id: a line that says how. */
function differences(first: SubjectResult, second: SubjectResult): Map<string, string> {
  const byId = new Map(second.cases.map((result) => [result.id, result]));
  const lines = first.cases.flatMap((wanted): [string, string][] => {
    const got = byId.get(wanted.id);
    if (got && outcomeOf(got) === outcomeOf(wanted)) return [];
    const said = got ? `${outcomeOf(got)}${got.message ? ` (${got.message})` : ''}` : 'no result';
    return [[wanted.id, visible(`  ${wanted.id}: with the suite ${outcomeOf(wanted)}; with the kit ${said}`)]];
  });
  return new Map(lines);
}

const costOfRules = ({ adjustments = [] }: SubjectResult): number =>
  adjustments.reduce((sum, { marks }) => sum + marks, 0);

/** Throws unless the two agree. Returns the cases that the suite itself marks differently from run to run. */
async function compare(
  name: string,
  ofKit: SubjectResult,
  gradeWithSuite: (cache: boolean) => Promise<SubjectResult>,
): Promise<string[]> {
  const ofSuite = await gradeWithSuite(true);
  const broken = ofSuite.cases.find(({ verdict }) => verdict === 'broken-case');
  if (broken) throw new UserError(broken.message);
  const differing = differences(ofSuite, ofKit);
  const unsteady = differing.size > 0 ? [...differences(ofSuite, await gradeWithSuite(false)).keys()] : [];
  for (const id of unsteady) differing.delete(id);
  if (differing.size === 0 && costOfRules(ofKit) === costOfRules(ofSuite)) return unsteady;
  const marks = `${formatMark(ofKit.score)} with the kit and ${formatMark(ofSuite.score)} with the suite`;
  const headline = `${visible(name)} gets ${marks}, and ${count(differing.size, 'case differs', 'cases differ')}, so the kit was not written`;
  throw new KitDiffers([headline, ...[...differing.values()].slice(0, MOST_LISTED)].join('\n'));
}

/** Returns a line for each program that was tried. */
export async function tryKit(
  files: readonly ProgramFile[],
  held: readonly CountedCase[],
  scratch: TemporaryFolder,
  options: PackOptions,
): Promise<string[]> {
  const { cases, solution, sandbox, sandboxAllow, onWarning } = options;
  const kit = join(scratch.path, 'kit');
  mkdirSync(kit);
  writeJobFiles(kit, files);
  const answers = solution === undefined ? answersTo(held, scratch) : new Map([[solution, resolve(solution)]]);
  if (answers.size === 0) {
    onWarning('the suite has no solution, so no program has passed with the kit; give --solution PATH to try one');
    answers.set('an empty folder', innerFolder(scratch).path);
  }
  const lines: string[] = [];
  for (const [name, submission] of answers) {
    const run = {
      paths: [cases],
      case: held.map(({ files }) => files.id),
      submission,
      sandbox,
      sandboxAllow,
      onWarning,
    };
    const ofKit = gradeWithKit(kit, submission, options);
    const unsteady = await compare(name, ofKit, async (cache) => (await judgeAll({ ...run, cache })).subjects[0]!);
    const apart = unsteady.length > 0 ? `, but for ${someOf(unsteady)}, whose marks change from run to run` : '';
    lines.push(
      `Tried in another folder: ${name} gets ${formatScore(ofKit)}, as it does from the suite on these cases${apart}.`,
    );
  }
  return lines;
}
