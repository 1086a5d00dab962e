import { visible } from '../../text/visible';
import type { Method, TeacherProgram } from '../method';
import { digestOf } from '../text/normal-form';
import { isForValidator, rulingOf, validatorInput, validatorLimits } from './validator';

/** Gives the output to the teacher's checker. */
export const byCheckerProgram = ({ name, program }: TeacherProgram): Method => ({
  appliesTo: isForValidator,
  replacesComparison: true,
  async judge(testCase, { stdout }) {
    const limits = validatorLimits(testCase);
    const run = await program.run(validatorInput(testCase, stdout), limits);
    const ruling = rulingOf(`the checker ${visible(name)}`, run, limits, testCase);
    return ruling.verdict === 'wrong-output'
      ? { ...ruling, outputDigest: digestOf([stdout], { mode: 'lines' }) }
      : ruling;
  },
});
