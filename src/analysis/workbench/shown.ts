import { excerptOf } from '../../model/findings';
import type { Sample } from './stock';

/** A new case as the reports and `--json` give it. A long text is cut. */
export interface ShownCase {
  input: string;
  args?: string[];
  files?: Record<string, string>;
  expected?: string;
  /** Why the statement may not allow it. */
  doubt?: string;
  /** Its input's path, where it was saved. */
  file?: string;
}

export function shownCase({ testCase, doubt }: Sample, file?: string): ShownCase {
  const { input, expected, dataFiles, settings } = testCase;
  const textOf = (bytes: Buffer): string => excerptOf(bytes).text;
  return {
    input: textOf(input),
    args: settings.args?.length ? [...settings.args] : undefined,
    files: dataFiles && Object.fromEntries(dataFiles.map(({ path, content }) => [path, textOf(content)])),
    expected: expected && textOf(expected),
    doubt,
    file,
  };
}
