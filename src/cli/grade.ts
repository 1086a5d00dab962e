import { type Command, InvalidArgumentError, Option } from 'commander';
import type { GradeFlags } from './actions/grade';
import { notEmpty } from './arguments';
import { addReportOptions, addRunningOptions, layoutOption, repeatable, rosterOption } from './options';

const EXAMPLES = `
Exit codes: 0 all passed (with --class: everyone was graded), 1 a case failed, 2 could not grade.

Examples:
  grade cases/ --class downloads.zip           grade a class, such as a Moodle or Canvas download
  grade cases/ --submission my-code/ --watch   grade one student's code, again at each save
  grade cases/ --exec 'python3 sum.py {input}' grade any command
  grade cases/                                 grade the suite's solution, or a built-in simulator

"grade COMMAND --help" describes each command.`;

function parseShard(text: string): GradeFlags['shard'] {
  const [index = 0, count = 0] = /^(\d{1,5})\/(\d{1,5})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Expected I/N with I from 1 to N, such as 2/4.');
}

/** Grading is the program's own action, not a subcommand. */
export function addGradeAction(program: Command): void {
  program
    .description("Grade a program, a whole class or a suite's solution on the cases in some folders or files.")
    .usage('[options] <path...>\n       grade <command> [options]')
    .argument('[path...]', 'folders of cases, or input files')
    .optionsGroup('What to grade:')
    .option('--submission <dir>', "one student's folder, archive or source file", notEmpty)
    .addOption(
      new Option('--class <dir>', 'a folder of students, or a Moodle or Canvas download')
        .argParser(notEmpty)
        .conflicts('submission'),
    )
    .addOption(layoutOption())
    .addOption(rosterOption())
    .option('--exec <command>', "any program; {input} is the input's path, or else it goes to stdin", notEmpty)
    .addOption(new Option('--watch', 'with --submission: grade again at each save').conflicts(['update', 'shard']))
    .option('--student <name>', "with --class: grade one student again, and mend the class's reports", notEmpty)
    .option('--allow-all-failing', 'with --class: give marks even if everyone fails with the same error')
    .optionsGroup('Cases:')
    .option('--filter <text>', 'only ids that contain this; * is any text; may be repeated', repeatable)
    .option('--case <id>', 'only the case with exactly this id; may be repeated', repeatable)
    .addOption(
      new Option('--compare <mode>', 'how outputs are compared (default: lines)').choices(['lines', 'exact', 'tokens']),
    )
    .addOption(new Option('--update', 'write the expected outputs that are missing or differ').conflicts('class'))
    .addOption(
      new Option('--shard <i/n>', 'grade one part of the cases, or of a class')
        .argParser(parseShard)
        .conflicts(['student', 'baseline', 'gradebook', 'adjust']),
    );
  addRunningOptions(program).option('--no-trace', 'make no second build to find the line of a fault');
  addReportOptions(program)
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], flags: GradeFlags) => {
      if (process.argv.length <= 2) program.help({ error: true });
      process.exitCode = await (
        await import('./actions/grade')
      ).gradeAction(
        paths,
        flags,
        program
          .createHelp()
          .visibleCommands(program)
          .map((each) => each.name())
          .filter((name) => name !== 'help'),
      );
    });
}
