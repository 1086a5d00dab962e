import { dirname } from 'node:path';
import { Assignments } from '../subjects/build/assignment';
import { startKit } from '../assignments/dragon/build/kit';
import { Cache, defaultCacheFolder } from '../execution/cache';
import { execSubject } from '../subjects/exec';
import { Machine } from '../execution/machine';
import { Command } from '../execution/process/command';
import { digestFiles } from '../execution/run-store';
import type { Subject } from '../subjects/subject';
import { readSources, SubmissionSubject } from '../subjects/submission';
import type { Submission } from '../submissions/submission';
import type { Suite } from '../suite/suite';
import { TestCase } from '../suite/test-case';
import type { RunOptions } from './options';
import { Slots } from '../execution/slots';

/** The subjects of a run, and what they share. */
export interface Lineup {
  subjects: Subject[];
  /** Equal in every shard of one run. */
  identify(): Promise<string[]>;
  close(): Promise<void>;
}

type MachineChoices = Omit<RunOptions, 'paths'> & { jobs: number; buildsDragons?: boolean };

/** `secrets` are the cases' folders. The other places that students' code must not see are added here. */
export function openMachine(
  options: MachineChoices,
  secrets: string[],
  warn: (message: string) => void,
): Promise<Machine> {
  const work = options.class ?? options.submission;
  const isSandboxed = work !== undefined && options.sandbox !== false;
  const cache = new Cache(options.cache === false ? undefined : defaultCacheFolder(), warn);
  if (options.buildsDragons) startKit(cache);
  return Machine.open({
    sandbox: !isSandboxed ? 'off' : options.class === undefined ? 'wanted' : 'required',
    allowed: [...(options.sandboxAllow ?? [])],
    secrets: [...secrets, work ?? '', options.reportDir ?? ''],
    cache,
    slots: new Slots(options.jobs),
    warn,
  });
}

async function findWork(options: MachineChoices, warn: (message: string) => void): Promise<Submission[]> {
  if (options.class === undefined) return [(await import('../submissions/open')).openSubmission(options.submission!)];
  const { submissions, warnings } = await (
    await import('../submissions/class')
  ).findSubmissions(options.class, options);
  warnings.forEach(warn);
  return submissions;
}

/** The subjects for `--exec`, `--submission` or `--class`. Whatever the machine lacks for them is reported here. */
export async function lineUpPrograms(
  suite: Suite,
  options: MachineChoices,
  warn: (message: string) => void,
): Promise<Lineup> {
  if (options.submission === undefined && options.class === undefined) {
    const command = new Command(options.exec!);
    const machine = await openMachine(options, [], warn);
    const subjects = [execSubject(command, machine)];
    return { subjects, identify: () => Promise.resolve([command.text]), close: () => machine.close() };
  }

  const submissions = await findWork(options, warn);
  const buildsDragons = suite.cases.some((files) => (options.exec ?? suite.settingsOf(files).run) === undefined);
  const caseFolders = new Set(suite.cases.flatMap(({ root, expected }) => [root, dirname(expected)]));
  const machine = await openMachine({ ...options, buildsDragons }, [...caseFolders], warn);
  const assignments = new Assignments(machine, options.exec);
  const needed = new Set(
    suite.cases.flatMap((files) => {
      const loaded = suite.load(files);
      return (loaded instanceof TestCase && assignments.forCase(loaded)) || [];
    }),
  );
  return {
    subjects: submissions.map((submission) => new SubmissionSubject(submission, assignments, machine)),
    async identify() {
      const parts = [options.exec ?? ''];
      for (const submission of submissions) {
        parts.push(submission.name);
        for (const assignment of needed) {
          const sources = await readSources(submission, assignment);
          parts.push('files' in sources ? digestFiles(sources.files) : '');
        }
      }
      return parts;
    },
    close: () => machine.close(),
  };
}
