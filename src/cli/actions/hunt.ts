import { availableParallelism } from 'node:os';
import { hunt } from '../../analysis/hunting/hunt';
import { withWorkbench, type Workbench } from '../../analysis/workbench';
import { UserError } from '../../errors';
import { enterSubmission } from '../../grading/student';
import { failureLines } from '../../reports/failure-text';
import { openSubmission } from '../../submissions/open';
import { settingsIn } from '../../suite/settings';
import { saveCase } from '../../suite/write-case';
import { colorsFor, EXIT, inform, print, warn } from '../../text/console';
import { visible } from '../../text/visible';
import { count, shellWord } from '../../text/words';
import type { RunningFlags } from '../options';
import { ProgressBar } from '../progress';
import type { GenerateFlags } from './generate';

export type HuntFlags = GenerateFlags & RunningFlags & { submission: string; out: string };

async function huntSubmission({ assignment, inputs }: Workbench, flags: HuntFlags): Promise<number> {
  const entry = await enterSubmission(openSubmission(flags.submission), assignment);
  for (const note of entry.notes ?? []) inform(`note: ${note}`);
  if ('problem' in entry) throw new UserError(`${flags.submission}: ${entry.problem.verdict}\n${entry.problem.detail}`);
  const { program } = entry;
  const progress = new ProgressBar();
  const lanes = flags.jobs ?? availableParallelism();
  const { tried, catches } = await hunt({
    ...flags,
    topics: flags.task,
    assignment,
    inputs,
    program,
    lanes,
    onProgress: progress.update,
  }).finally(() => {
    progress.clear();
    return program.close();
  });

  const colors = colorsFor(process.stdout);
  for (const { draft, trial, result, seen } of catches) {
    const topic = inputs.topicOf?.(draft);
    const name = result.mistakes?.[0] ?? [topic ?? [], result.verdict].flat().join('-');
    const file = saveCase(flags.out, name, (free) => inputs.filesOf(free, draft, trial.testCase.expected));
    const headline = `${colors.red('FOUND')} ${colors.bold(visible(file))}  (${topic ? `${topic}, ` : ''}${count(seen, 'case')} like it)`;
    print(
      `${[headline, `${result.verdict}: ${visible(result.message ?? '')}`, ...failureLines(result)].join('\n    ')}\n`,
    );
  }
  print(
    `${count(catches.length, 'distinct failure')} in ${count(tried, `${inputs.quality} case`)} (seed ${flags.seed})`,
  );
  if (catches.length === 0) return EXIT.passed;
  print(visible(`To run them again: grade ${shellWord(flags.out)} --submission ${shellWord(flags.submission)}`));
  return EXIT.failed;
}

export function huntAction(flags: HuntFlags): Promise<number> {
  const settings = settingsIn(flags.out, { limits: { time: flags.timeLimit, memory: flags.memoryLimit } });
  return withWorkbench(settings, { ...flags, onWarning: warn }, [flags.out], (bench) => huntSubmission(bench, flags));
}
