import { autograde, trySuite } from '../../pack/gradescope/autograde';
import { EXIT, warn } from '../../text/console';

export async function autogradeAction(cases: string, root: string, { check }: { check?: boolean }): Promise<number> {
  const options = { cases, isHosted: true, onWarning: warn };
  await (check ? trySuite(options) : autograde(options, root));
  return EXIT.passed;
}
