import { huntClass, huntSubmission } from '../../analysis/hunting/hunt';
import { noSolution, withDefaultAssignment, withSuite, type FuzzSession } from '../../analysis/fuzzing/session';
import { UserError } from '../../errors';
import type { RunOptions } from '../../grading/options';
import { flagsOf } from '../../grading/run-facts';
import { trySolutionFirst } from '../../grading/solution-first';
import { findWork } from '../../grading/student';
import { classHuntText, submissionHuntText } from '../../reports/hunt-text';
import { openSubmission } from '../../submissions/open';
import { colorsFor, EXIT, inform, print, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { shellWord } from '../../text/words';
import { folderFor, printJson, type SearchFlags, searching, printNotes } from './search';

export type HuntFlags = SearchFlags &
  Pick<RunOptions, 'submission' | 'class' | 'layout' | 'roster'> & {
    out: string;
    wide?: boolean;
    json?: boolean;
    /** The names of grade's subcommands. A folder with such a name must be written as `./NAME`. */
    commands: string[];
  };

/** The command that runs the saved cases as they were run here. */
function rerunLine(flags: HuntFlags): string {
  const { commands, out, submission } = flags;
  const whose = { submission, class: flags.class };
  const words = [
    out.startsWith('-') || commands.includes(out) ? `./${out}` : out,
    ...Object.entries(whose).flatMap(([flag, path]) => (path === undefined ? [] : [`--${flag}`, path])),
    ...flagsOf(flags),
    // A separate report folder keeps the rerun from overwriting the class's real marks.
    ...(flags.class === undefined ? [] : ['--allow-all-failing', '--report-dir', `${out.replace(/\/+$/, '')}-reports`]),
  ];
  return visible(`To run them again: grade ${words.map(shellWord).join(' ')}`);
}

function printHunt(hunted: { notes: string[] }, text: string, found: number, flags: HuntFlags): number {
  printNotes(hunted.notes);
  if (flags.json) printJson(hunted);
  else print(found > 0 ? `${text}\n${rerunLine(flags)}` : text);
  return found > 0 ? EXIT.failed : EXIT.passed;
}

async function huntWith({ targets, plan }: FuzzSession, flags: HuntFlags): Promise<number> {
  if (targets.length === 0) throw noSolution(plan!.suite.paths[0]!);
  const own = { folder: folderFor(flags.out, targets, flags), isWide: flags.wide };
  const colors = colorsFor(process.stdout);
  if (plan) await trySolutionFirst(plan);
  if (flags.submission !== undefined) {
    const path = flags.submission;
    const hunted = await searching(targets, flags, (options) =>
      huntSubmission(targets, openSubmission(path), { ...options, ...own, path }),
    );
    return printHunt(hunted, submissionHuntText(hunted, colors), hunted.found.length, flags);
  }
  const { submissions } = await findWork(
    { ...flags, reportDir: flags.out, ...(!plan && { onNote: inform, onWarning: warn }) },
    plan?.suite.secrets ?? [],
  );
  const hunted = await searching(targets, flags, (options) => huntClass(targets, submissions, { ...options, ...own }));
  return printHunt(hunted, classHuntText(hunted, colors), hunted.cases.length, flags);
}

export function huntAction(path: string | undefined, flags: HuntFlags): Promise<number> {
  if ((flags.submission ?? flags.class) === undefined)
    throw new UserError('say whose code to search, with --submission DIR or --class DIR');
  const options = { ...flags, onWarning: warn, onNote: inform, reportDir: flags.out };
  const work = (session: FuzzSession): Promise<number> => huntWith(session, flags);
  return path === undefined
    ? withDefaultAssignment(flags.out, options, work)
    : withSuite({ ...options, paths: [path] }, work);
}
