import type { Input, Limits, Purpose } from '../../model/program';
import type { Machine } from '../machine';
import type { Job } from '../process/job';
import { type Environment, joinEnvironments } from './environment';
import { nodeEnvironment } from './runtimes';
import { watchedJob } from './sanitisers';
import { seedEnvironment } from './seeding';

/** The order of a Python set would otherwise differ from run to run, and a mark with it. */
const PYTHON_SETTINGS = { PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1' };

/** What every run of a program has, whoever wrote its command. */
export async function jobOf(
  started: { argv: string[]; environment: Environment } & Pick<Job, 'stdin' | 'files'>,
  input: Input,
  limits: Limits,
  { purpose, machine }: { purpose: Purpose; machine: Machine },
): Promise<Job> {
  const { argv, stdin, files = [] } = started;
  const { collect, partner, isAside, seed } = input;
  const env = joinEnvironments(
    started.environment,
    PYTHON_SETTINGS,
    nodeEnvironment(limits),
    seed === undefined ? undefined : await seedEnvironment(seed, machine),
  );
  const job = { argv, limits, stdin, files: [...files, ...(input.files ?? [])], collect, partner, isAside, env };
  return purpose === 'explain' ? watchedJob(job, machine) : job;
}
