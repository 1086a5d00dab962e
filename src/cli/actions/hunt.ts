import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { type Finding, hunt } from '../../analysis/hunting/hunt';
import { UserError } from '../../errors';
import { openMachine } from '../../grading/lineup';
import { failureLines } from '../../reports/failure-text';
import { Assignment } from '../../subjects/build/assignment';
import { jobForTask } from '../../assignments/dragon/build/old-recipe';
import { limitsFor } from '../../subjects/outcome';
import { Program } from '../../subjects/program';
import { readSources } from '../../subjects/submission';
import { openSubmission } from '../../submissions/open';
import { settingsIn } from '../../suite/settings';
import { caseFiles, findClash, writeCase } from '../../assignments/dragon/formats/write-case';
import { visible } from '../../text/visible';
import { count, shellWord } from '../../text/words';
import { colorsFor, EXIT, inform, print, warn } from '../../text/console';
import type { RunningFlags } from '../options';
import { ProgressBar } from '../progress';
import type { GenerateFlags } from './generate';

export type HuntFlags = GenerateFlags & RunningFlags & { submission: string; out: string };

/** Returns the input's path. An earlier finding of the same name is kept. */
function save({ task, expected, result }: Finding, folder: string): string {
  const stem = result.mistakes?.[0] ?? `${task.task}-${result.verdict}`;
  for (let copy = 1; ; copy++) {
    const files = caseFiles(copy === 1 ? stem : `${stem}-${copy}`, task, expected);
    if (findClash(folder, files)) continue;
    writeCase(folder, files);
    return join(folder, Object.keys(files)[0]!);
  }
}

export async function huntAction(flags: HuntFlags): Promise<number> {
  const submission = openSubmission(flags.submission);
  const settings = settingsIn(flags.out, { limits: { time: flags.timeLimit, memory: flags.memoryLimit } });
  const jobs = flags.jobs ?? availableParallelism();
  const machine = await openMachine({ ...flags, jobs, buildsDragons: true }, [flags.out], warn);
  const assignment = new Assignment({ sourceRules: settings.sourceRules }, machine);
  const sources = await readSources(submission, assignment);
  if ('reason' in sources) throw new UserError(`${flags.submission}: ${sources.reason}`);
  sources.notes.forEach((note) => inform(`note: ${note}`));

  const program = new Program(sources.files, assignment, machine);
  const limits = limitsFor({ settings });
  const progress = new ProgressBar();
  const { tried, findings } = await hunt({
    ...flags,
    tasks: flags.task,
    readings: settings.readings,
    timeLimit: limits.cpuSeconds,
    lanes: jobs,
    onProgress: progress.update,
    async run(task, cpuSeconds) {
      const outcome = await program.run(jobForTask(task, { ...limits, cpuSeconds }), false);
      if (program.problem)
        throw new UserError(`${flags.submission}: ${program.problem.verdict}\n${program.problem.detail}`);
      return outcome;
    },
  }).finally(async () => {
    progress.clear();
    await program.close();
    await machine.close();
  });

  const colors = colorsFor(process.stdout);
  for (const finding of findings) {
    const { result, seen, task } = finding;
    const headline = `${colors.red('FOUND')} ${colors.bold(visible(save(finding, flags.out)))}  (${task.task}, ${count(seen, 'case')} like it)`;
    print(
      `${[headline, `${result.verdict}: ${visible(result.message ?? '')}`, ...failureLines(result)].join('\n    ')}\n`,
    );
  }
  print(`${count(findings.length, 'distinct failure')} in ${count(tried, 'fair case')} (seed ${flags.seed})`);
  if (findings.length === 0) return EXIT.passed;
  print(visible(`To run them again: grade ${shellWord(flags.out)} --submission ${shellWord(flags.submission)}`));
  return EXIT.failed;
}
