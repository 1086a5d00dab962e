// What the packed run_autograder does inside Gradescope's container.
import { join } from 'node:path';
import { UserError } from '../../errors';
import { temporaryFolder } from '../../files/temporary';
import { writeAtomically } from '../../files/write';
import type { RunOptions } from '../../grading/options';
import { adjust } from '../../marks/adjust';
import { checkMarking } from '../../marks/decisions';
import { parseInstantIn } from '../../marks/instant';
import type { Results, SubjectResult } from '../../model/results';
import { judgeAll } from '../../pipeline/grade';
import { feedbackBody } from '../../reports/feedback';
import { gradescopeJson, notGradedJson } from '../../reports/gradescope';
import { visible } from '../../text/visible';
import { count } from '../../text/words';
import { readTiming } from './metadata';

type Options = Pick<RunOptions, 'sandbox' | 'sandboxAllow' | 'isHosted'> & {
  cases: string;
  onWarning: (message: string) => void;
};

/** An error's own words are for the staff, since they may quote the solution or a hidden case. */
export const NOT_YOUR_FAULT = notGradedJson(
  "The autograder could not finish, by a fault of its own or because it lacks a tool that your code needs. Please tell the course's staff, who can see the details and grade this upload again.",
);

/** Gradescope's total is fixed, so a case that counts for nothing would cost every student its marks. */
async function judgeWhole({ cases, ...options }: Options, submission: string): Promise<Results> {
  // The container has a share of one processor, however many it can see.
  const results = await judgeAll({ ...options, paths: [cases], submission, jobs: 1 });
  const all = results.subjects[0]!.cases;
  const broken = all.filter(({ verdict }) => verdict === 'broken-case');
  if (broken.length > 0) {
    const lines = broken.slice(0, 5).map(({ id, message }) => visible(`  ${id}: ${message}`));
    throw new UserError([`the suite has ${count(broken.length, 'broken case')}:`, ...lines].join('\n'));
  }
  if (all.every(({ verdict }) => verdict === 'skipped'))
    throw new UserError(visible(`no case is for a student's upload: ${all[0]?.message}`));
  checkMarking(results.marking ?? {});
  // The folder that was packed is the whole assignment, even if a suite.json above it gives marks to others.
  return { ...results, isPartial: undefined };
}

/** Grades an empty upload, which tries the solution and the checkers first. Throws `UserError` if the suite is at fault. */
export async function trySuite(options: Options): Promise<Results> {
  const empty = temporaryFolder();
  return judgeWhole(options, empty.path).finally(empty.remove);
}

function withLateness(results: Results, file: string, warn: Options['onWarning']): SubjectResult {
  const subject = results.subjects[0]!;
  const late = results.marking?.late;
  if (!late) return subject;
  const { handIn, decisions, due } = readTiming(file);
  if (due !== undefined && Math.abs(due - parseInstantIn(late.due, late.zone)!) >= 60_000)
    warn(`lateness counts from ${late.due}, as in suite.json, but Gradescope shows ${new Date(due).toISOString()}`);
  const marked = adjust(results, new Map([[subject.name, decisions]]), new Map([[subject.name, handIn]]));
  // A rubric's marks are given in Gradescope, which adds them to ours.
  return { ...marked.results.subjects[0]!, unmarked: undefined };
}

/** Writes the results below `root`. If it throws, those that run_autograder has put there stand. */
export async function autograde(options: Options, root: string): Promise<void> {
  const results = await judgeWhole(options, join(root, 'submission'));
  const subject = results.subjects[0]!;
  const write = (json: string): void => writeAtomically(join(root, 'results', 'results.json'), json);
  if (subject.ungraded === undefined)
    return write(
      gradescopeJson(results, withLateness(results, join(root, 'submission_metadata.json'), options.onWarning)),
    );
  options.onWarning(`the upload was not graded: ${subject.ungraded}`);
  write(
    notGradedJson(
      `${feedbackBody(results, { ...subject, adjustments: undefined })}\n\nIf you can put that right, upload again. If not, tell the course's staff.`,
    ),
  );
}
