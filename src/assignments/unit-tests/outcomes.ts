// From a runner's events to the run of one test.
import { fileNamed, lineOf, placeIn, WORKING_FOLDER } from '../../execution/toolchain/source-lines';
import type { BuildProblem, Limits, ProgramFile, Run, TestOutcome } from '../../model/program';
import type { TestFault } from '../../model/unit-tests';
import { shorten } from '../../text/visible';
import type { TestEvent } from './events';
import type { TestProject } from './frameworks/framework';

const NOTHING = Buffer.alloc(0);
const LONGEST_STATEMENT_LINES = 8;
const TEMPORARY_PATH = new RegExp(`(?:file://)?(?:/[^/\\s'"(]+){0,20}${WORKING_FOLDER}`, 'g');

export const runWith = (unitTest: TestOutcome, more?: Partial<Run>): Run => ({
  ending: 'exit',
  code: 0,
  stdout: NOTHING,
  stderr: NOTHING,
  files: [],
  ...more,
  unitTest,
});

/** An assertion often spans a few lines. */
function statementAt(file: ProgramFile, line: number): string {
  let text = lineOf(file, line).trim();
  const isOpen = (): boolean => text.split('(').length > text.split(')').length;
  for (let more = 1; more < LONGEST_STATEMENT_LINES && isOpen(); more++) text += ` ${lineOf(file, line + more).trim()}`;
  return shorten(isOpen() ? lineOf(file, line).trim() : text, 400);
}

/** Lines are quoted only from the files that the run had, so a made-up frame cannot show a hidden test. */
export function faultIn({ message = '', frames = '' }: TestEvent, { files, teacherFiles }: TestProject): TestFault {
  const places = frames.split('\n').flatMap((frame) => {
    const [, path, line] = /^(.+):(\d+)$/.exec(frame) ?? [];
    const file = path === undefined ? undefined : fileNamed(path, files);
    if (!file) return [];
    const place = placeIn(file, Number(line));
    return teacherFiles.includes(file.path) ? { ...place, source: statementAt(file, place.line) } : place;
  });
  const testLine = places.find(({ file }) => teacherFiles.includes(file));
  return {
    // Temporary paths and addresses would differ from run to run.
    message: message.replace(TEMPORARY_PATH, '').replace(/ at 0x[\da-f]{6,}/g, ''),
    testLine,
    ownLine: places[0] === testLine ? undefined : places[0],
  };
}

function outcomeOf(end: TestEvent, project: TestProject): TestOutcome {
  const { status = 'error', score, points } = end;
  if (status === 'skip') return { status };
  // As in Gradescope, a score that the test has set stands even if the test then fails.
  const isScored = score !== undefined && Number(points) > 0;
  const credit = isScored ? Math.min(1, Math.max(0, Number(score) / Number(points) || 0)) : undefined;
  if (status === 'pass') return { status, credit: credit ?? 1 };
  const fault = faultIn(end, project);
  // An assertion or a panic in the student's own code is no verdict of the test's.
  return { status: fault.ownLine ? 'error' : status, ...fault, credit };
}

/** A test that finished is held to its own limits, which are lower than those of its batch. */
export function finishedRun(start: TestEvent, end: TestEvent, project: TestProject, limits: Limits): Run {
  const used = { stdout: start.printed, cpuSeconds: Number(end.seconds) };
  const ending = used.cpuSeconds > limits.cpuSeconds ? 'cpu' : used.stdout.length > limits.outputBytes && 'output';
  return ending
    ? runWith({ status: 'unfinished', hasStarted: true }, { ...used, ending })
    : runWith(outcomeOf(end, project), used);
}

/** The compiler quotes a file's lines, so little of what it said is kept when the file holds hidden tests too. */
export function unbuiltRun(problem: BuildProblem, isMixed: boolean): Run {
  return runWith({ status: 'unbuilt', problem: isMixed ? { ...problem, detail: problem.message } : problem });
}
