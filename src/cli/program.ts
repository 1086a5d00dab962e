import { Command } from 'commander';
import { version } from '../../package.json';
import { addAuditCommand } from './audit';
import { addGenerateCommand } from './generate';
import { addGradeAction } from './grade';
import { addHuntCommand } from './hunt';
import { addInitCommand } from './init';
import { addMergeCommand } from './merge';
import { addPackCommand } from './pack';
import { addPlayCommand } from './play';
import { addReplayCommand } from './replay';
import { addReviewCommand } from './review';
import { addSimilarCommand } from './similar';
import { addSimulateCommand } from './simulate';

/** Each command's file declares its options, and imports the code that does the work only when it runs. */
export function createProgram(): Command {
  const program = new Command('grade').version(version).enablePositionalOptions().helpCommand(true).exitOverride();
  addSimulateCommand(program);
  addAuditCommand(program);
  addGenerateCommand(program);
  addHuntCommand(program);
  addReviewCommand(program);
  addSimilarCommand(program);
  addMergeCommand(program);
  addInitCommand(program);
  addPackCommand(program);
  addPlayCommand(program);
  addReplayCommand(program);
  addGradeAction(program);
  return program;
}
