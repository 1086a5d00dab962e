import { isExact } from '../../checkers/text/rules';
import { toPlainText } from '../../files/encoding';
import type { Input } from '../../model/program';
import type { TestCase } from '../../suite/test-case';

/** A case as a program gets it: in UTF-8 with no byte order mark, and with LF line ends unless those are to be kept. */
export function plainInputOf(testCase: TestCase, keepsLineEnds = isExact(testCase.settings.compare)): Input {
  const { input, files, dataFiles, settings } = testCase;
  const bytes = toPlainText(input, keepsLineEnds);
  const file = files && !files.isInline ? files.input : undefined;
  return {
    bytes,
    file,
    isAsStored: bytes === input,
    args: settings.args,
    files: dataFiles,
    seed: settings.seed,
    isHidden: settings.hidden,
  };
}
