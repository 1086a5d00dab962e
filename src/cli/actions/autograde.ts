import { autograde, trySuite } from '../../pack/gradescope/autograde';
import { EXIT, warn } from '../../text/console';

/** Without the container's `root` there is no upload, and the suite is only tried. */
export async function autogradeAction(cases: string, root?: string): Promise<number> {
  const options = { cases, isHosted: true, onWarning: warn };
  await (root === undefined ? trySuite(options) : autograde(options, root));
  return EXIT.passed;
}
