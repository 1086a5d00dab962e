// Which jobs may be forked from a Python that has already started. Starting is most of a small program's time.
import { basename } from 'node:path';
import type { Machine } from '../machine';
import { isPlainAsked } from '../plain';
import type { Job } from '../process/job';
import { libraryToPreload } from './preloads';
import { ignoreUserError } from './tools';

/** With these, start-up may load code that is a student's, or that must run afresh for each case. */
const LOADS_CODE = ['PYTHONPATH', 'PYTHONHOME', 'LD_PRELOAD'];

function canBeForked({ argv, env = {}, partner, workingFolder, warnsBeforeKill }: Job): boolean {
  // Arguments mostly differ from case to case, and a server has only those that it was started with.
  const [command = '', script = '', ...args] = argv;
  const startsOwnScript = /^python[\d.]*$/.test(basename(command)) && /^(?![-/]|.*\.\.\/).*\.py3?$/.test(script);
  const isUsual = args.length === 0 && !partner && !warnsBeforeKill && workingFolder === undefined;
  return startsOwnScript && isUsual && !LOADS_CODE.some((name) => name in env);
}

export async function withForkServer(job: Job, machine: Machine): Promise<Job> {
  if (isPlainAsked() || !machine.isSandboxed || !canBeForked(job)) return job;
  const forkServer = await machine.once('fork server', () =>
    libraryToPreload('fork-server.c', machine).catch(ignoreUserError),
  );
  return { ...job, forkServer };
}
