// Options that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_KIND } from '../assignments/catalogue';
import { MOST } from '../grading/options';
import { LAYOUTS } from '../submissions/layouts';
import { listOf } from '../text/words';
import { notEmpty, positiveNumber, wholeNumber } from './arguments';

export interface ReportFlags {
  reportDir: string;
  json?: boolean;
  verbose?: boolean;
  baseline?: string;
  /** Files, and folders of them. */
  adjust?: readonly string[];
  gradebook?: string;
  gradebookColumn?: string;
}

export interface RunningFlags {
  timeLimit?: number;
  memoryLimit?: number;
  jobs?: number;
  sandbox: boolean;
  sandboxAllow?: string[];
  cache: boolean;
}

export const repeatable = (text: string, earlier: string[] = []): string[] => [...earlier, notEmpty(text)];

export const layoutOption = (): Option =>
  new Option('--layout <kind>', 'how the class is laid out, where that cannot be told').choices(LAYOUTS);

export const rosterOption = (): Option =>
  new Option('--roster <file>', 'a CSV of folder,name,id that says whose each folder is').argParser(notEmpty);

export function addReportOptions(command: Command): Command {
  return command
    .optionsGroup('Reports:')
    .option('--report-dir <dir>', 'where the reports go', notEmpty, 'reports')
    .option('--json', 'print results.json in place of the table')
    .option('--verbose', 'show every failure in full')
    .option('--baseline <results>', 'show whose marks differ from an earlier results.json', notEmpty)
    .option('--adjust <path>', 'apply marks given by hand: a CSV, or a folder of them; may be repeated', repeatable)
    .option('--gradebook <file>', 'fill in a copy of a Moodle worksheet or Canvas export', notEmpty)
    .option('--gradebook-column <name>', 'the column to fill, where there are several', notEmpty);
}

export function addRunningOptions(command: Command): Command {
  return command
    .optionsGroup('Running programs:')
    .option('--time-limit <seconds>', 'CPU time for each case (default: 2)', positiveNumber(MOST.timeLimit))
    .option('--memory-limit <mib>', 'memory for each case (default: 256)', positiveNumber(MOST.memoryLimit))
    .option('-j, --jobs <n>', 'programs to run at once (default: one for each processor)', wholeNumber(1, MOST.jobs))
    .option('--no-sandbox', "run students' code with all your rights")
    .option('--sandbox-allow <dir>', 'show one more folder in the sandbox, read-only', repeatable)
    .option('--no-cache', 'build and run everything again, and keep nothing');
}

export function taskOption(): Option {
  const tasks = DEFAULT_KIND.topics!;
  return new Option('--task <name>', `only this task; may be repeated (${tasks.join(', ')})`).argParser(
    (text: string, earlier: string[] = []) => {
      const task = tasks.find((name) => name === text);
      if (!task) throw new InvalidArgumentError(`Expected ${listOf(tasks, 'or')}.`);
      return [...new Set([...earlier, task])];
    },
  );
}
