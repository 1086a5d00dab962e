import type { Channel, Input, Limits, Partner, Purpose } from '../../model/program';
import type { Machine } from '../machine';
import type { Job } from '../process/job';
import { type Environment, joinEnvironments } from './environment';
import { nodeEnvironment, withoutJvmNotices } from './runtimes';
import { watchedJob } from './sanitisers';
import { seedEnvironment } from './seeding';

/** The order of a Python set would otherwise differ from run to run, and a mark with it. */
const PYTHON_SETTINGS = { PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1' };

/** On a terminal stderr is heard too, and a script would take the notices for the program's first words. */
function deafToJvmNotices(partner: Partner): Partner {
  async function read(channel: Channel): ReturnType<Channel['read']> {
    const heard = await channel.read();
    const kept = typeof heard === 'string' ? heard : withoutJvmNotices(heard);
    return kept.length > 0 ? kept : read(channel);
  }
  const talk: Partner['talk'] = (channel) =>
    partner.talk({
      read: () => read(channel),
      write: (bytes) => channel.write(bytes),
      closeInput: () => channel.closeInput(),
      stop: () => channel.stop(),
    });
  return { ...partner, talk };
}

/** What every run of a program has, whoever wrote its command. */
export async function jobOf(
  started: { argv: string[]; environment: Environment } & Pick<Job, 'stdin' | 'files'>,
  input: Input,
  limits: Limits,
  { purpose, machine }: { purpose: Purpose; machine: Machine },
): Promise<Job> {
  const { argv, stdin, files = [] } = started;
  const { collect, isAside, seed } = input;
  const partner = input.partner?.usesTerminal ? deafToJvmNotices(input.partner) : input.partner;
  const env = joinEnvironments(
    started.environment,
    input.env,
    PYTHON_SETTINGS,
    nodeEnvironment(limits),
    seed === undefined ? undefined : await seedEnvironment(seed, machine),
  );
  const job = { argv, limits, stdin, files: [...files, ...(input.files ?? [])], collect, partner, isAside, env };
  return purpose === 'explain' ? watchedJob(job, machine) : job;
}
