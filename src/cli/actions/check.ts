// What a kit's check.js does. This copy of grade lies in the kit, beside the cases.
import { join, relative, sep } from 'node:path';
import { MIB, readText } from '../../files/read';
import type { Results } from '../../model/results';
import { PACKAGE_ROOT } from '../../package-root';
import { KeptSources } from '../../reports/kept-sources';
import { inform, print } from '../../text/console';
import { announce } from './announce';
import { type GradeFlags, judgeAloud } from './grade';
import { conclude, publish, type Published } from './publish';

export type CheckFlags = Omit<GradeFlags, 'reportDir'> & { reportDir?: string };

const inKit = (name: string): string => relative('.', join(PACKAGE_ROOT, '..', name)).replaceAll(sep, '/') || '.';

/** Reports are written only on request. They quote the code, and a teacher may try the solution in the kit's folder. */
async function checkOnce(flags: CheckFlags): Promise<Published> {
  const { reportDir } = flags;
  async function judge(sources?: KeptSources): Promise<Results> {
    const results = await judgeAloud([inKit('cases')], flags, sources);
    return { ...results, invocation: { ...results.invocation!, kit: inKit('check.js') } };
  }
  if (reportDir !== undefined) {
    const sources = new KeptSources([]);
    const run = { isClass: false, judge: () => judge(sources), sources };
    return publish({ ...flags, reportDir }, run).finally(() => sources.close());
  }
  const results = await judge();
  await announce(results, flags);
  return { results, exitCode: conclude(results) };
}

export async function checkAction(submission: string, given: CheckFlags): Promise<number> {
  const flags = { ...given, submission, isOwnWork: true };
  const marks = readText(join(PACKAGE_ROOT, 'marks.txt'), MIB).trim();
  async function check(): Promise<Published> {
    const published = await checkOnce(flags);
    (flags.json ? inform : print)(marks);
    return published;
  }
  if (!flags.watch) return (await check()).exitCode;
  const { watchSubmission } = await import('./watch');
  return watchSubmission(submission, flags.reportDir ?? PACKAGE_ROOT, async () => (await check()).results);
}
