import { ASSIGNMENT_KINDS } from '../../assignments/catalogue';
import { EXIT, inform, print, warn } from '../../text/console';
import { visibleLines } from '../../text/visible';

export async function simulateAction(file: string, showsTrace: boolean): Promise<number> {
  const { simulation } = ASSIGNMENT_KINDS.find((kind) => kind.simulation?.takes(file))!;
  const { output, trace, warnings = [], remark, hasFailed } = await simulation!.of(file, showsTrace);
  if (trace) print(trace.join('\n'));
  for (const warning of warnings) warn(warning);
  process.stdout.write(process.stdout.isTTY ? visibleLines(output) : output);
  if (remark !== undefined) inform(remark);
  return hasFailed ? EXIT.failed : EXIT.passed;
}
