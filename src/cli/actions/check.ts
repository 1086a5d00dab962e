// What a kit's check.js does. This copy of grade lies in the kit, beside the cases.
import { join } from 'node:path';
import { pathFrom } from '../../files/paths';
import { MIB, readText } from '../../files/read';
import type { Results } from '../../model/results';
import { PACKAGE_ROOT } from '../../package-root';
import { inform, print } from '../../text/console';
import { announce } from './announce';
import { type GradeFlags, judgeAloud } from './grade';
import { conclude } from './publish';

export type CheckFlags = Omit<GradeFlags, 'reportDir'>;

const inKit = (name: string): string => pathFrom('.', join(PACKAGE_ROOT, '..', name)) || '.';

/** It writes no reports. They quote the code, and a teacher may well try the solution in the kit's own folder. */
export async function checkAction(submission: string, flags: CheckFlags): Promise<number> {
  const marks = readText(join(PACKAGE_ROOT, 'marks.txt'), MIB).trim();
  async function check(): Promise<Results> {
    const judged = await judgeAloud([inKit('cases')], { ...flags, submission, isOwnWork: true });
    const results = { ...judged, invocation: { ...judged.invocation!, kit: inKit('check.js') } };
    await announce(results, flags);
    (flags.json ? inform : print)(marks);
    return results;
  }
  if (!flags.watch) return conclude(await check());
  return (await import('./watch')).watchSubmission(submission, PACKAGE_ROOT, check);
}
